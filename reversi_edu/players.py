"""Who picks a move. A player is any `player(position) -> move`; these are the ones that come built in."""

from collections.abc import Callable
from random import Random

from reversi_edu.checks import name_of, whole_number
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.terms import CORNERS
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import names
from reversi_edu.search.player import SearchPlayer, moves_to_choose_from
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import alphabeta, checked_depth, checked_evaluate, minimax

Player = Callable[[Position], str]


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


class TextbookPlayer(SearchPlayer):
    """A player with a fixed depth and evaluation."""

    def __init__(self, depth: int, evaluate: Evaluate | None = None) -> None:
        self.depth = checked_depth(depth)
        self.evaluate = checked_evaluate(evaluate)

    def evaluation_for(self, size: int) -> Evaluate:
        return self.evaluate

    def __repr__(self) -> str:
        evaluate = "" if self.evaluate == Evaluation() else f", evaluate={name_of(self.evaluate)}"
        return f"{type(self).__name__}(depth={self.depth}{evaluate})"


class MinimaxPlayer(TextbookPlayer):
    """Plays the move that `rv.minimax` finds.

    >>> rv.MinimaxPlayer(depth=2)(rv.Position.start())
    'd3'
    """

    def __init__(self, depth: int = 3, evaluate: Evaluate | None = None) -> None:
        super().__init__(depth, evaluate)

    def search(self, position: Position) -> SearchResult:
        return minimax(position, self.depth, self.evaluate)


class AlphaBetaPlayer(TextbookPlayer):
    """Plays the move that `rv.alphabeta` finds: the same as `MinimaxPlayer`, but sooner.

    >>> rv.AlphaBetaPlayer(depth=2, evaluate=lambda position, me: position.count(me))(rv.Position.start())
    'd3'
    """

    def __init__(self, depth: int = 5, evaluate: Evaluate | None = None) -> None:
        super().__init__(depth, evaluate)

    def search(self, position: Position) -> SearchResult:
        return alphabeta(position, self.depth, self.evaluate)
