"""Endless tactics puzzles: first the stock, in a seeded order, and then new ones."""

import random
from dataclasses import dataclass
from functools import cache

from reversi_edu.coach.move_values import MoveValue
from reversi_edu.coach.puzzles import stock
from reversi_edu.coach.puzzles.choosing import BestMove
from reversi_edu.coach.puzzles.puzzle import Puzzle, PuzzleSet
from reversi_edu.coach.puzzles.themes import THEMES
from reversi_edu.engine import loading
from reversi_edu.rules.symmetry import mirrors
from reversi_edu.support.seeds import for_puzzle


@dataclass(frozen=True)
class Tactic(BestMove):
    """It has been searched already, more deeply than a learner would wait for."""

    values: tuple[MoveValue, ...] = ()  # the answer first

    def _best_and(self, move: str) -> tuple[MoveValue, MoveValue]:
        return self.values[0], next(each for each in self.values if each.move == move)


def tactic_from(theme: str, values: list[MoveValue]) -> Tactic:
    seen = THEMES[theme].tactic(values[0].play)
    assert seen is not None
    return Tactic(values[0].play.start, "", (THEMES[theme].hint,), seen.text, tuple(values))


def tactics_puzzles(theme: str, difficulty: str, seed: int) -> PuzzleSet:
    shelf = stock.shelf(theme, difficulty)
    shuffled = random.Random(for_puzzle(seed, theme, 0)).sample(shelf, len(shelf))

    @cache
    def puzzle_at(index: int) -> Puzzle:
        own_seed = for_puzzle(seed, theme, index)
        if index >= len(shelf) and loading.has_numba():
            from reversi_edu.coach.puzzles.mining import mined  # which is also run as a command

            values = next(mined(theme, difficulty, own_seed))
        else:
            values = stock.taken_down(
                shuffled[index % len(shelf)], random.Random(own_seed).choice(mirrors(8))
            )
        return tactic_from(theme, values)

    return PuzzleSet(f"Tactics: {theme}, {difficulty}", puzzle_at, None)
