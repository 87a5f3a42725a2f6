"""Editions of a lesson. The notebook in `notebooks/` is the teacher's, and marks four kinds of cell.

- An exercise has its solution between the lines `### BEGIN SOLUTION` and `### END SOLUTION`.
- A check calls `rv.check`, and has `points` in its metadata.
- A cell with the tag `spoiler` has an output that gives an answer away.
- A cell with the tag `long` plays so many games that it needs Numba.
"""

import re
from typing import Any

Notebook = dict[str, Any]  # as JSON holds it
Cell = dict[str, Any]

_SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION$", re.MULTILINE | re.DOTALL)
_CHECK = re.compile(r'rv\.check\("(\w+)", .*\)')
_GAMES = re.compile(r"\bgames=(\d+)")
_LINK_TO_LESSON = re.compile(r"\[([^\]]*)\]\(\d\d_\w+\.ipynb\)")


def has_exercises(lesson: Notebook) -> bool:
    return any(map(_is_check, lesson["cells"]))


def student_copy(lesson: Notebook) -> Notebook:
    return lesson | {"cells": [_for_a_student(cell) for cell in lesson["cells"]]}


def without_numba(lesson: Notebook) -> Notebook:
    """The lesson with a twentieth of the games in its long experiments."""
    return lesson | {
        "cells": [_smaller(cell) if _has_tag(cell, "long") else cell for cell in lesson["cells"]]
    }


def assignment(lesson: Notebook) -> Notebook:
    """The source that nbgrader makes its own student's copy from."""
    return lesson | {"cells": [_for_nbgrader(cell) for cell in lesson["cells"]]}


def _for_a_student(cell: Cell) -> Cell:
    if _is_exercise(cell):
        blank = r"\1raise NotImplementedError  # replace this line with your code"
        return _unrun(cell) | {"source": _SOLUTION.sub(blank, _source(cell))}
    return _unrun(cell) if _is_check(cell) or _has_tag(cell, "spoiler") else cell


def _smaller(cell: Cell) -> Cell:
    note = "# Python is slower here, so this plays fewer games than usual, and its intervals are wider.\n"
    source = _GAMES.sub(lambda games: f"games={2 * max(2, int(games[1]) // 40)}", _source(cell))
    return _unrun(cell) | {"source": note + source}


def _for_nbgrader(cell: Cell) -> Cell:
    if cell["cell_type"] == "markdown":  # each assignment has a folder to itself
        return cell | {"source": _LINK_TO_LESSON.sub(r"\1", _source(cell))}
    if _is_exercise(cell):
        return _unrun(cell) | _grading(cell["id"], solution=True)
    if _is_check(cell) and (call := _CHECK.search(_source(cell))):
        # nbgrader gives the points unless the cell raises.
        source = f"verdict = {call[0]}\ndisplay(verdict)\nassert verdict.passed, verdict.message"
        points = cell["metadata"]["points"]
        return _unrun(cell) | {"source": source} | _grading(call[1], grade=True, locked=True, points=points)
    return _unrun(cell)


def _grading(name: str, **fields: object) -> Cell:
    defaults = {"schema_version": 3, "grade": False, "solution": False, "locked": False, "task": False}
    return {"metadata": {"nbgrader": defaults | {"grade_id": name} | fields}}


def _unrun(cell: Cell) -> Cell:
    return cell | {"outputs": [], "execution_count": None}


def _is_exercise(cell: Cell) -> bool:
    return _SOLUTION.search(_source(cell)) is not None


def _is_check(cell: Cell) -> bool:
    return "points" in cell["metadata"]


def _has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def _source(cell: Cell) -> str:
    return "".join(cell["source"])
