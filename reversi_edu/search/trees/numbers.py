"""A hand-written tree of numbers, made to look enough like a position for the textbook searches."""

from __future__ import annotations

from math import isfinite
from numbers import Real
from string import ascii_uppercase

from reversi_edu.checks import brief
from reversi_edu.rules.color import BLACK, Color

MAX_NODES = 1_000
MAX_HEIGHT = 12


class NumberTree:
    """One node of nested lists such as `[[3, 12], [2, 4]]`. MAX moves first, and a move is a child's name.

    As in a textbook figure, inner nodes are lettered level by level: A, B, C. B's leaves are B1, B2.
    """

    def __init__(self, name: str, ply: int) -> None:
        self.name = name
        self.ply = ply
        self.turn = BLACK.opponent if ply % 2 else BLACK
        self.number: float = 0
        self.height = 0
        self._children: dict[str, NumberTree] = {}

    @staticmethod
    def read(nested: object) -> NumberTree:
        root = NumberTree("A", 0)
        waiting, letters = [(root, nested)], 1
        for node, content in waiting:  # it grows as we go, which takes the nodes level by level
            root.height = node.ply
            if isinstance(content, Real) and isfinite(content):
                node.number = int(float(content)) if float(content).is_integer() else float(content)
                continue
            if not isinstance(content, list | tuple) or not content:
                raise ValueError(
                    f"a tree holds numbers and non-empty lists, but {node.name} is {brief(content)}"
                )
            if len(waiting) + len(content) > MAX_NODES or node.ply >= MAX_HEIGHT:
                raise ValueError(f"a tree of numbers may have {MAX_NODES:,} nodes and {MAX_HEIGHT} levels")
            for place, part in enumerate(content, 1):
                is_inner = isinstance(part, list | tuple)
                name = _letters(letters) if is_inner else f"{node.name}{place}"
                letters += is_inner
                node._children[name] = NumberTree(name, node.ply + 1)
                waiting.append((node._children[name], part))
        return root

    @property
    def is_over(self) -> bool:
        return not self._children

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._children)

    def play(self, move: str) -> NumberTree:
        return self._children[move]

    def final_score(self, me: Color) -> float:
        return self.number

    def __repr__(self) -> str:
        return f"<node {self.name} of a tree of numbers>"


def number_text(number: float) -> str:
    return f"{number:.10g}".replace("-", "−").replace("inf", "∞")


def _letters(index: int) -> str:
    """A, B, … Z, AA, AB, …"""
    return (_letters(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]
