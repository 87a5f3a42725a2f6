"""Undo and Redo: the game on the board, the moves taken back, and the games before it."""

from collections.abc import Collection
from dataclasses import replace

from reversi_edu.rules.color import Color
from reversi_edu.rules.game import Game, details_of, rewound
from reversi_edu.rules.squares import PASS


class History:
    """A `line` of moves, of which the board shows the first `ply`. Forced passes play themselves."""

    def __init__(self, game: Game) -> None:
        self.line = with_forced_pass(game)
        self.ply = len(self.line.moves)
        self._earlier: list[tuple[Game, int]] = []
        self._later: list[tuple[Game, int]] = []

    @property
    def game(self) -> Game:
        """The game as far as the board shows it."""
        return rewound(self.line, self.ply)

    @property
    def is_rewound(self) -> bool:
        return self.ply < len(self.line.moves)

    def play(self, move: str) -> None:
        game = self.game.play(move)
        if not self.is_rewound:
            self._show(replace(game, result=""))  # a recorded result was for fewer moves
            return
        if self.line.is_over or any(details_of(self.line).values()):  # worth keeping for Undo
            self._earlier.append((self.line, len(self.line.moves)))
        self._show(Game(game.start, game.moves))  # it is no longer the game that those players played

    def forget_undone_games(self) -> None:
        self._later.clear()

    def begin(self, game: Game) -> None:
        """Put another game on the board, keeping this one for Undo."""
        if with_forced_pass(game) != self.line:
            self._earlier.append((self.line, self.ply))
            self._later.clear()
        self._show(game)

    def go_to(self, ply: int) -> None:
        self.ply = ply + 1 if self.line.moves[ply : ply + 1] == (PASS,) else ply

    def can_undo(self, stop_for: Collection[Color]) -> bool:
        return bool(self._earlier or self._turns_of(stop_for, range(self.ply)))

    def can_redo(self) -> bool:
        return self.is_rewound or bool(self._later)

    def undo(self, stop_for: Collection[Color]) -> None:
        """Go back to the last choice made by one of these sides, or else to the game before."""
        if turns := self._turns_of(stop_for, range(self.ply)):
            self.ply = turns[-1]
        elif self._earlier:
            self._later.append((self.line, self.ply))
            self.line, self.ply = self._earlier.pop()

    def redo(self, stop_for: Collection[Color]) -> None:
        """Go on to the next choice made by one of these sides, or else to the game after."""
        end = len(self.line.moves)
        if self.is_rewound:
            self.ply = min(self._turns_of(stop_for, range(self.ply + 1, end)), default=end)
        elif self._later:
            self._earlier.append((self.line, self.ply))
            self.line, self.ply = self._later.pop()

    def _turns_of(self, sides: Collection[Color], plies: range) -> list[int]:
        return [
            ply for ply in plies if self.line.positions[ply].turn in sides and self.line.moves[ply] != PASS
        ]

    def _show(self, game: Game) -> None:
        self.line = with_forced_pass(game)
        self.ply = len(self.line.moves)


def with_forced_pass(game: Game) -> Game:
    return game.play(PASS) if game.position.legal_moves() == (PASS,) else game
