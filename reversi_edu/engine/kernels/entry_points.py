"""The kernels that the rest of the engine calls."""

from collections.abc import Callable
from typing import NamedTuple

from reversi_edu.engine.kernels import endgame, midgame, perft


class Kernels(NamedTuple):
    search: Callable[..., int]
    best_moves: Callable[..., int]
    prove: Callable[..., int]
    proving_move: Callable[..., int]
    count_leaves: Callable[..., int]


PLAIN = Kernels(midgame.search, midgame.best_moves, endgame.prove, endgame.proving_move, perft.count_leaves)
