import csv
import json
import os
import subprocess
import sys
import sysconfig

import nbformat
import pytest

from reversi_edu import cli
from reversi_edu.course.handing_out import copy_lessons, lesson_files


def cells_in(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    return notebook.cells


def test_the_students_copy_gives_no_answer_away_and_the_teachers_is_whole(tmp_path):
    cli.main(["lessons", str(tmp_path / "student")])
    copy_lessons(tmp_path / "teacher", solutions=True, smaller=False)
    for path in lesson_files():
        assert json.loads((tmp_path / "teacher" / path.name).read_bytes()) == json.loads(path.read_bytes())
        assert "SOLUTION" not in (tmp_path / "student" / path.name).read_text("utf-8")
        for ours, theirs in zip(cells_in(path), cells_in(tmp_path / "student" / path.name), strict=True):
            if "BEGIN SOLUTION" in ours.source:
                assert theirs.source.startswith(ours.source.split("### BEGIN")[0])
                assert theirs.source.endswith("replace this line with your code")
            if any(
                telling in ours.source
                for telling in ("verdict", "rv.check(", 'source("minimax', 'source("alpha')
            ):
                assert theirs.get("outputs", []) == []


def test_without_numba_long_experiments_are_smaller_and_say_so(tmp_path):
    copy_lessons(tmp_path, smaller=True)
    [ablation] = [cell for cell in cells_in(tmp_path / "10_evaluation.ipynb") if "rv.match(" in cell.source]
    assert "games=10," in ablation.source
    assert "fewer games" in ablation.source.splitlines()[0]
    assert ablation.outputs == []


@pytest.mark.slow
def test_the_project_notebook_is_a_legal_entry_as_it_is_handed_out(tmp_path, capsys):
    cli.main(["lessons", str(tmp_path)])
    with pytest.raises(SystemExit, match="0"):
        cli.main(["try", str(tmp_path / "14_project.ipynb"), "--seconds-per-move", "10"])
    assert "ready to hand in" in capsys.readouterr().out


@pytest.mark.slow
def test_nbgrader_gives_full_marks_to_the_solutions_and_none_to_blank_or_wrong_ones(assignment, tmp_path):
    # nbgrader looks for its own tools on the PATH, and the environment may not be active.
    env = os.environ | {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])}

    def nbgrader(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, env=env, capture_output=True
        )
        assert done.returncode == 0, done.stderr.decode()

    name = assignment.removesuffix(".ipynb")
    cli.main(["assignments", str(tmp_path)])
    nbgrader("generate_assignment", name)
    [lesson] = [path for path in lesson_files() if path.name == assignment]
    solutions = {cell.id: cell.source for cell in cells_in(lesson) if "BEGIN SOLUTION" in cell.source}
    answers = {
        "blank": lambda cell: cell.source,
        "wrong": lambda cell: cell.source.replace("raise NotImplementedError()", "return 0"),
        "right": lambda cell: solutions.get(cell.id, cell.source),
    }
    for student, answer in answers.items():
        notebook = nbformat.read(tmp_path / "release" / name / assignment, as_version=4)
        assert not any("SOLUTION" in cell.source for cell in notebook.cells)
        for cell in notebook.cells:
            cell.source = answer(cell)
        (folder := tmp_path / "submitted" / student / name).mkdir(parents=True)
        nbformat.write(notebook, folder / assignment)
    nbgrader("autograde", name)
    nbgrader("export")
    grades = csv.DictReader((tmp_path / "grades.csv").read_text("utf-8").splitlines())
    marks = {row["student_id"]: float(row["score"]) for row in grades if row["assignment"] == name}
    full = sum(cell.metadata.get("points", 0) for cell in cells_in(lesson))
    assert marks == {"blank": 0, "wrong": 0, "right": full}
    assert full > 0
