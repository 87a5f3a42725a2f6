"""Handing out the lesson notebooks."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def lesson_files() -> list[Path]:
    """The lessons in order. A wheel holds them inside the package; a checkout holds them beside it."""
    for folder in (_PACKAGE / "notebooks", _PACKAGE.parent / "notebooks"):
        if lessons := sorted(folder.glob("[0-9][0-9]_*.ipynb")):
            return lessons
    raise FileNotFoundError("this installation has no lessons; install reversi-edu again")


def copy_lessons(folder: Path) -> dict[Path, bool]:
    """Copy into `folder` the lessons that it lacks. Returns each one's path there, and whether it is new."""
    folder.mkdir(parents=True, exist_ok=True)
    return {
        folder / lesson.name: _create(folder / lesson.name, lesson.read_bytes()) for lesson in lesson_files()
    }


def _create(path: Path, content: bytes) -> bool:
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
