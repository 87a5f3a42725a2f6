"""Monte Carlo tree search (UCT), as a textbook would print it. It needs no evaluation, only the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from math import log, sqrt

from reversi_edu.rules.position import Position

Pick = Callable[[Sequence[str]], str]  # chooses one at random
EXPLORATION = sqrt(2)


class Tally:
    """A position, and how the play-outs through it went for the side that moved into it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.children: dict[str, Tally] = {}
        self.visits = 0
        self.wins = 0.0

    def promise(self, parent_visits: int) -> float:
        """Its win rate, plus a bonus for having been tried little (UCB1)."""
        return self.wins / self.visits + EXPLORATION * sqrt(log(parent_visits) / self.visits)


def monte_carlo_move(position: Position, playouts: int, pick: Pick) -> str:
    root = Tally(position)
    for _ in range(playouts):
        # Select: follow the most promising moves, down to a position with a move not yet tried.
        path = [node := root]
        while node.children and len(node.children) == len(node.position.legal_moves()):
            path.append(
                node := max(node.children.values(), key=partial(Tally.promise, parent_visits=node.visits))
            )
        # Expand: try one.
        if untried := [move for move in node.position.legal_moves() if move not in node.children]:
            move = pick(untried)
            node.children[move] = Tally(node.position.play(move))
            path.append(node.children[move])
        # Simulate: play at random to the end.
        end = path[-1].position
        while not end.is_over:
            end = end.play(pick(end.legal_moves()))
        # Back up the result.
        for node in path:
            node.visits += 1
            node.wins += 0.5 if end.winner is None else end.winner is not node.position.turn
    return max(root.children, key=lambda move: root.children[move].visits)
