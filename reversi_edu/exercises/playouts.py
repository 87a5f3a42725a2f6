"""`playout`: near the end of a game, the chance of each ending is known exactly."""

from collections import Counter, defaultdict
from math import sqrt

from reversi_edu.evaluation.scores import counted
from reversi_edu.exercises.answers import read_position
from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.student import Student
from reversi_edu.exercises.wrong_searches import PASS_AS_END
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

TRIES = 400
LUCK = 5  # standard errors: a fair play-out strays this far less than once in 10,000 checks
ENDINGS = [
    "OOO-XOX--XXX-OX- O",
    "--O-XOOXXXOXXOO- X",
]  # each has passes, and games that end with squares still empty

TOO_SOON = Bug("stops early", "Keep playing until position.is_over.")
NOT_RANDOM = Bug("not random", "Use random.choice for every move, and do not set the seed in the function.")
BIASED = Bug("biased choice", "Every legal move must be as likely as the others. random.choice does that.")
ELSEWHERE = Bug("wrong start", "Play on from the position that you are handed.")


def _chances(position: Position) -> dict[Position, float]:
    """The probability of each last position."""
    if position.is_over:
        return {position: 1}
    chances: dict[Position, float] = defaultdict(float)
    for move in position.legal_moves():
        for end, chance in _chances(position.play(move)).items():
            chances[end] += chance / len(position.legal_moves())
    return chances


def _ending(student: Student, case: Case) -> Position:
    end = student.ask(case, read_position)
    if not end.is_over:
        is_pass = end.legal_moves() == (PASS,)
        state = (
            f"{end.turn} must pass, and {end.turn.opponent} can move" if is_pass else f"{end.turn} can move"
        )
        finding = f"{case.call(student.name)} returned a game that is not over: {state}."
        raise Mistake(finding, PASS_AS_END if is_pass else TOO_SOON, case)
    return end


def _check_chances(student: Student, position: Position) -> None:
    case, chances = Case((position,), position), _chances(position)
    call, seen = case.call(student.name), Counter(_ending(student, case) for _ in range(TRIES))
    if not seen.keys() <= chances.keys():
        raise Mistake(f"{call} returned a position that no game from here reaches.", ELSEWHERE, case)
    if len(seen) == 1:
        raise Mistake(f"{call} gave the same ending {TRIES} times out of {TRIES}.", NOT_RANDOM, case)
    for end, chance in chances.items():
        if abs(seen[end] - TRIES * chance) > LUCK * sqrt(TRIES * chance * (1 - chance)):
            due = f"an ending that is due about {TRIES * chance:.0f} times"
            finding = f"In {TRIES} calls of {call}, {due} came up {counted(seen[end], 'time')}."
            raise Mistake(finding, BIASED, case)


def check_playout(student: Student) -> str:
    for text in ENDINGS:
        _check_chances(student, Position.parse(text))
    for position in map(Position.start, (4, 6, 8)):
        _ending(student, Case((position,), position))
    return f"In {TRIES * len(ENDINGS)} play-outs, each ending came up about as often as it should."
