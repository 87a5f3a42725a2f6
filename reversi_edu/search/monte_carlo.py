"""Monte Carlo tree search (UCT), as a textbook would print it. It needs no evaluation, only the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import log, sqrt

from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position

Pick = Callable[[Sequence[str]], str]  # chooses one at random
EXPLORATION = sqrt(2)


class Tally:
    """A position, and how the play-outs through it went for the side that moved into it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.untried = list(position.legal_moves())
        self.children: dict[str, Tally] = {}
        self.visits = 0
        self.wins = 0.0

    def most_promising_child(self) -> Tally:
        """The one with the highest win rate, plus a bonus for having been tried little (UCB1)."""

        def promise(child: Tally) -> float:
            return child.wins / child.visits + EXPLORATION * sqrt(log(self.visits) / child.visits)

        return max(self.children.values(), key=promise)

    def new_child(self, move: str) -> Tally:
        self.untried.remove(move)
        self.children[move] = Tally(self.position.play(move))
        return self.children[move]

    def count(self, winner: Color | None) -> None:
        self.visits += 1
        if winner is None:
            self.wins += 0.5
        elif winner is not self.position.turn:
            self.wins += 1


def monte_carlo_move(position: Position, playouts: int, pick: Pick) -> str:
    root = Tally(position)
    for _ in range(playouts):
        # Select: follow the most promising moves, as far as a move not yet tried.
        path = [root]
        while path[-1].children and not path[-1].untried:
            path.append(path[-1].most_promising_child())
        # Expand: try one.
        if path[-1].untried:
            path.append(path[-1].new_child(pick(path[-1].untried)))
        # Simulate: play at random to the end.
        end = path[-1].position
        while not end.is_over:
            end = end.play(pick(end.legal_moves()))
        # Back up the result.
        for node in path:
            node.count(end.winner)
    return max(root.children, key=lambda move: root.children[move].visits)
