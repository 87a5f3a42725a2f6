"""What the players that search have in common."""

from typing import TypeGuard

from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.result import SearchResult


class SearchPlayer:
    """A player that plays the move its search finds, and so can say why."""

    def search(self, position: Position) -> SearchResult:
        """The move that it would play, with the value, line and node count behind it."""
        raise NotImplementedError

    def evaluation_for(self, size: int) -> Evaluate:
        """What it judges positions with, on a board of this size."""
        raise NotImplementedError

    def __call__(self, position: Position) -> str:
        moves_to_choose_from(position)
        return self.search(position).line[0]


def plays_its_search(player: object) -> TypeGuard[SearchPlayer]:
    """A student's subclass may choose in a way of its own, and then the search is not the reason."""
    return isinstance(player, SearchPlayer) and type(player).__call__ is SearchPlayer.__call__


def moves_to_choose_from(position: Position) -> tuple[str, ...]:
    if checked_position(position).is_over:
        raise ValueError("the game is over, so there is no move to choose")
    return position.legal_moves()
