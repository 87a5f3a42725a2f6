"""The themes of the tactics puzzles, and what makes one easy or hard."""

from collections.abc import Callable
from dataclasses import dataclass

from reversi_edu.coach.ideas import edges, tactics, tempo
from reversi_edu.rules.position import Position


@dataclass(frozen=True)
class Theme:
    tactic: tactics.Tactic
    hint: str
    bounds: tuple[int, int, int, int]  # of the empty squares: easy lies between the first two, and so on
    may_show: Callable[[Position, str], object] = lambda position, move: True  # a test that needs no search

    def empties(self, difficulty: str) -> range:
        place = list(DIFFICULTIES).index(difficulty)
        return range(*self.bounds[place : place + 2])


@dataclass(frozen=True)
class Difficulty:
    choices: range  # how many legal moves there are
    gap: int  # the discs by which the answer beats every other move


DIFFICULTIES = {
    "easy": Difficulty(range(2, 8), gap=8),
    "medium": Difficulty(range(3, 11), gap=6),
    "hard": Difficulty(range(4, 30), gap=4),
}


def _is_on_an_edge(position: Position, move: str) -> bool:
    return move in tempo.safe_moves(position, position.turn) and bool(set(move) & set("ah18"))


THEMES = {
    "quiet moves": Theme(
        tactics.quiet_move, "Which move flips only inside discs?", (22, 30, 38, 46), tempo.is_quiet
    ),
    "tempo": Theme(
        tactics.tempo_gained,
        "Count each side's safe moves. Can you make a move on an edge that they cannot match?",
        (22, 28, 34, 42),
        _is_on_an_edge,
    ),
    "wedges": Theme(tactics.wedge, "Look for a gap in an edge.", (8, 15, 21, 34), edges.wedge),
    "unbalanced edges": Theme(
        tactics.unbalanced_attack,
        "Which corner could you offer, to win another?",
        (10, 17, 22, 36),
        edges.unbalanced_attack,
    ),
    "Stoner trap": Theme(
        tactics.stoner_trap,
        "Take a diagonal first. Then which edge could you attack?",
        (10, 19, 25, 40),
        edges.sets_a_stoner_trap,
    ),
    "diagonals": Theme(
        tactics.diagonal,
        "Whose discs are on the two long diagonals?",
        (7, 12, 16, 21),
        lambda position, move: edges.diagonal_taken(position, move) or edges.diagonal_cut(position, move),
    ),
    "swindles": Theme(tactics.swindle, "Could you get both squares of a pair?", (4, 7, 10, 13)),
    "counting": Theme(
        tactics.counting, "Add what you flip, and take off what is flipped back.", (2, 4, 5, 7)
    ),
}
