"""What a search visited, and in what order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from types import CodeType
from typing import Literal, NamedTuple

from reversi_edu.evaluation.scores import counted, value_text
from reversi_edu.rules.position import Position
from reversi_edu.search.trees.numbers import NumberTree, number_text

MAX_RECORDED_NODES = 200_000
NEVER = 10**18  # the number of a step that does not come


@dataclass(eq=False, repr=False, slots=True)
class Node:
    """A position in a tree. What the search saw proves its minimax value to lie from `lower` to `upper`.

    Values are for MAX, the side to move at the root.
    """

    position: Position | NumberTree
    move: str = ""
    parent: Node | None = None
    ply: int = 0
    children: list[Node] = field(default_factory=list)  # those visited, in order
    moves: tuple[str, ...] = ()  # all that there were to try, once the search went on from here
    lower: float = -inf
    upper: float = inf
    value: float | None = None  # what the search returned for it, or what it was scored
    entered: int = NEVER  # the steps at which the search came and went
    left: int = NEVER
    cut_at: int = NEVER
    verdict: Literal["", "needless", "missed"] = ""  # on a student's search

    @property
    def is_max(self) -> bool:
        return self.ply % 2 == 0

    @property
    def line(self) -> tuple[str, ...]:
        """The moves from the root to here."""
        return (*self.parent.line, self.move) if self.parent else ()

    @property
    def skipped(self) -> tuple[str, ...]:
        """The moves from here that were never searched."""
        tried = {child.move for child in self.children}
        return tuple(move for move in self.moves if move not in tried)

    def add_child(self, move: str, position: Position | NumberTree) -> Node:
        self.children.append(Node(position, move, self, self.ply + 1))
        return self.children[-1]

    def walk(self) -> Iterator[Node]:
        """This node and all those visited below it, each before its children."""
        yield self
        for child in self.children:
            yield from child.walk()

    def __repr__(self) -> str:
        return f"<node: {' '.join(self.line) or 'the root'}>"


class Step(NamedTuple):
    """One moment of a search. `child` has just returned, if the step backs a value up."""

    kind: Literal["enter", "leaf", "back up", "cut off", "return", "play", "score", "end"]
    node: Node
    code: CodeType | None  # the function being run, and the line of it
    line_number: int
    alpha: float | None = None
    beta: float | None = None
    best: float | None = None
    child: Node | None = None
    improved: bool = False


@dataclass(eq=False, repr=False)
class SearchTree:
    """The tree that a search visited. It shows as a picture; `rv.step_through` makes it live."""

    name: str
    root: Node
    depth: int
    steps: list[Step] = field(default_factory=list)
    nodes: int = 1
    best_line: tuple[str, ...] = ()
    note: str = ""  # why it is incomplete, or what is right and wrong with a student's search
    error: BaseException | None = None
    is_traced: bool = False
    missed: set[tuple[str, ...]] = field(default_factory=set)  # skipped lines that could change the answer

    @property
    def needless(self) -> set[tuple[str, ...]]:
        """The lines that a traced search went into although they could no longer matter."""
        return {node.line for node in self.root.walk() if node.verdict == "needless"}

    @property
    def holds_numbers(self) -> bool:
        return isinstance(self.root.position, NumberTree)

    def text(self, value: float) -> str:
        return number_text(value) if self.holds_numbers else value_text(value)

    def side(self, ply: int) -> str:
        """Who moves at this ply: "MAX (Black)", or just "MAX" in a tree of numbers."""
        role, first = "MIN" if ply % 2 else "MAX", self.root.position.turn
        return role if self.holds_numbers else f"{role} ({first.opponent if ply % 2 else first})"

    @property
    def summary(self) -> str:
        return (
            f"{self.name}, depth {self.depth}: {counted(self.nodes, 'node')}. Values are for {self.side(0)}."
        )

    def save(self, path: str | Path, *, overwrite: bool = False) -> None:
        """Write the picture as an SVG file."""
        from reversi_edu.search.trees.view import picture

        picture(self).save(path, overwrite=overwrite)

    def _repr_html_(self) -> str:
        from reversi_edu.search.trees.view import picture

        return picture(self)._repr_html_()

    def __repr__(self) -> str:
        return f"<{' '.join(filter(None, [self.summary, self.note]))}>"


def backed_up(is_max: bool, bounds: list[tuple[float, float]]) -> tuple[float, float]:
    """The bounds on a node's value that follow from the bounds on all its children's."""
    best = max if is_max else min
    return best(lower for lower, _ in bounds), best(upper for _, upper in bounds)
