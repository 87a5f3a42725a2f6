"""Who picks a move. A player is any `player(position) -> move`; these are the ones that come built in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from reversi_edu.checks import brief, name_of, whole_number
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.terms import CORNERS
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.rules.squares import names
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import alphabeta, checked_depth, checked_evaluate, minimax, search_each_move

Player = Callable[[Position], str]


def moves_to_choose_from(position: Position) -> tuple[str, ...]:
    if checked_position(position).is_over:
        raise ValueError("the game is over, so there is no move to choose")
    return position.legal_moves()


def seeded(seed: int | None) -> Random:
    return Random(None if seed is None else whole_number("seed", seed, 0))


class RandomPlayer:
    """Plays any legal move, each as likely as the others.

    >>> rv.RandomPlayer(seed=1)(rv.Position.start())
    'c4'
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._random = seeded(seed)
        self._seed = seed

    def __call__(self, position: Position) -> str:
        return self._random.choice(moves_to_choose_from(position))

    def __repr__(self) -> str:
        return "RandomPlayer()" if self._seed is None else f"RandomPlayer(seed={self._seed})"


class GreedyPlayer:
    """Plays the move that flips most discs, counting a corner as 10 more; of equal moves, the first.

    >>> rv.GreedyPlayer()(rv.Game.parse("f5d6c3d3").position)
    'c2'
    """

    def __call__(self, position: Position) -> str:
        moves = moves_to_choose_from(position)
        corners = names(CORNERS[position.size])
        return max(moves, key=lambda move: len(position.flips(move)) + (10 if move in corners else 0))

    def __repr__(self) -> str:
        return "GreedyPlayer()"


class SearchPlayer:
    """A player that plays the move its search finds."""

    def __init__(self, depth: int, evaluate: Evaluate | None = None) -> None:
        self.depth = checked_depth(depth)
        self.evaluate = checked_evaluate(evaluate)

    def search(self, position: Position) -> SearchResult:
        """The move that it would play, with the value, line and node count behind it."""
        raise NotImplementedError

    def __call__(self, position: Position) -> str:
        moves_to_choose_from(position)
        return self.search(position).line[0]

    def __repr__(self) -> str:
        evaluate = "" if self.evaluate == Evaluation() else f", evaluate={name_of(self.evaluate)}"
        return f"{type(self).__name__}(depth={self.depth}{evaluate})"


class MinimaxPlayer(SearchPlayer):
    """Plays the move that `rv.minimax` finds.

    >>> rv.MinimaxPlayer(depth=2)(rv.Position.start())
    'd3'
    """

    def __init__(self, depth: int = 3, evaluate: Evaluate | None = None) -> None:
        super().__init__(depth, evaluate)

    def search(self, position: Position) -> SearchResult:
        return minimax(position, self.depth, self.evaluate)


class AlphaBetaPlayer(SearchPlayer):
    """Plays the move that `rv.alphabeta` finds: the same as `MinimaxPlayer`, but sooner.

    >>> rv.AlphaBetaPlayer(depth=2, evaluate=lambda position, me: position.count(me))(rv.Position.start())
    'd3'
    """

    def __init__(self, depth: int = 5, evaluate: Evaluate | None = None) -> None:
        super().__init__(depth, evaluate)

    def search(self, position: Position) -> SearchResult:
        return alphabeta(position, self.depth, self.evaluate)


@dataclass(frozen=True)
class Style:
    """How one level plays."""

    depth: int
    opening_tolerance: float  # it may play any move this close to the best, so that games differ
    later_tolerance: float
    slip_chance: float = 0  # how often it plays any move at all


LEVELS = {
    "easy": Style(depth=1, opening_tolerance=30, later_tolerance=0, slip_chance=0.7),
    "medium": Style(depth=2, opening_tolerance=30, later_tolerance=5),
    "hard": Style(depth=6, opening_tolerance=30, later_tolerance=0),
}
OPENING_DISCS = 14  # the opening lasts while the board holds fewer


class Level(SearchPlayer):
    """One of the built-in opponents: alpha-beta on the named terms, with a little chance."""

    def __init__(self, name: str, seed: int | None) -> None:
        self.name = name
        self._style = LEVELS[name]
        self._random = seeded(seed)
        self._seed = seed
        super().__init__(self._style.depth)

    def search(self, position: Position) -> SearchResult:
        moves_to_choose_from(position)
        in_opening = position.size**2 - position.empties < OPENING_DISCS
        tolerance = self._style.opening_tolerance if in_opening else self._style.later_tolerance
        if self._random.random() < self._style.slip_chance:
            tolerance = float("inf")
        if tolerance == 0:
            return alphabeta(position, self.depth, self.evaluate, order=self._promising_first)
        results = search_each_move(position, self.depth, self.evaluate, self._promising_first).values()
        best = max(result.value for result in results)
        chosen = self._random.choice([result for result in results if result.value >= best - tolerance])
        return replace(chosen, nodes=1 + sum(result.nodes for result in results))

    def _promising_first(self, position: Position) -> list[str]:
        """Corners, then the moves that leave fewest replies. Chance orders the rest, and so breaks ties."""
        corners = names(CORNERS[position.size])
        moves = list(position.legal_moves())
        self._random.shuffle(moves)
        return sorted(moves, key=lambda move: (move not in corners, len(position.play(move).legal_moves())))

    def __repr__(self) -> str:
        return f"level({self.name!r})" if self._seed is None else f"level({self.name!r}, seed={self._seed})"


def level(name: str, *, seed: int | None = None) -> Level:
    """A built-in opponent: "easy", "medium" or "hard". With a `seed` its choices can be repeated.

    >>> rv.level("medium", seed=0)(rv.Position.start()) in rv.Position.start().legal_moves()
    True
    """
    if not isinstance(name, str) or name.strip().lower() not in LEVELS:
        raise ValueError(f"no level is called {brief(name)}; the levels are {', '.join(LEVELS)}")
    return Level(name.strip().lower(), seed)
