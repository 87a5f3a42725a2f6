import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reversi_edu.classroom.submissions import read_folder, read_submission
from reversi_edu.classroom.swiss import swiss_round


@given(st.integers(2, 41), st.randoms(use_true_random=False).map(lambda r: random.Random(r.random())))
def test_swiss_never_repeats_a_pairing_or_a_bye(players, chance):
    points, met, byes = dict.fromkeys(map(str, range(players)), 0), set(), set()
    for _ in range(players // 2):
        pairings, bye = swiss_round(sorted(points, key=points.get), met, byes)
        assert sorted([*(name for pair in pairings for name in pair), *([bye] if bye else [])]) == sorted(
            points
        )
        assert not met & set(map(frozenset, pairings))
        assert bye not in byes
        met |= set(map(frozenset, pairings))
        byes |= {bye} - {None}
        for pair in pairings:
            points[chance.choice(pair)] -= 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "a.py").write_bytes("name = 'é'\r\n".encode(encoding))
    assert read_submission(tmp_path / "a.py").cells == ("name = 'é'\n",)


def test_a_cut_notebook_is_that_students_problem_alone(tmp_path):
    (tmp_path / "a.ipynb").write_text('{"cells": [{"cell_')
    (tmp_path / "b.py").touch()
    (tmp_path / "._b.py").touch()
    assert [s.problem for s in read_folder(tmp_path)[0]] == [
        "could not be read: it is not a whole Jupyter notebook",
        "",
    ]
    (tmp_path / "A.py").touch()
    with pytest.raises(ValueError, match="have the same name"):
        read_folder(tmp_path)
