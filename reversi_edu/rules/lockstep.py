"""Playing many games through at once, as NumPy arrays that hold one bitboard for each game."""

from collections.abc import Sequence
from itertools import repeat
from typing import Any

import numpy as np

from reversi_edu.rules.bitboards import AXES, legal_squares
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import INDEX, NAMES, PASS

# A move is a bit number. Shifted by any of these three, a disc falls off the board.
_PASS, _END, _NO_MOVE = 64, 65, 66
_CODES = INDEX | {PASS: _PASS}
_MOVES = np.array([*NAMES, PASS, "", ""], dtype=object)
_MOST_PLIES = 128

Played = tuple[tuple[str, ...], Position]


def played_through(start: Position, games: Sequence[Sequence[str]]) -> list[Played | None]:
    """Each game's moves with its passes put back, and where they lead.

    None is for a game that must be played by itself: it has an illegal move, or ends in a pass.
    """
    written, column = _coded(games), np.arange(len(games))
    own, other = np.array([start.bitboards(start.turn)] * len(games), np.uint64).T.copy()
    used = np.zeros(len(games), int)  # how many of the written moves have been played
    has_passed, is_faulty = np.zeros((2, len(games)), bool)
    played = []
    while (goes_on := ((move := written[column, used]) != _END) & ~is_faulty).any():
        placed = np.uint64(1) << move.astype(np.uint64)
        legal = legal_squares(own, other, start.size)
        passes = goes_on & (legal == 0)
        is_faulty |= goes_on & np.where(passes, has_passed, placed & legal == 0)
        placed &= legal
        flipped = flipped_in_each(own, other, placed)
        own, other = np.where(goes_on, (other ^ flipped, own | flipped | placed), (own, other))
        played.append(np.where(passes, _PASS, move))
        has_passed = np.where(goes_on, passes, has_passed)
        used += goes_on & (~passes | (move == _PASS))

    plies = np.array(played, np.uint8).reshape(-1, len(games)).T
    sides = start.turn, start.turn.opponent
    ends = (each.tolist() for each in ((plies != _END).sum(axis=1), own, other, is_faulty | has_passed))
    return [
        None if is_left else (tuple(moves[:count]), Position(mover, waiter, sides[count % 2], start.size))
        for moves, count, mover, waiter, is_left in zip(_MOVES[plies].tolist(), *ends, strict=True)
    ]


def flipped_in_each(own: Any, other: Any, placed: Any) -> Any:
    """`bitboards.flipped_discs`, with no `if` in it, so that it works on whole arrays."""
    flipped = np.zeros_like(own)
    for step, passable in AXES:
        prey = other & np.uint64(passable)
        for shift in (np.left_shift, np.right_shift):
            run = prey & shift(placed, np.uint64(step))
            for _ in range(5):
                run |= prey & shift(run, np.uint64(step))
            flipped |= run * (shift(run, np.uint64(step)) & own != 0)
    return flipped


def _coded(games: Sequence[Sequence[str]]) -> Any:
    """A row for each game. One that is longer than a row has gone wrong before the row ends."""
    rows = (bytes(map(_CODES.get, moves[:_MOST_PLIES], repeat(_NO_MOVE))) for moves in games)
    padded = b"".join(row.ljust(_MOST_PLIES + 1, bytes([_END])) for row in rows)
    return np.frombuffer(padded, np.uint8).reshape(len(games), -1)
