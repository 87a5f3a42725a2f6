"""Searches with the usual bugs. A student's search that gives the same wrong values has the same bug."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf

from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.exercises.mistakes import Bug, Suspect
from reversi_edu.exercises.search_cases import with_endings
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

POINT_OF_VIEW = Bug(
    "wrong point of view",
    "Its values fit a search that scores for the wrong side. With MAX and MIN, always evaluate for the side "
    "that moves at the root. With negamax, evaluate for the side to move at the leaf, and negate each "
    "value on the way up.",
)
OPPONENT_HELPS = Bug(
    "opponent maximises",
    "Its values fit a search in which the opponent picks what is best for you. On the opponent's turn take "
    "the minimum; with negamax, negate the value that comes back.",
)
DEPTH_OFF = Bug("depth off by one", "Depth 1 means one move, then stop. Pass depth - 1 down, and stop at 0.")
PASS_AS_END = Bug(
    "pass taken for the end",
    "A side that is stuck plays rv.PASS, and the game goes on until position.is_over.",
)
FREE_PASS = Bug("pass costs no ply", "A pass is a move like any other here, so it uses up a ply too.")
END_MISSED = Bug(
    "finished game missed",
    "A game can end before depth reaches 0. Test position.is_over too, and evaluate it.",
)
STARTING_VALUE = Bug(
    "starting value",
    "It returned the number that it started from. A lost game is worth less than minus a million, "
    "so start from -math.inf and math.inf.",
)
OWN_EVALUATION = Bug("evaluate not used", "Score every leaf with the evaluate that you are handed.")
NOT_SWAPPED = Bug(
    "window not swapped",
    "What one side is sure of is the other's limit. In negamax, hand down (-beta, -alpha): "
    "negated, and swapped.",
)


@dataclass(frozen=True)
class Minimax:
    """The value of a position. Each field, when changed, puts in one bug."""

    judged_for: Callable[[Position, Color], Color] = lambda leaf, me: me
    opponent_picks: Callable[..., float] = min
    extra_plies: int = 0
    stops_at_pass: bool = False
    pass_plies: int = 1
    sees_the_end: bool = True
    start: float = inf

    def __call__(self, position: Position, depth: int, evaluate: Evaluate) -> float:
        return self.value(position, depth + self.extra_plies, position.turn, with_endings(evaluate))

    def value(self, position: Position, depth: int, me: Color, evaluate: Evaluate) -> float:
        moves = position.legal_moves()
        is_pass = moves == (PASS,)
        if depth == 0 or (self.sees_the_end and not moves) or (is_pass and self.stops_at_pass):
            return evaluate(position, self.judged_for(position, me))
        depth -= self.pass_plies if is_pass else 1
        values = [self.value(position.play(move), depth, me, evaluate) for move in moves]
        pick = max if position.turn is me else self.opponent_picks
        return pick([*values, -self.start if pick is max else self.start])


right_value = Minimax()


def _for_black(position: Position, depth: int, evaluate: Evaluate) -> float:
    return right_value.value(position, depth, BLACK, with_endings(evaluate))


def _negamax(
    position: Position,
    depth: int,
    evaluate: Evaluate,
    alpha: float = -inf,
    beta: float = inf,
    *,
    window: Callable[[float, float], tuple[float, float]],
    fails_hard: bool,
) -> float:
    if depth == 0 or position.is_over:
        return with_endings(evaluate)(position, position.turn)
    best, search = -inf, partial(_negamax, window=window, fails_hard=fails_hard)
    for move in position.legal_moves():
        best = max(best, -search(position.play(move), depth - 1, evaluate, *window(alpha, beta)))
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return min(alpha, beta) if fails_hard else best


WRONG_WINDOWS: list[Callable[[float, float], tuple[float, float]]] = [
    lambda alpha, beta: (-alpha, -beta),
    lambda alpha, beta: (alpha, beta),
    lambda alpha, beta: (beta, alpha),
]


def suspects(wrong_value: float) -> Iterator[Suspect]:
    """`wrong_value` is the student's first, which may be the number that their search starts from."""
    yield Suspect(POINT_OF_VIEW, Minimax(judged_for=lambda leaf, me: leaf.turn))
    yield Suspect(POINT_OF_VIEW, Minimax(judged_for=lambda leaf, me: leaf.turn.opponent))
    yield Suspect(POINT_OF_VIEW, Minimax(judged_for=lambda leaf, me: me.opponent))
    yield Suspect(POINT_OF_VIEW, Minimax(judged_for=lambda leaf, me: BLACK))
    yield Suspect(POINT_OF_VIEW, Minimax(judged_for=lambda leaf, me: BLACK if leaf.turn is me else WHITE))
    yield Suspect(POINT_OF_VIEW, _for_black)
    yield Suspect(POINT_OF_VIEW, lambda *arguments: -right_value(*arguments))
    yield Suspect(OPPONENT_HELPS, Minimax(opponent_picks=max))
    yield Suspect(OPPONENT_HELPS, Minimax(opponent_picks=max, judged_for=lambda leaf, me: leaf.turn))
    yield Suspect(DEPTH_OFF, Minimax(extra_plies=-1))
    yield Suspect(DEPTH_OFF, Minimax(extra_plies=1))
    yield Suspect(PASS_AS_END, Minimax(stops_at_pass=True))
    yield Suspect(FREE_PASS, Minimax(pass_plies=0))
    yield Suspect(END_MISSED, Minimax(sees_the_end=False))
    yield Suspect(STARTING_VALUE, Minimax(start=abs(wrong_value)))
    for window, fails_hard in product(WRONG_WINDOWS, (False, True)):
        yield Suspect(NOT_SWAPPED, partial(_negamax, window=window, fails_hard=fails_hard))
