"""Counting the leaves of the game tree, the usual test of a move generator."""

from reversi_edu.checks import whole_number
from reversi_edu.rules.position import Position, checked_position


def perft(position: Position, depth: int) -> int:
    """The number of ways to play `depth` plies. A pass is a ply, and a game that ends sooner counts once.

    >>> rv.perft(rv.Position.start(), 4)
    244
    """
    return _leaves(checked_position(position), whole_number("depth", depth, 0))


def _leaves(position: Position, depth: int) -> int:
    if depth == 0 or position.is_over:
        return 1
    if depth == 1:
        return len(position.legal_moves())
    return sum(_leaves(position.play(move), depth - 1) for move in position.legal_moves())
