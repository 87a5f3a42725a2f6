"""Several threads on one question, by Jean-Christophe Weill's method (ABDADA).

Every thread runs the same search, with one table. All try a position's first move together, since it
usually settles the matter. After that, a thread puts off any move that another is busy with, and by
the time it comes back the answer is in the table. A wrong mark here costs time, but changes no answer.
"""

from reversi_edu.engine.kernels.table import hash_of, table_of
from reversi_edu.engine.workspace import BUSY_BITS, Work
from reversi_edu.rules.bitboards import NO_SQUARES, Bitboard, as_index

SHARE_FROM = 12  # empty squares


def is_busy(work: Work, own: Bitboard, other: Bitboard) -> bool:
    mark = hash_of(own, other)
    return bool(table_of(work).busy[as_index(mark >> 64 - BUSY_BITS)] == mark)


def mark_busy(work: Work, own: Bitboard, other: Bitboard, is_shared: bool, is_starting: bool) -> None:
    if is_shared:
        mark = hash_of(own, other)
        table_of(work).busy[as_index(mark >> 64 - BUSY_BITS)] = mark if is_starting else NO_SQUARES
