"""A small table, as text and as HTML. The first row is the header, and the first column holds names."""

from collections.abc import Sequence

from reversi_edu.pictures.html import render
from reversi_edu.support.text import printable

Rows = Sequence[Sequence[str]]


def text_table(rows: Rows) -> str:
    rows = [list(map(printable, row)) for row in rows]
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows)


def html_table(rows: Rows) -> str:
    return render("pictures/table.html.jinja", rows=rows)
