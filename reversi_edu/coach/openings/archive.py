"""What was played in each position of many games, and how it turned out.

All the games are replayed at once, as NumPy arrays of bitboards. A position is then looked for among
those with as many discs, which takes milliseconds, so no tree need be built.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from reversi_edu.rules.bitboards import legal_squares
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.game import Game
from reversi_edu.rules.lockstep import flipped_in_each
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import INDEX
from reversi_edu.rules.symmetry import images, own_mirrors

NO_MOVE = 64  # shifted this far, a disc falls off the board
BLACKS_SCORE = {BLACK: 1, None: 0.5, WHITE: 0}


@dataclass(frozen=True)
class Record:
    games: int
    score: float | None  # the mover's, from 0 to 1, in those that were finished; a draw is a half


class Archive:
    """Each array has a row for each count of discs, and a column for each game."""

    def __init__(self, games: Sequence[Game]) -> None:
        if not games:
            raise ValueError("there are no games to explore; rv.explorer() shows the named openings")
        if len(sizes := Counter(game.start.size for game in games)) > 1:
            counts = " and ".join(f"{count:,} on {size}×{size}" for size, count in sizes.most_common())
            raise ValueError(f"the games must be on one size of board, but these have {counts}")
        self.count = len(games)
        self.start = Counter(game.start for game in games).most_common(1)[0][0]
        self._moves = _squares_played(games)
        self._movers, self._waiters = np.zeros((2, *self._moves.shape), np.uint64)
        self._scores = np.zeros(self._moves.shape, np.float16)

        own, other = np.array([game.start.bitboards(game.start.turn) for game in games], np.uint64).T
        is_black = np.array([game.start.turn is BLACK for game in games])
        blacks_scores = np.array([BLACKS_SCORE[game.winner] if game.is_over else np.nan for game in games])
        for discs, squares in enumerate(self._moves):
            placed = np.uint64(1) << squares.astype(np.uint64)
            passes = (placed != 0) & (legal_squares(own, other, self.start.size) == 0)
            own, other, is_black = *np.where(passes, (other, own), (own, other)), is_black ^ passes
            self._movers[discs], self._waiters[discs] = own, other
            self._scores[discs] = np.where(is_black, blacks_scores, 1 - blacks_scores)
            flipped = flipped_in_each(own, other, placed)
            own, other = np.where(placed != 0, (other ^ flipped, own | flipped | placed), (own, other))
            is_black ^= placed != 0

    def records(self, position: Position) -> dict[str, Record]:
        """For each legal move. Those that are one another's mirror images have one record between them."""
        discs = min(position.size**2 - position.empties, 63)
        alike = own_mirrors(position)
        scores: dict[str, list[Any]] = {move: [] for move in position.legal_moves()}
        for image, mirror in dict(images(position)).items():
            mover, waiter = map(np.uint64, image.bitboards(image.turn))
            here = np.flatnonzero((self._movers[discs] == mover) & (self._waiters[discs] == waiter))
            for move, found in scores.items():
                squares = [INDEX.get(mirror[same[move]], -1) for same in alike]
                found.append(self._scores[discs, here[np.isin(self._moves[discs, here], squares)]])
        return {move: _record(np.concatenate(found, dtype=float)) for move, found in scores.items()}


def _record(scores: Any) -> Record:
    finished = scores[~np.isnan(scores)]
    return Record(len(scores), float(finished.mean()) if len(finished) else None)


def _squares_played(games: Sequence[Game]) -> Any:
    """Each transcript is padded with spaces, so that a move's place is the count of discs before it."""
    padded = (("  " * (g.start.size**2 - g.start.empties) + g.transcript).ljust(128) for g in games)
    letters, digits = np.frombuffer("".join(padded).encode(), np.uint8).reshape(-1, 64, 2).T
    return np.where(letters == ord(" "), NO_MOVE, 8 * (digits - ord("1")) + letters - ord("a")).copy()
