"""`greedy` and `mobility`: two questions about the legal moves."""

from collections.abc import Callable

from reversi_edu.coach.features import corners, placements
from reversi_edu.exercises.answers import read_move, read_number
from reversi_edu.exercises.boards import of_every_size, random_game
from reversi_edu.exercises.mistakes import Bug, Case, Mistake, Reply, Suspect
from reversi_edu.exercises.quiz import Quiz
from reversi_edu.exercises.student import Student
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.position import Position

ILLEGAL = Bug(
    "illegal move", "Choose among position.legal_moves(). When the mover is stuck, that is (rv.PASS,)."
)
FEWEST = Bug(
    "fewest flips",
    "After position.play(move) it is the opponent's turn. Whose discs are you counting, and "
    "are you keeping the largest count?",
)
NO_CHOICE = Bug(
    "flips not compared", "Remember the most flips so far, and change your choice only to beat it."
)
PASS_COUNTED = Bug(
    "pass counted", "A side that is stuck has the legal moves (rv.PASS,), but its mobility is 0."
)
SIDE_IGNORED = Bug(
    "wrong side",
    "position.legal_moves() is for the side to move. position.with_turn(side) hands the turn over.",
)
DIFFERENCE = Bug("difference of sides", "Count one side only. An evaluation does the subtracting.")


def illegal_move(name: str, case: Case, move: object) -> Mistake:
    moves = ", ".join(case.arguments[0].legal_moves())
    return Mistake(f"{case.call(name)} returned {move!r}, but the legal moves are {moves}.", ILLEGAL, case)


def choice_mistake(finding: str, case: Case, chosen: str | None, better: str) -> Mistake:
    """With the two moves lit on the board."""
    position = case.arguments[0]
    lit = {move: color for move, color in [(chosen, "red"), (better, "blue")] if move in placements(position)}
    key = [words for move, words in [(chosen, "Red: yours."), (better, "Blue: best.")] if move in lit]
    caption = " ".join([f"{position.turn} to move.", *key[chosen == better :]])
    return Mistake(finding, None, case, {str(move): color for move, color in lit.items()}, caption)


def _by_flips(pick: Callable[..., str], step: int = 1) -> Callable[[Position], str]:
    return lambda position: pick(position.legal_moves()[::step], key=lambda move: len(position.flips(move)))


class GreedyQuiz(Quiz):
    def mistake(self, name: str, reply: Reply) -> Mistake:
        (position,), move = reply.case.arguments, reply.answer
        if move not in position.legal_moves():
            return illegal_move(name, reply.case, move)
        best = self.right(position)
        finding = (
            f"{reply.case.call(name)} chose {move}, which flips {len(position.flips(move))}, "
            f"but {best} flips {len(position.flips(best))}."
        )
        return choice_mistake(finding, reply.case, move, best)


def _flips_most(move: str, position: Position) -> bool:
    most = max(len(position.flips(other)) for other in position.legal_moves())
    return move in position.legal_moves() and len(position.flips(move)) == most


def check_greedy(student: Student) -> str:
    # rv.GreedyPlayer also prizes corners. Where that would change the move, there is no fair answer.
    cases = [
        Case((position,), position)
        for position in of_every_size()
        if all(_flips_most(move, position) for move in position.legal_moves() if move in corners(position))
    ]
    suspects = [
        Suspect(FEWEST, _by_flips(min)),
        Suspect(FEWEST, _by_flips(min, step=-1)),
        Suspect(NO_CHOICE, lambda position: position.legal_moves()[0]),
        Suspect(NO_CHOICE, lambda position: position.legal_moves()[-1]),
    ]
    return GreedyQuiz(cases, read_move, _by_flips(max), suspects, also_right=_flips_most).check(student)


def _mobility(position: Position, side: Color) -> int:
    return len(placements(position.with_turn(side)))


def check_mobility(student: Student) -> str:
    positions = [*of_every_size(), random_game(6, seed=0).position]  # the last is a finished game
    cases = [Case((position, side), position) for position in positions for side in (BLACK, WHITE)]
    suspects = [
        Suspect(PASS_COUNTED, lambda position, side: len(position.with_turn(side).legal_moves())),
        Suspect(SIDE_IGNORED, lambda position, side: len(placements(position))),
        Suspect(SIDE_IGNORED, lambda position, side: len(position.legal_moves())),
        Suspect(SIDE_IGNORED, lambda position, side: _mobility(position, side.opponent)),
        Suspect(
            DIFFERENCE, lambda position, side: _mobility(position, side) - _mobility(position, side.opponent)
        ),
    ]
    return Quiz(cases, read_number, _mobility, suspects).check(student)
