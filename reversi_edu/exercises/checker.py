"""`rv.check`: run an exercise's check on a student's function, and give the verdict."""

import re
from collections.abc import Callable

from reversi_edu.arena.fresh_start import sole_use_of_random
from reversi_edu.arena.referee import seed_everything
from reversi_edu.checks import brief
from reversi_edu.diagrams import diagram
from reversi_edu.exercises import (
    counting,
    deepening,
    edges,
    formulas,
    grids,
    matches,
    moves,
    ordering,
    playouts,
    repeats,
    searches,
)
from reversi_edu.exercises.answers import quoted
from reversi_edu.exercises.mistakes import Bug, Mistake
from reversi_edu.exercises.student import ENDLESS, UNTOUCHED, Student, has_empty_body
from reversi_edu.exercises.verdict import Verdict

# Each returns a sentence on what went well, or raises a Mistake.
EXERCISES: dict[str, Callable[[Student], str]] = {
    "flips": grids.check_flips,
    "legal_moves": grids.check_legal_moves,
    "greedy": moves.check_greedy,
    "count_leaves": counting.check_count_leaves,
    "minimax": searches.check_minimax,
    "leaves_seen": counting.check_leaves_seen,
    "alphabeta": searches.check_alphabeta,
    "mobility": moves.check_mobility,
    "stable_edges": edges.check_stable_edges,
    "evaluation": matches.check_evaluation,
    "ordering": ordering.check_ordering,
    "deepening": deepening.check_deepening,
    "cached": searches.check_cached,
    "interval": formulas.check_interval,
    "different_games": repeats.check_different_games,
    "beat_greedy": matches.GREEDY.check,
    "playout": playouts.check_playout,
    "ucb": formulas.check_ucb,
    "nudge": formulas.check_nudge,
    "beat_easy": matches.EASY.check,
    "beat_medium": matches.MEDIUM.check,
}

NOT_A_FUNCTION = Bug("not a function", "Give the function's name, with no brackets after it.")


def check(name: str, function: Callable[..., object]) -> Verdict:
    """Check `function` as the answer to an exercise. The verdict has `.passed`, `.message` and `.bug`.

    Whatever the function does, this raises nothing.

    >>> rv.check("alphabeta", rv.alphabeta).passed
    True
    >>> rv.check("alphabeta", rv.minimax).bug
    'no pruning'
    """
    if not isinstance(name, str) or name not in EXERCISES:
        raise ValueError(f"no exercise is called {brief(name)}; the exercises are {', '.join(EXERCISES)}")
    student = Student(name, function)
    try:
        return Verdict(name, True, _run(student))
    except Mistake as mistake:
        return _failure(student, mistake)


def _run(student: Student) -> str:
    if not callable(student.function):
        raise Mistake(f"The check was handed {quoted(student.function)}.", NOT_A_FUNCTION)
    if has_empty_body(student.function):
        raise Mistake("", UNTOUCHED)
    with sole_use_of_random():  # which puts the notebook's random numbers back afterwards
        seed_everything(0)
        return EXERCISES[student.name](student)


def _failure(student: Student, mistake: Mistake) -> Verdict:
    bug, advice = mistake.bug or (None, "")
    message = _without_addresses(f"{mistake.finding}\n{advice}".strip())
    if (case := mistake.case) is None:
        return Verdict(student.name, False, message, bug)
    picture = None
    if case.position is not None:
        picture = diagram(case.position, mistake.caption, marks=mistake.marks, numbers=mistake.numbers)
    printed = _without_addresses(student.printed.get(case, ""))
    code = "" if mistake.bug is ENDLESS else case.code(student.name)  # outside a check, nothing would stop it
    return Verdict(student.name, False, message, bug, case.position, picture, code, printed)


def _without_addresses(text: str) -> str:
    """A repr may hold one, and it differs from run to run."""
    return re.sub(r" at 0x[0-9a-fA-F]*", "", text)
