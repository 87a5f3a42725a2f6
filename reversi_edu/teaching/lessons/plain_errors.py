"""Plain words in place of a traceback, where a lesson's cell fails through no mistake in a student's code.

The cell still fails, so Run All stops there and nbgrader gives no points. Other errors are as ever.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from reversi_edu.student_code.statements import statements_of
from reversi_edu.teaching.lessons.cells import Cell, caption_of, is_folded, source_of
from reversi_edu.teaching.lessons.handing_out import LESSON_NAMES, copies_of_lessons

_UNDEFINED = re.compile(r"name '(\w+)' is not defined")


def explain_lesson_errors(shell: Any) -> None:
    """`shell` is IPython's."""
    if not hasattr(shell, "kernel"):
        return
    show = shell._showtraceback  # IPython's hook for kernels; unlike set_custom_exc, it alters no other error

    def show_plainly(kind: type, error: BaseException, lines: list[str]) -> None:
        words = plain_words(shell.history_manager.input_hist_raw[-1], error)
        show(kind, error, words.splitlines() if words else lines)

    shell._showtraceback = show_plainly
    shell.events.register("post_run_cell", _follow_verdict)


def plain_words(source: str, error: BaseException) -> str | None:
    """For an error in the cell with this source, if it is a lesson's and there are any."""
    for *above, cell in _cells_down_to(source):
        if isinstance(error, NameError) and (advice := _advice(str(error), above)):
            return advice
        if is_folded(cell):
            if isinstance(error, KeyboardInterrupt):
                return "Stopped. To start again, click here and press ▶ at the top."
            if isinstance(error, SyntaxError):
                return "This cell's code has been changed. Click in it, and press Ctrl+Z to put it back."
            return f"That did not work: {error}"
    return None


def _follow_verdict(run: Any) -> None:
    """A check catches the errors of a student's function, which may use a name from a cell above."""
    if type(run.result).__name__ == "Verdict" and _UNDEFINED.search(run.result.message):
        advice = (_advice(run.result.message, cells[:-1]) for cells in _cells_down_to(run.info.raw_cell))
        if words := next(filter(None, advice), None):
            print(words)


def _advice(message: str, above: list[Cell]) -> str | None:
    made = {name for cell in above for each in statements_of(0, source_of(cell)) for name in each.binds}
    if (found := _UNDEFINED.search(message)) and found[1] in made:
        return (
            f"Python needs “{found[1]}” from a cell further up, which has not run since Python started.\n"
            "In the Run menu, press Run All Cells."
        )
    return None


def _cells_down_to(source: str) -> Iterator[list[Cell]]:
    """For each lesson that has a cell with this source, its code cells as far as that one."""
    for cells in _lessons():
        for index, cell in enumerate(cells):
            # A folded cell is known by its caption, so that it is still known when its code is changed.
            known_by = caption_of if is_folded(cell) else _lines
            if known_by(source) == known_by(source_of(cell)):
                yield cells[: index + 1]


def _lines(source: str) -> list[str]:
    return source.strip().splitlines()


def _lessons() -> Iterator[list[Cell]]:
    """The student's own copies, then ours: a host may keep its notebooks elsewhere."""
    for path in Path().glob(LESSON_NAMES):
        with suppress(OSError, ValueError, LookupError, TypeError):
            yield _code_cells(path.read_bytes())
    with suppress(FileNotFoundError):  # the site has only the student's
        yield from map(_code_cells, copies_of_lessons().values())


def _code_cells(content: bytes) -> list[Cell]:
    return [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
