"""How the teacher's copy of a lesson marks its cells.

- An exercise has its solution between the lines `### BEGIN SOLUTION` and `### END SOLUTION`.
- A check calls `rv.check`, and has `points` in its metadata.
- The tag `written-answer` marks a text cell that holds a model answer, to the question in the cell above.
- The tag `solution` marks a cell that shows a solution. It must wait for the check, and no assignment has it.
- The tag `spoiler` marks a cell whose output gives an answer away.
- The tag `long` marks a cell that plays so many games that it needs Numba. Without Numba its `games=N`
  becomes a twentieth of that, or the text in the cell's metadata `without_numba`.

In the lessons with no programming every code cell is folded, and works by itself. Its first line, a comment,
is all that shows.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reversi_edu.student_code.reading import as_python
from reversi_edu.student_code.statements import callee

Notebook = dict[str, Any]  # as JSON holds it
Cell = dict[str, Any]

IMPORT = "import reversi_edu as rv"
COLAB_CAPTION = "# @title "
SOLUTION = re.compile(r"^([ \t]*)#+ *BEGIN SOLUTION\b.*?END SOLUTION[^\n]*$", re.MULTILINE | re.DOTALL)


def source_of(cell: Cell) -> str:
    return "".join(cell["source"])


def has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", ())


def is_folded(cell: Cell) -> bool:
    return bool(cell["metadata"].get("jupyter", {}).get("source_hidden"))


def caption_of(source: str) -> str:
    """A folded cell's first line, in whichever edition."""
    line = source.strip().partition("\n")[0].replace(COLAB_CAPTION, "# ")
    return line.removesuffix(" (click here for the code)")


def is_exercise(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and SOLUTION.search(source_of(cell)) is not None


def is_check(cell: Cell) -> bool:
    return cell["cell_type"] == "code" and "points" in cell["metadata"]


def unrun(cell: Cell) -> Cell:
    return cell | {"outputs": [], "execution_count": None}


def checks_in(code: str) -> Iterator[tuple[ast.expr, ast.expr]]:
    """The exercise and the answer of each call to `check`."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        for node in ast.walk(ast.parse(as_python(code) if "check(" in code else "")):
            if isinstance(node, ast.Call) and callee(node) == "check":
                given = [
                    *node.args,
                    *(each.value for each in node.keywords if each.arg not in ("own_work", "seed")),
                ]
                if len(given) >= 2:
                    yield given[0], given[1]
