"""`interval`, `ucb` and `nudge`: formulas of a line or two."""

from collections.abc import Callable
from functools import partial
from math import inf, isclose, log, log2, log10, sqrt

import numpy as np
from numpy.typing import NDArray

from reversi_edu.exercises.answers import read_number, read_numbers
from reversi_edu.exercises.mistakes import Bug, Case, Mistake, Suspect
from reversi_edu.exercises.quiz import Quiz
from reversi_edu.exercises.student import Student

Numbers = tuple[float, ...]
Vector = NDArray[np.float64]

ONE_ERROR = Bug("one standard error", "One standard error each way covers only 68%. Multiply it by 1.96.")
NO_ROOT = Bug("square root missing", "Check what is under the square root: all of the fraction.")
NO_GAMES = Bug("games ignored", "More games make a narrower interval. Divide by games, under the root.")
PERCENT = Bug("per cent", "Give shares from 0 to 1.")
BACKWARDS = Bug("ends swapped", "Give the low end first.")

NO_BONUS = Bug("no exploration", "Add the bonus, or a move that starts unluckily is never tried again.")
NOT_A_RATE = Bug("wins not divided", "The first term is the win rate: wins / visits.")
WRONG_LOG = Bug("wrong logarithm", "ln is the natural logarithm, math.log, and it is taken of parent_visits.")
CONSTANT = Bug("wrong constant", "The 2 goes under the square root.")
UNVISITED = Bug("unvisited move", "When visits is 0, return math.inf before dividing by it.")

UPHILL = Bug("wrong sign", "This makes the error grow. It is the target minus the prediction, and is added.")
NO_FEATURE = Bug("feature left out", "Each weight moves in proportion to its own feature.")
NO_RATE = Bug("rate left out", "Multiply the step by rate, or it overshoots.")
DOUBLED = Bug("step doubled", "The 2 from differentiating the squared error is already part of rate.")
STEP_ONLY = Bug("step not added", "Return the new weights: the old ones plus the step.")
MOVING_ERROR = Bug("error recomputed", "Work out the error once, before any weight changes.")


def _all_close(model: Numbers, answer: Numbers, tolerance: float) -> bool:
    return len(model) == len(answer) and bool(np.allclose(model, answer, rtol=0, atol=tolerance))


def _around(rate: float, reach: float) -> Numbers:
    return rate - reach, rate + reach


def _wald(wins: float, games: float, z: float = 1.96) -> Numbers:
    return _around(wins / games, z * sqrt(wins * (games - wins) / games**3))


def _is_another_interval(answer: Numbers, wins: int, games: int) -> bool:
    """Rounding 1.96 to 2 is fine, and so are the better intervals of Wilson and of Agresti and Coull."""
    wins_2, games_4 = wins + 1.96**2 / 2, games + 1.96**2
    wilson = _around(wins_2 / games_4, 1.96 / games_4 * sqrt(wins * (games - wins) / games + 1.96**2 / 4))
    others = [_wald(wins, games, z=2), wilson, _wald(wins_2, games_4)]
    return any(_all_close(other, answer, 0.001) for other in others)


def check_interval(student: Student) -> str:
    # Far enough from 0 and 1 that it makes no difference whether an answer is clipped to them.
    cases = [Case(each) for each in [(50, 100), (60, 100), (15, 100), (300, 400), (520, 1000), (1800, 2000)]]
    suspects = [
        Suspect(ONE_ERROR, partial(_wald, z=1)),
        Suspect(NO_ROOT, lambda wins, games: _around(wins / games, 1.96 * wins * (games - wins) / games**3)),
        Suspect(NO_ROOT, lambda wins, games: _wald(wins, games, z=1.96 / sqrt(games))),
        Suspect(NO_GAMES, lambda wins, games: _wald(wins / games, 1)),
        Suspect(PERCENT, lambda wins, games: tuple(100 * end for end in _wald(wins, games))),
        Suspect(BACKWARDS, partial(_wald, z=-1.96)),
    ]
    same = partial(_all_close, tolerance=0.001)
    return Quiz(cases, read_numbers, _wald, suspects, same, _is_another_interval).check(student)


def _ucb(
    wins: float, visits: int, parent_visits: int, weight: float = sqrt(2), ln: Callable[[float], float] = log
) -> float:
    return wins / visits + weight * sqrt(ln(parent_visits) / visits) if visits else inf


def check_ucb(student: Student) -> str:
    cases = [
        Case(each) for each in [(3, 4, 10), (0, 1, 2), (1, 1, 1), (2.5, 5, 20), (60, 100, 400), (1, 9, 900)]
    ]
    suspects = [
        Suspect(NO_BONUS, partial(_ucb, weight=0)),
        Suspect(NOT_A_RATE, lambda wins, visits, parent: _ucb(wins * visits, visits, parent)),
        Suspect(NO_ROOT, lambda wins, visits, parent: (wins + 2 * log(parent)) / visits),
        Suspect(NO_ROOT, lambda wins, visits, parent: (wins + sqrt(2 * log(parent))) / visits),
        Suspect(WRONG_LOG, lambda wins, visits, parent: _ucb(wins, visits, visits)),
        *(Suspect(WRONG_LOG, partial(_ucb, ln=ln)) for ln in (log2, log10, float)),
        *(Suspect(CONSTANT, partial(_ucb, weight=weight)) for weight in (1, 2)),
    ]
    same = partial(isclose, rel_tol=0.011)  # 1.4 will do for √2
    Quiz(cases, read_number, _ucb, suspects, same).check(student)
    try:
        Quiz([Case((0, 0, 5))], read_number, _ucb, []).check(student)
    except Mistake as mistake:
        mistake.bug = UNVISITED
        raise
    return f"It was right in all {len(cases) + 1} cases."


def _nudged(weights: Vector, features: Vector, target: float, rate: float, scale: float = 1) -> Numbers:
    return tuple(weights + scale * rate * (target - weights @ features) * features)


def _nudged_in_turn(weights: Vector, features: Vector, target: float, rate: float) -> Numbers:
    weights = weights.copy()
    for index in range(len(weights)):
        weights[index] = _nudged(weights, features, target, rate)[index]
    return tuple(weights)


def check_nudge(student: Student) -> str:
    lessons: list[tuple[list[float], list[float], float, float]] = [
        ([1, 2], [2, 1], 10, 0.1),
        ([0, 0], [1, -3], 4, 0.5),
        ([1, 1], [2, 3], 5, 0.1),
        ([0.5, -2, 3], [4, 0, -1], -6, 0.01),
        ([8, -5, 0.25, 1], [1, 2, -4, 7], 12, 0.02),
    ]
    cases = [
        Case((np.array(weights, float), np.array(features, float), *rest))
        for weights, features, *rest in lessons
    ]
    suspects = [
        Suspect(UPHILL, partial(_nudged, scale=-1)),
        Suspect(DOUBLED, partial(_nudged, scale=2)),
        Suspect(NO_RATE, lambda weights, features, target, rate: _nudged(weights, features, target, 1)),
        Suspect(
            NO_FEATURE, lambda weights, features, target, rate: weights + rate * (target - weights @ features)
        ),
        Suspect(STEP_ONLY, lambda weights, *rest: _nudged(weights, *rest) - weights),
        Suspect(MOVING_ERROR, _nudged_in_turn),
    ]
    return Quiz(cases, read_numbers, _nudged, suspects, partial(_all_close, tolerance=1e-6)).check(student)
