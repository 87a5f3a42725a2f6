"""A small table, as text and as HTML. The first row is the header, and the first column holds names."""

from collections.abc import Sequence
from html import escape

from reversi_edu.pictures.svg import NO_MATHS

Rows = Sequence[Sequence[str]]


def text_table(rows: Rows) -> str:
    first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([name.ljust(first), *map(str.rjust, cells, rest)]) for name, *cells in rows)


def html_table(rows: Rows) -> str:
    def row(tag: str, name: str, *cells: str) -> str:
        others = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)
        return f'<tr><th style="text-align:left">{escape(name)}</th>{others}</tr>'

    body = "".join(row("td", *cells) for cells in rows[1:])
    return f'<table class="{NO_MATHS}"><thead>{row("th", *rows[0])}</thead><tbody>{body}</tbody></table>'
