"""`flips` and `legal_moves`: the rules, on a plain grid."""

from collections.abc import Callable

import numpy as np

from reversi_edu.checks import brief
from reversi_edu.exercises.answers import read_pairs
from reversi_edu.exercises.boards import of_every_size
from reversi_edu.exercises.grid_rules import DIRECTIONS, RIGHT, Board, Cell, cells, wrong_rules
from reversi_edu.exercises.mistakes import Bug, Case, Mistake, Reply, Suspect
from reversi_edu.exercises.quiz import Quiz
from reversi_edu.exercises.student import Student
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import NAMES

MAKE_BOARD = "board = position.to_numpy()"
KEY = {"red": "Red: wrongly listed", "yellow": "Yellow: missed"}

OFF_THE_BOARD = Bug(
    "off the board", "Test the row and the column before you look. Boards differ in size, so use len(board)."
)
NO_CAPTURE = Bug("nothing trapped", "At least one of the opponent's discs must lie between your two.")
SWAPPED = Bug("row and column swapped", "A pair is (row, column), and the square is board[row][column].")
TWICE = Bug("listed twice", "List each square once, even if it flips in several directions.")
PLACED = Bug("placed disc listed", "The disc that is placed is not flipped. Leave it out.")
CHANGED = Bug("board changed", "Only look at the board. To try something out, work on board.copy().")


class GridQuiz(Quiz):
    """The answers are lists of cells, and are shown on the board."""

    def reply(self, student: Student, case: Case) -> Reply:
        try:
            reply = super().reply(student, case)
        except Mistake as mistake:
            mistake.bug = OFF_THE_BOARD if isinstance(mistake.__cause__, IndexError) else mistake.bug
            raise
        if not np.array_equal(student.handed[0], case.arguments[0]):
            raise Mistake(f"{case.call(student.name)} changed the board that it was handed.", CHANGED, case)
        return reply

    def mistake(self, name: str, reply: Reply) -> Mistake:
        case, size = reply.case, len(reply.case.arguments[0])
        right, played = self.right(*case.arguments), case.arguments[1:-1]
        finding = f"{case.call(name)} returned {brief(reply.answer, 200)}, but the answer is {right}."
        marks = {_square(cell, size): "red" for cell in reply.answer if cell not in right}
        marks |= {_square(cell, size): "yellow" for cell in right if cell not in reply.answer}
        key = "".join(f" {words}." for color, words in KEY.items() if color in marks.values())
        side, bug = "Black" if case.arguments[-1] == 1 else "White", None
        if sorted(set(reply.answer)) == right:
            bug = TWICE
        elif played and sorted([*right, played]) == reply.answer:
            bug = PLACED
        if not played:
            return Mistake(finding, bug, case, marks, f"{side} to move.{key}")
        marks[_square(played, size)] = "blue"
        return Mistake(
            finding, bug, case, marks, f"{side} tries {played}, or {_square(played, size)}, in blue.{key}"
        )


def _square(cell: tuple[int, ...], size: int) -> str:
    return NAMES[8 * (cell[0] % size) + cell[1] % size]


def _transposed(model: Callable[..., list[Cell]]) -> Suspect:
    return Suspect(SWAPPED, lambda *arguments: sorted(cell[::-1] for cell in model(*arguments)))


def _cells_to_try(position: Position) -> list[Cell]:
    """Every square of a small board, and the empty ones of a large."""
    board = position.to_numpy()
    return [cell for cell in cells(position.size) if position.size == 4 or not board[cell]]


def check_flips(student: Student) -> str:
    cases = [
        Case((position.to_numpy(), *cell, position.turn.value), position, MAKE_BOARD)
        for position in of_every_size()
        for cell in _cells_to_try(position)
    ]
    suspects = [Suspect(bug, rules.flips) for bug, rules in wrong_rules()]
    return GridQuiz(cases, read_pairs, RIGHT.flips, [*suspects, _transposed(RIGHT.flips)]).check(student)


def _beside_own_disc(board: Board, me: int) -> list[Cell]:
    """The moves, were a line of no discs at all enough."""
    mine = [cell for cell in cells(len(board)) if board[cell] == me]
    beside = {(row + down, column + right) for row, column in mine for down, right in DIRECTIONS.values()}
    empty = {cell for cell in cells(len(board)) if not board[cell]}
    return sorted(beside & empty | set(RIGHT.legal_moves(board, me)))


def check_legal_moves(student: Student) -> str:
    cases = [
        Case((position.to_numpy(), side.value), position.with_turn(side), MAKE_BOARD)
        for position in of_every_size()
        for side in (position.turn, position.turn.opponent)
    ]
    suspects = [Suspect(bug, rules.legal_moves) for bug, rules in wrong_rules()]
    suspects += [_transposed(RIGHT.legal_moves), Suspect(NO_CAPTURE, _beside_own_disc)]
    return GridQuiz(cases, read_pairs, RIGHT.legal_moves, suspects).check(student)
