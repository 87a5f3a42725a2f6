"""Learn Reversi (Othello) and adversarial search in Jupyter.

    import reversi_edu as rv
    rv.play()

The names below are the public ones. To read the source, start with `rules/position.py`, then
`evaluation/terms.py` and `search/textbook.py`.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from reversi_edu.diagrams import diagram, side_by_side
from reversi_edu.evaluation.square_weights import SquareWeights
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.players import AlphaBetaPlayer, GreedyPlayer, MinimaxPlayer, MonteCarloPlayer, RandomPlayer
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import WIN, IllegalMove, Position
from reversi_edu.rules.squares import PASS
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import alphabeta, minimax

if TYPE_CHECKING:
    from reversi_edu.arena.contests import match, tournament
    from reversi_edu.arena.study import study
    from reversi_edu.arena.trials import measure
    from reversi_edu.coach.mistakes import mistakes
    from reversi_edu.engine.engine import Engine, perft
    from reversi_edu.engine.solver import solve, solve_moves
    from reversi_edu.evaluation.learned import LearnedEvaluation
    from reversi_edu.exercises.checker import check
    from reversi_edu.formats.positions import read_positions
    from reversi_edu.formats.reading import read_games
    from reversi_edu.formats.writing import write_games
    from reversi_edu.levels import level
    from reversi_edu.listings import source
    from reversi_edu.proposals import BlendPlayer, CarefulGreedyPlayer
    from reversi_edu.widgets.inspector import inspector
    from reversi_edu.widgets.play import play
    from reversi_edu.widgets.puzzles import practise, puzzle, puzzles
    from reversi_edu.widgets.review import review
    from reversi_edu.widgets.tree import step_through, trace

__version__ = "0.1.0"

__all__ = [
    "BLACK",
    "PASS",
    "WHITE",
    "WIN",
    "AlphaBetaPlayer",
    "BlendPlayer",
    "CarefulGreedyPlayer",
    "Color",
    "Engine",
    "Evaluation",
    "Game",
    "GreedyPlayer",
    "IllegalMove",
    "LearnedEvaluation",
    "MinimaxPlayer",
    "MonteCarloPlayer",
    "Position",
    "RandomPlayer",
    "SearchResult",
    "SquareWeights",
    "alphabeta",
    "check",
    "diagram",
    "inspector",
    "level",
    "match",
    "measure",
    "minimax",
    "mistakes",
    "perft",
    "play",
    "practise",
    "puzzle",
    "puzzles",
    "read_games",
    "read_positions",
    "review",
    "side_by_side",
    "solve",
    "solve_moves",
    "source",
    "step_through",
    "study",
    "tournament",
    "trace",
    "write_games",
]

# Loaded on first use, because their libraries are slow to import.
_LAZY = {
    "source": "listings",
    "mistakes": "coach.mistakes",
    "practise": "widgets.puzzles",
    "review": "widgets.review",
    "puzzles": "widgets.puzzles",
    "puzzle": "widgets.puzzles",
    "measure": "arena.trials",
    "BlendPlayer": "proposals",
    "CarefulGreedyPlayer": "proposals",
    "match": "arena.contests",
    "study": "arena.study",
    "tournament": "arena.contests",
    "Engine": "engine.engine",
    "check": "exercises.checker",
    "read_games": "formats.reading",
    "read_positions": "formats.positions",
    "write_games": "formats.writing",
    "LearnedEvaluation": "evaluation.learned",
    "level": "levels",
    "perft": "engine.engine",
    "solve": "engine.solver",
    "solve_moves": "engine.solver",
    "inspector": "widgets.inspector",
    "play": "widgets.play",
    "step_through": "widgets.tree",
    "trace": "widgets.tree",
}


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _LAZY:  # with `name` and `obj`, Python's traceback suggests a name that is close
            message = f"module 'reversi_edu' has no attribute {name!r}"
            raise AttributeError(message, name=name, obj=sys.modules[__name__])
        return getattr(import_module(f"reversi_edu.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
