"""The evaluations that can be compiled, as whole numbers: a value times SCALE."""

from reversi_edu.engine.workspace import LEARNED, NAMED_TERMS, SCALE, SQUARE_WEIGHTS, Work
from reversi_edu.evaluation.patterns import ONE_ROW, UNITS_PER_DISC, pattern_sum
from reversi_edu.evaluation.terms import (
    c_squares,
    corners,
    discs,
    edges,
    frontier,
    mobility,
    parity,
    stability,
    x_squares,
)
from reversi_edu.evaluation.weighted import phase_of
from reversi_edu.rules.bitboards import Bitboard, as_index, count, final_margin
from reversi_edu.rules.position import WIN


def final_value(own: Bitboard, other: Bitboard, size: int) -> int:
    margin = final_margin(own, other, size)
    return SCALE * (margin + WIN if margin > 0 else margin - WIN if margin < 0 else 0)


def estimate(work: Work, own: Bitboard, other: Bitboard, ply: int) -> int:
    if work.evaluation == LEARNED:
        return learned_eighths(work, own, other) * (SCALE // UNITS_PER_DISC)
    if work.evaluation == SQUARE_WEIGHTS:
        return square_weights(work, own) - square_weights(work, other)
    if work.evaluation == NAMED_TERMS:
        return named_terms(work, own, other, True) - named_terms(work, other, own, False)
    return python_estimate(work, own, other, ply)


def python_estimate(work: Work, own: Bitboard, other: Bitboard, ply: int) -> int:
    """Any other function. It cannot be compiled, so the compiler leaves this out."""
    value: int = work.call_evaluation(own, other, ply)
    return value


def learned_eighths(work: Work, own: Bitboard, other: Bitboard) -> int:
    total: int = pattern_sum(own, other, work.pattern_tables, work.pattern_numbers)
    return total


def square_weights(work: Work, squares: Bitboard) -> int:
    """Eight look-ups, one for each row's 256 ways of holding discs."""
    total = 0
    for row in range(8):
        total += work.row_weights[256 * row + as_index(squares >> 8 * row & ONE_ROW)]
    return total


def named_terms(work: Work, own: Bitboard, other: Bitboard, to_move: bool) -> int:
    """One side's half of `Evaluation`, with the terms in the order of `TERMS`."""
    size, weights = work.size, work.term_weights[9 * phase_of(own, other, work.size) :]
    total: int = (
        weights[0] * count(corners(own, other, size, to_move))
        + weights[1] * count(x_squares(own, other, size, to_move))
        + weights[2] * count(c_squares(own, other, size, to_move))
        + weights[3] * count(edges(own, other, size, to_move))
        + weights[4] * count(mobility(own, other, size, to_move))
        + weights[5] * count(frontier(own, other, size, to_move))
        + weights[6] * count(stability(own, other, size, to_move))
        + weights[7] * count(discs(own, other, size, to_move))
    )
    if weights[8]:  # the slowest term, and by default unused until the endgame
        total += weights[8] * count(parity(own, other, size, to_move))
    return total
