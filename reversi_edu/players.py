"""Who picks a move. A player is any `player(position) -> move`; these are the ones that come built in."""

from collections.abc import Callable
from functools import partial

from reversi_edu.chance import Chance
from reversi_edu.checks import name_of, whole_number
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.terms import CORNERS
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import names
from reversi_edu.search.monte_carlo import monte_carlo_move
from reversi_edu.search.player import SearchPlayer, moves_to_choose_from
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import alphabeta, checked_depth, checked_evaluate, minimax

Player = Callable[[Position], str]
CORNER_NAMES = [names(corners) for corners in CORNERS]


class RandomPlayer:
    """Plays any legal move, each as likely as the others.

    >>> rv.RandomPlayer(seed=1)(rv.Position.start())
    'c4'
    """

    def __init__(self, *, seed: int | None = None) -> None:
        self._chance = Chance(seed)

    def __call__(self, position: Position) -> str:
        return self._chance.pick(moves_to_choose_from(position))

    def __repr__(self) -> str:
        return f"RandomPlayer({', '.join(self._chance.argument())})"


class GreedyPlayer:
    """Plays the move that flips most discs, counting a corner as 10 more.

    Of equal moves it takes the first, or with `random_ties` any.

    >>> rv.GreedyPlayer()(rv.Game.parse("f5d6c3d3").position)
    'c2'
    """

    def __init__(self, *, random_ties: bool = False, seed: int | None = None) -> None:
        self._random_ties = random_ties
        self._chance = Chance(seed)

    def worth(self, position: Position, move: str) -> float:
        return len(position.flips(move)) + (10 if move in CORNER_NAMES[position.size] else 0)

    def __call__(self, position: Position) -> str:
        moves = moves_to_choose_from(position)
        return max(
            self._chance.shuffled(moves) if self._random_ties else moves, key=partial(self.worth, position)
        )

    def __repr__(self) -> str:
        arguments = ["random_ties=True"] * self._random_ties + self._chance.argument()
        return f"{type(self).__name__}({', '.join(arguments)})"


class MonteCarloPlayer:
    """Plays the move that Monte Carlo tree search tries most often in this many random `playouts`.

    >>> rv.MonteCarloPlayer(playouts=100, seed=0)(rv.Game.parse("b1", size=4).position)
    'a1'
    """

    def __init__(self, playouts: int = 200, *, seed: int | None = None) -> None:
        self.playouts = whole_number("playouts", playouts, 1)
        self._chance = Chance(seed)

    def __call__(self, position: Position) -> str:
        moves = moves_to_choose_from(position)
        return moves[0] if len(moves) == 1 else monte_carlo_move(position, self.playouts, self._chance.pick)

    def __repr__(self) -> str:
        return f"MonteCarloPlayer({', '.join([f'playouts={self.playouts}', *self._chance.argument()])})"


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
