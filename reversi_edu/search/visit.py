"""Counting a search's nodes and ordering its moves, without touching the search itself.

A textbook search is handed a `Visit` in place of a `Position`. It answers the same questions,
and keeps the books on the side.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

from reversi_edu.checks import brief
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position

Order = Callable[[Position], Iterable[str]]  # the legal moves, in the order to try them


class Books:
    """What all the visits of one search share."""

    def __init__(self, evaluate: Evaluate, order: Order | None) -> None:
        self.order = order
        self.nodes = 0
        self._evaluate = evaluate

    def evaluate(self, visit: Visit, me: Color) -> float:
        return checked_value(self._evaluate(visit.position, me), visit.position)


class Visit:
    """One position, as reached by one search."""

    __slots__ = ("books", "is_over", "move", "moves", "parent", "position", "turn")

    def __init__(self, position: Any, books: Books, parent: Visit | None = None, move: str = "") -> None:
        self.position = position  # a Position, or a node of a tree of numbers
        self.parent = parent
        self.move = move
        self.moves: tuple[str, ...] = ()
        self.books = books
        self.turn = position.turn
        self.is_over = position.is_over
        books.nodes += 1

    def legal_moves(self) -> tuple[str, ...]:
        self.moves = legal = self.position.legal_moves()
        if self.books.order is not None:
            answer = self.books.order(self.position)
            self.moves = tuple(answer) if isinstance(answer, Iterable) else (answer,)
            if len(self.moves) != len(legal) or not all(move in self.moves for move in legal):
                raise ValueError(f"order must return each of {', '.join(legal)} once, not {brief(answer)}")
        return self.moves

    def play(self, move: str) -> Visit:
        return Visit(self.position.play(move), self.books, self, move)

    def final_score(self, me: Color) -> float:
        score: float = self.position.final_score(me)
        return score


def checked_value(value: object, position: Position) -> float:
    """What an evaluation returned, as a plain Python number."""
    if type(value) is int:
        return value
    if isinstance(value, Real) and value == value:  # only NaN differs from itself
        return float(value)
    raise ValueError(
        f"evaluate must return a number, but returned {brief(value)} for this position:\n{position}"
    )
