import pytest

import reversi_edu as rv
from reversi_edu.coach.analysis import analyse
from reversi_edu.engine.book import BOOK_FILE, HEADING, shipped_book
from reversi_edu.players.levels import expert_search
from tests.strategies import random_game

TIGER = ["f5d6c3d3c4", "e6f4c3c4d3", "d3c5f6f5e6", "c4e3f6e6f5"]  # one opening, in its four mirrors


def test_every_entry_has_one_legal_line_for_each_move_and_agrees_with_the_entries_after_it():
    heading, *paragraphs = BOOK_FILE.read_text("utf-8").split("\n\n")
    assert (heading, len(paragraphs) > 100) == (HEADING, True)
    for paragraph in paragraphs[::10]:
        position = rv.Game(None, paragraph.splitlines()[0].split()[1:]).position
        results = shipped_book().results(position)
        assert sorted(results) == sorted(position.legal_moves())
        for move, result in results.items():
            replies = shipped_book().results(position.play(move)).values()
            assert not replies or result.value == -max(reply.value for reply in replies)


def test_mirror_images_get_mirrored_lines_of_the_same_worth():
    results = [rv.Engine(book=True).search(rv.Game.parse(opening).position) for opening in TIGER]
    assert len({result.move for result in results}) == 4
    assert len({(result.value, result.nodes) for result in results}) == 1
    assert results[0].nodes == 0


def test_the_expert_uses_the_book_and_an_engine_only_if_asked():
    position = rv.Game.parse(TIGER[0]).position
    assert expert_search(position).nodes == 0 < rv.Engine(2).search(position).nodes
    assert repr(rv.Engine(2, book=True)) == "Engine(depth=2, book=True)"


@pytest.mark.parametrize("position", [random_game(0, empties=40).position, rv.Position.start(6)])
def test_outside_the_book_it_searches_as_usual(position):
    assert rv.Engine(3, book=True).search(position) == rv.Engine(3).search(position)


def test_why_traces_each_book_value_to_the_end_of_its_line():
    position = rv.Game.parse(TIGER[0]).position
    chosen = expert_search(position)
    candidates = analyse(position, chosen.depth, rv.LearnedEvaluation(), chosen).candidates
    assert {move: each.value for move, each in candidates.items()} == {
        move: each.value for move, each in shipped_book().results(position).items()
    }
