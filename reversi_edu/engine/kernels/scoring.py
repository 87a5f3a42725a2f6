"""The evaluations that can be compiled, as whole numbers: a value times SCALE."""

from collections.abc import Callable

from reversi_edu.engine.workspace import LEARNED, NAMED_TERMS, SCALE, SQUARE_WEIGHTS, Work
from reversi_edu.evaluation.learned import learned_eighths
from reversi_edu.evaluation.patterns import UNITS_PER_DISC
from reversi_edu.evaluation.terms import TERMS, TermSquares
from reversi_edu.evaluation.weighted import phase_of
from reversi_edu.rules.bitboards import Bitboard, as_index, count, final_margin
from reversi_edu.rules.position import WIN

TERM_COUNT = len(TERMS)
EIGHTH = SCALE // UNITS_PER_DISC
ONE_ROW: Bitboard = 0xFF


def final_value(own: Bitboard, other: Bitboard, size: int) -> int:
    margin = final_margin(own, other, size)
    return SCALE * (margin + WIN if margin > 0 else margin - WIN if margin < 0 else 0)


def estimate(work: Work, own: Bitboard, other: Bitboard, ply: int) -> int:
    if work.evaluation == LEARNED:
        return EIGHTH * learned_eighths(work.learned, own, other)
    if work.evaluation == SQUARE_WEIGHTS:
        return square_weights(work, own) - square_weights(work, other)
    if work.evaluation == NAMED_TERMS:
        return named_terms(work, own, other, work.size, TERM_COUNT * phase_of(own, other, work.size))
    return python_estimate(work, own, other, ply)


def python_estimate(work: Work, own: Bitboard, other: Bitboard, ply: int) -> int:
    """Any other function. It cannot be compiled, so the compiler leaves this out."""
    value: int = work.call_evaluation(own, other, ply)
    return value


def square_weights(work: Work, squares: Bitboard) -> int:
    """Eight look-ups, one for each row's 256 ways of holding discs."""
    total = 0
    for row in range(8):
        total += work.row_weights[256 * row + as_index(squares >> 8 * row & ONE_ROW)]
    return total


def no_terms(work: Work, own: Bitboard, other: Bitboard, size: int, place: int) -> int:
    return 0


def sum_of(term: TermSquares, *later_terms: TermSquares) -> Callable[..., int]:
    """`Evaluation` as a kernel, which reads these terms' weights from `place` on.

    Numba cannot inline a loop over functions, so each term's kernel calls the next.
    """
    rest = sum_of(*later_terms) if later_terms else no_terms

    def total(work: Work, own: Bitboard, other: Bitboard, size: int, place: int) -> int:
        worth: int = work.term_weights[place]
        if worth:  # slow terms, such as parity, often weigh nothing
            worth *= count(term(own, other, size, True)) - count(term(other, own, size, False))
        return worth + rest(work, own, other, size, place + 1)

    return total


named_terms = sum_of(*TERMS.values())
