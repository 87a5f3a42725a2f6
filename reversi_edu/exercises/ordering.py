"""`ordering`: judged by the positions that alpha-beta evaluates with it."""

from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.exercises.answers import read_names
from reversi_edu.exercises.boards import random_game, sample
from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.student import Student
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS
from reversi_edu.search.run import alphabeta
from reversi_edu.search.visit import Order

DEPTH = 4
SAVING = 0.40
SEARCHES = 16

MOVES_LOST = Bug("moves changed", "Return every legal move once, rv.PASS included. Change only their order.")
WORST_FIRST = Bug("worst first", "The same moves backwards would pass. sorted() puts the lowest key first.")
TOO_LITTLE = Bug(
    "too little saved", "Try corners first, and then the moves that leave the opponent few replies."
)


def _evaluated(order: Order | None) -> int:
    evaluation, total = Evaluation(), 0

    def counting(position: Position, me: Color) -> float:
        nonlocal total
        total += 1
        return evaluation(position, me)

    for seed in range(SEARCHES):
        alphabeta(random_game(6, seed).positions[8 + seed], DEPTH, counting, order=order)
    return total


def check_ordering(student: Student) -> str:
    def order(position: Position) -> list[str]:
        case = Case((position,), position)
        moves, legal = student.ask(case, read_names), list(position.legal_moves())
        if sorted(moves) != sorted(legal):
            finding = f"{case.call(student.name)} returned {moves}, but the legal moves are {legal}."
            raise Mistake(finding, MOVES_LOST, case)
        return moves

    order(next(position for position in sample(6, games=8) if position.legal_moves() == (PASS,)))
    before, after = _evaluated(None), _evaluated(order)
    change = f"{abs(after / before - 1):.1%} {'more' if after > before else 'fewer'}"
    finding = (
        f"In {SEARCHES} searches, alpha-beta evaluated {after:,} positions with this order and {before:,} "
        f"in reading order. That is {change}, and the aim is {SAVING:.0%} fewer."
    )
    allowed = (1 - SAVING) * before
    if after > allowed:
        is_backwards = after > before and _evaluated(lambda position: order(position)[::-1]) <= allowed
        raise Mistake(finding, WORST_FIRST if is_backwards else TOO_LITTLE)
    return finding
