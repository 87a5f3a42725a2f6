"""A game: where it started, and the moves since."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from reversi_edu.checks import brief
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import IllegalMove, Position, checked_position, is_pass, picture_html
from reversi_edu.rules.squares import PASS, checked_size
from reversi_edu.rules.transcript import written_moves


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """A starting position and the moves played from it, finished or not.

    A game never changes: `play` returns a new one. Two games are equal when their starts and
    their moves are.

    >>> game = rv.Game.parse("f5d6").play("c3")
    >>> game.moves, game.position.turn
    (('f5', 'd6', 'c3'), WHITE)
    """

    start: Position
    moves: tuple[str, ...]  # passes included
    positions: tuple[Position, ...] = field(compare=False)  # `positions[n]` is the one after n moves

    def __init__(self, start: Position | None = None, moves: Iterable[str] = ()) -> None:
        """Play `moves` from `start` (the 8×8 start by default), putting back passes omitted between them."""
        if isinstance(start, str) or isinstance(moves, str):
            raise ValueError("to read a transcript, use rv.Game.parse(text)")
        positions = [Position.start() if start is None else checked_position(start)]
        played = []
        for number, move in enumerate(moves, 1):
            try:
                for step, position in _steps(positions[-1], move):
                    played.append(step)
                    positions.append(position)
            except IllegalMove as error:
                shown = move if isinstance(move, str) and len(move) < 9 else brief(move)
                raise IllegalMove(f"move {number} ({shown}): {error}") from None
        self._fill(tuple(played), tuple(positions))

    def _fill(self, moves: tuple[str, ...], positions: tuple[Position, ...]) -> Game:
        vars(self).update(start=positions[0], moves=moves, positions=positions)  # past the frozen guard
        return self

    @staticmethod
    def parse(text: str, size: int = 8, *, start: Position | None = None) -> Game:
        """Read a transcript such as "f5d6c3" or "1. F5 D6 2. C3". Passes may be written or left out."""
        return Game(starting_position(start, size), written_moves(text))

    @property
    def position(self) -> Position:
        """The position now."""
        return self.positions[-1]

    @property
    def is_over(self) -> bool:
        """Whether neither side can move."""
        return self.position.is_over

    @property
    def winner(self) -> Color | None:
        """The side that won. None in a draw, and before the end."""
        return self.position.winner

    @property
    def transcript(self) -> str:
        """The moves run together, without the passes, as Othello players exchange them."""
        return "".join(move for move in self.moves if move != PASS)

    def play(self, move: str) -> Game:
        """The game with one more move. Raises `IllegalMove` if the rules forbid it."""
        after = self.position.play(move)
        return Game.__new__(Game)._fill((*self.moves, move.strip().lower()), (*self.positions, after))

    def __str__(self) -> str:
        return f"{self.position}\nMoves: {' '.join(self.moves) or 'none'}"

    def __repr__(self) -> str:
        text = self.transcript + (PASS if self.moves[-1:] == (PASS,) else "")
        if self.start != Position.start(self.start.size):
            return f"Game.parse({text!r}, start={self.start!r})"
        return (
            f"Game.parse({text!r})"
            if self.start.size == 8
            else f"Game.parse({text!r}, size={self.start.size})"
        )

    def _repr_html_(self) -> str:
        return picture_html(self.position, last_placed(self))


def _steps(position: Position, move: str) -> list[tuple[str, Position]]:
    """`move` and the position after it, preceded by a pass if one was forced and left out."""
    try:
        after = position.play(move)
    except IllegalMove:
        if is_pass(move) or position.legal_moves() != (PASS,):
            raise
        passed = position.play(PASS)
        return [(PASS, passed), *_steps(passed, move)]
    return [(move.strip().lower(), after)]


def starting_position(start: Position | None, size: int) -> Position:
    """The position that the arguments `start=` and `size=` ask for together."""
    if start is None:
        return Position.start(size)
    if checked_size(size) not in (8, checked_position(start).size):  # 8 is the default, so asks for nothing
        raise ValueError(f"size is {size}, but start is a {start.size}×{start.size} board; give only start")
    return start


def last_placed(game: Game) -> str | None:
    """The square of the newest disc."""
    return game.transcript[-2:] or None


def rewound(game: Game, plies: int) -> Game:
    """The game as it stood after its first `plies` moves."""
    return Game.__new__(Game)._fill(game.moves[:plies], game.positions[: plies + 1])


def as_game(name: str, value: object) -> Game:
    if isinstance(value, Position | Game):
        return value if isinstance(value, Game) else Game(value)
    advice = "; read text with rv.Game.parse or rv.Position.parse" if isinstance(value, str) else ""
    raise ValueError(f"{name} must be a Position or a Game, not {brief(value)}{advice}")
