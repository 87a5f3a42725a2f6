"""Putting the lessons in a folder. A file that is already there is somebody's work, and is kept."""

import json
from importlib.util import find_spec
from pathlib import Path

from reversi_edu.course.editions import Notebook, assignment, has_exercises, student_copy, without_numba

_PACKAGE = Path(__file__).parents[1]
_NBGRADER_CONFIG = b"""c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "reversi"
c.Execute.timeout = 300  # seconds for a cell; the engine's first use compiles it
"""


def lesson_files() -> list[Path]:
    """The lessons in order. A wheel holds them inside the package; a checkout holds them beside it."""
    for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"):
        if lessons := sorted(folder.glob("[0-9][0-9]_*.ipynb")):
            return lessons
    raise FileNotFoundError("this installation has no lessons; install reversi-edu again")


def copy_lessons(folder: Path, *, solutions: bool = False, smaller: bool | None = None) -> dict[Path, bool]:
    """Copy into `folder` the lessons that it lacks. Returns each one's path there, and whether it is new."""
    smaller = find_spec("numba") is None if smaller is None else smaller
    copies = {}
    for path in lesson_files():
        lesson = _read(path) if solutions else student_copy(_read(path))
        copies[folder / path.name] = _written(without_numba(lesson) if smaller else lesson)
    return _create_all(copies)


def export_assignments(folder: Path) -> dict[Path, bool]:
    """Make `folder` an nbgrader course, with an assignment for each lesson that has exercises."""
    sources = {
        folder / "source" / path.stem / path.name: _written(assignment(lesson))
        for path in lesson_files()
        if has_exercises(lesson := _read(path))
    }
    return _create_all(sources | {folder / "nbgrader_config.py": _NBGRADER_CONFIG})


def _read(path: Path) -> Notebook:
    notebook: Notebook = json.loads(path.read_bytes())
    return notebook


def _written(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False, sort_keys=True) + "\n").encode()


def _create_all(contents: dict[Path, bytes]) -> dict[Path, bool]:
    return {path: _create(path, content) for path, content in contents.items()}


def _create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")  # fails rather than overwrite
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # or the next run would keep half a lesson as the student's work
        raise
    return True
