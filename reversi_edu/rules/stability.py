"""Stable discs: those that no sequence of moves can ever flip.

A disc is flipped along one of four axes. It is safe along an axis if that line is full, so that
nobody can play on it, or if on either side it touches the edge of the board or a stable disc of
its own colour, so that nobody can get round it. A disc that is safe along all four is stable.

This proves discs stable without searching, so it can miss a few. It never includes a wrong one.
"""

from reversi_edu.rules.bitboards import (
    A1,
    ALL_SQUARES,
    AXIS_DIRECTIONS,
    NO_SQUARES,
    RAYS_BACKWARD,
    RAYS_FORWARD,
    Bitboard,
    empty_squares,
    for_each_size,
)


def _lines(axis: int) -> tuple[Bitboard, ...]:
    return tuple(sorted({RAYS_BACKWARD[at][axis] | A1 << at | RAYS_FORWARD[at][axis] for at in range(64)}))


ROWS, COLUMNS, RISING_DIAGONALS, FALLING_DIAGONALS = map(_lines, range(len(AXIS_DIRECTIONS)))
SIDE_EDGES = for_each_size(lambda row, column, size: column in (0, size - 1))
END_EDGES = for_each_size(lambda row, column, size: row in (0, size - 1))


def full_lines(lines: tuple[Bitboard, ...], empty: Bitboard) -> Bitboard:
    """The squares of those `lines` that have no empty square."""
    full = NO_SQUARES
    for line in lines:
        if not line & empty:
            full |= line
    return full


def beside(squares: Bitboard, step: int) -> Bitboard:
    """The squares one step away along an axis. It may wrap, but only onto an edge, which is safe anyway."""
    return ((squares << step) | (squares >> step)) & ALL_SQUARES


def stable_discs(own: Bitboard, other: Bitboard, size: int) -> Bitboard:
    """The discs of `own` that are proved stable."""
    empty = empty_squares(own, other, size)
    edges = SIDE_EDGES[size] | END_EDGES[size]
    safe_across = SIDE_EDGES[size] | full_lines(ROWS, empty)
    safe_down = END_EDGES[size] | full_lines(COLUMNS, empty)
    if not own & safe_across & safe_down:
        return NO_SQUARES  # nothing to anchor on, as in most of the game
    safe_rising = edges | full_lines(RISING_DIAGONALS, empty)
    safe_falling = edges | full_lines(FALLING_DIAGONALS, empty)

    stable = NO_SQUARES
    while True:  # each stable disc may anchor its neighbours
        grown = own & (safe_across | beside(stable, 1)) & (safe_down | beside(stable, 8))
        grown &= (safe_rising | beside(stable, 7)) & (safe_falling | beside(stable, 9))
        if grown == stable:
            return stable
        stable = grown
