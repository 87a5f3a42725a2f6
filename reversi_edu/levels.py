"""The built-in opponents: the engine, held back or let loose, with a little chance so that games differ."""

import warnings
from dataclasses import dataclass, replace

from reversi_edu.chance import Chance
from reversi_edu.checks import brief
from reversi_edu.engine import loading
from reversi_edu.engine.deepening import PATIENT_DEPTH, Limits, thinking
from reversi_edu.engine.engine import strongest_evaluation
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position
from reversi_edu.search.player import SearchPlayer, moves_to_choose_from
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import MAX_DEPTH


@dataclass(frozen=True)
class Style:
    """How one level plays."""

    depth: int | None  # None for the expert, who has a budget of nodes
    opening_tolerance: float  # it may play any move this close to the best
    later_tolerance: float = 0
    slip_chance: float = 0  # how often it plays any move at all

    @property
    def waits_for_compiler(self) -> bool:
        return (self.depth or MAX_DEPTH) >= PATIENT_DEPTH


LEVELS = {
    "easy": Style(depth=1, opening_tolerance=30, slip_chance=0.7),
    "medium": Style(depth=2, opening_tolerance=30, later_tolerance=5),
    "hard": Style(depth=6, opening_tolerance=30),
    "expert": Style(depth=None, opening_tolerance=1.5),  # in discs
}
OPENING_DISCS = 14  # the opening lasts while the board holds fewer
POINTS_PER_DISC = 15  # roughly; for the expert on a board that has no learned evaluation
NAMED_TERMS = Evaluation()


def expert_limits(position: Position) -> Limits:
    loading.kernels(wait=True)  # only then is it known whether Numba works
    enough, solve_from = (230_000, 20) if loading.has_numba() else (3_000, 10)
    if position.empties <= solve_from:
        return Limits(depth=MAX_DEPTH)
    return Limits(nodes=8 * enough, enough_nodes=enough)


def expert_search(position: Position) -> SearchResult:
    """The expert's best move, with no chance in it."""
    with thinking(position, strongest_evaluation(position.size), expert_limits(position)) as thought:
        return thought.best()


class Level(SearchPlayer):
    """One of the built-in opponents. Make one with `rv.level`."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.name = name
        self._style = LEVELS[name]
        self._chance = Chance(seed)
        self._needs_compiler = self._style.waits_for_compiler

    def evaluation_for(self, size: int) -> Evaluate:
        return NAMED_TERMS if self._style.depth else strongest_evaluation(size)

    def search(self, position: Position) -> SearchResult:
        moves, style = self._chance.shuffled(moves_to_choose_from(position)), self._style
        slips = self._chance.happens(style.slip_chance)
        limits = Limits(style.depth) if style.depth else expert_limits(position)
        with thinking(position, self.evaluation_for(position.size), limits) as thought:
            best = thought.best()
            good_enough = None if slips else best.value - self._tolerance(position)
            for move in [] if best.exact else moves[: moves.index(best.line[0])]:
                if other := thought.of_move(move, best.depth, good_enough):
                    return replace(other, nodes=thought.nodes)
            return replace(best, nodes=thought.nodes)

    def _tolerance(self, position: Position) -> float:
        if position.size**2 - position.empties >= OPENING_DISCS:
            return self._style.later_tolerance
        is_in_points = self._style.depth is None and position.size != 8
        return self._style.opening_tolerance * (POINTS_PER_DISC if is_in_points else 1)

    def __repr__(self) -> str:
        return f"level({', '.join([repr(self.name), *self._chance.argument()])})"


def level(name: str, *, seed: int | None = None) -> Level:
    """A built-in opponent: "easy", "medium", "hard" or "expert". With a `seed` its choices can be repeated.

    >>> rv.level("medium", seed=0)(rv.Position.start()) in rv.Position.start().legal_moves()
    True
    """
    key = name.strip().lower() if isinstance(name, str) else None
    if key not in LEVELS:
        raise ValueError(f"no level is called {brief(name)}; the levels are {', '.join(LEVELS)}")
    if key == "expert" and not loading.has_numba():
        warnings.warn("without Numba the expert searches fewer nodes, and so plays less well", stacklevel=2)
    return Level(key, seed)
