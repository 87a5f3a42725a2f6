"""What a check found, as text and as a card in a notebook."""

import textwrap
from dataclasses import dataclass

from reversi_edu.pictures.svg import NO_MATHS, Picture, escaped
from reversi_edu.rules.position import Position

GREEN, RED, GREY = "#2e9e5b", "#e0533f", "#8a939b"  # each shows on a light page and on a dark one
NOT_ATTEMPTED = "not attempted"


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether a function passed, and if not, where it went wrong. It is true just when it `passed`."""

    exercise: str
    passed: bool
    message: str  # paragraphs, one to a line; an indented line is code
    bug: str | None = None  # a short name, if the behaviour fits a known mistake
    position: Position | None = None  # the smallest board that it failed on
    picture: Picture | None = None
    code: str = ""  # repeats the call that failed
    printed: str = ""  # by the function, during that call

    @property
    def headline(self) -> str:
        if self.bug == NOT_ATTEMPTED:
            return f"○ {self.exercise}: {NOT_ATTEMPTED}"
        return f"✓ {self.exercise}: passed" if self.passed else f"✗ {self.exercise}: {self.bug or 'not yet'}"

    def _listings(self) -> list[tuple[str, str]]:
        listings = [("It printed:", self.printed), ("To try it yourself:", self.code)]
        return [(title, text) for title, text in listings if text]

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [
            self.headline,
            *(textwrap.fill(line, 100, break_on_hyphens=False) for line in self.message.splitlines()),
        ]
        parts += [] if self.position is None else [str(self.position)]
        parts += [f"{title}\n{textwrap.indent(text, '    ')}" for title, text in self._listings()]
        return "\n".join(parts)

    def _repr_html_(self) -> str:
        color = GREEN if self.passed else GREY if self.bug == NOT_ATTEMPTED else RED
        words = _block("font-weight:600;font-size:1.1em", escaped(self.headline))
        words += "".join(map(_paragraph, self.message.splitlines()))
        words += "".join(_listing(title, text) for title, text in self._listings())
        board = _block("max-width:100%", self.picture._repr_html_()) if self.picture else ""
        card = (
            "display:flex;flex-wrap:wrap;gap:12px 20px;box-sizing:border-box;max-width:62em;line-height:1.45;"
            f"padding:10px 14px;border-left:4px solid {color};border-radius:4px;background-color:{color}1f"
        )
        words = _block("flex:1 1 20em;min-width:0;overflow-wrap:anywhere", words)
        return f'<div class="{NO_MATHS}" style="{card}">{words}{board}</div>'


def _block(style: str, markup: str) -> str:
    return f'<div style="{style}">{markup}</div>'


def _paragraph(line: str) -> str:
    return _code(line.strip()) if line.startswith(" ") else _block("margin-top:6px", escaped(line))


def _code(text: str) -> str:
    style = (
        "margin:2px 0 0;padding:6px 8px;font-size:12px;white-space:pre;overflow:auto;background-color:#8882"
    )
    return f'<pre style="{style}">{escaped(text)}</pre>'


def _listing(title: str, text: str) -> str:
    return _block("margin-top:10px;font-size:0.9em;opacity:0.8", title) + _code(text)
