"""`rv.source`: the code that really runs, for a lesson to show."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from textwrap import dedent

from reversi_edu.checks import brief
from reversi_edu.evaluation.terms import TERMS
from reversi_edu.players import GreedyPlayer
from reversi_edu.rules.bitboards import flipped_discs
from reversi_edu.search.monte_carlo import monte_carlo_move
from reversi_edu.search.textbook import alphabeta_search, minimax_search

SHOWN: dict[str, Callable[..., object]] = {
    "flips": flipped_discs,
    "greedy": GreedyPlayer.worth,
    "minimax": minimax_search,
    "alphabeta": alphabeta_search,
    "monte_carlo": monte_carlo_move,
    **TERMS,
}


@dataclass(frozen=True, repr=False)
class Source:
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        # JupyterLab colours these classes to suit its theme.
        code = highlight(self.text, PythonLexer(), HtmlFormatter(nowrap=True))
        style = "margin:0;padding:8px;font-size:12px;white-space:pre;overflow-x:auto;background:none"
        return f'<div class="highlight"><pre style="{style}">{code}</pre></div>'


def source(*names: str) -> Source:
    """The package's own code for "flips", "greedy", "minimax", "alphabeta", "monte_carlo" or any term.

    >>> "return own & CORNERS[size]" in rv.source("corners").text
    True
    """
    if not names or not all(isinstance(name, str) and name in SHOWN for name in names):
        raise ValueError(f"source takes names out of {', '.join(SHOWN)}, not {brief(names)}")
    return Source("\n\n\n".join(dedent(inspect.getsource(SHOWN[name])).rstrip() for name in names))
