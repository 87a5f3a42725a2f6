"""The transposition table: what is known of positions that may be reached again by another order of moves.

It has a fixed number of entries, in pairs. A position's hash picks its pair. The first entry of a
pair keeps the deeper search, which cost more; the second takes whatever else comes. An entry holds
the whole position, so two positions are never confused.
"""

from typing import Any

from reversi_edu.engine.workspace import INFINITY, NO_MOVE, Work
from reversi_edu.rules.bitboards import ALL_SQUARES, Bitboard, as_index

# Multiplying by a large odd number stirs every bit of a bitboard into the top bits.
STIR_OWN: Bitboard = 0x9E3779B97F4A7C15
STIR_OTHER: Bitboard = 0xC2B2AE3D27D4EB4F
NOT_FOUND = -1


def pair_of(work: Work, own: Bitboard, other: Bitboard) -> int:
    stirred = (own * STIR_OWN ^ other * STIR_OTHER) & ALL_SQUARES
    return 2 * as_index(stirred >> 65 - work.table_bits)


def holds(work: Work, entry: Any, own: Bitboard, other: Bitboard) -> bool:
    # Entries with an older stamp are from an earlier search, which saves wiping the table.
    return bool(entry.own == own and entry.other == other and entry.stamp == work.stamp)


def find(work: Work, own: Bitboard, other: Bitboard) -> int:
    """The number of this position's entry, or NOT_FOUND."""
    first = pair_of(work, own, other)
    if holds(work, work.table[first], own, other):
        return first
    return first + 1 if holds(work, work.table[first + 1], own, other) else NOT_FOUND


def remember(
    work: Work, own: Bitboard, other: Bitboard, depth: int, lower: int, upper: int, move: int
) -> None:
    """Note that a search of this depth put the value from `lower` to `upper`, and liked `move` best."""
    place = find(work, own, other)
    is_known = place != NOT_FOUND
    if not is_known:
        place = pair_of(work, own, other)
        if work.table[place].stamp == work.stamp and work.table[place].depth > depth:
            place += 1
    entry = work.table[place]
    if not is_known or entry.depth != depth:
        entry.own, entry.other, entry.stamp, entry.depth = own, other, work.stamp, depth
        entry.lower, entry.upper = -INFINITY, INFINITY
    entry.lower, entry.upper = max(entry.lower, lower), min(entry.upper, upper)
    if move != NO_MOVE or not is_known:
        entry.move = move
