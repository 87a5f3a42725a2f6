"""Where players get their randomness."""

import random
from collections.abc import Sequence
from typing import TypeVar

from reversi_edu.checks import whole_number

Item = TypeVar("Item")


def settled(seed: int | None) -> int:
    """The seed, or a fresh one in place of None."""
    return random.SystemRandom().randrange(2**32) if seed is None else whole_number("seed", seed, 0)


class Chance:
    """With a seed, a stream of its own. Otherwise Python's shared one, which a match seeds for each game."""

    def __init__(self, seed: int | None) -> None:
        self.seed = None if seed is None else whole_number("seed", seed, 0)
        self._own = None if seed is None else random.Random(self.seed)

    def pick(self, items: Sequence[Item]) -> Item:
        return (self._own or random).choice(items)

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return (self._own or random).sample(items, len(items))

    def happens(self, probability: float) -> bool:
        return (self._own or random).random() < probability

    def argument(self) -> list[str]:
        """For a repr."""
        return [] if self.seed is None else [f"seed={self.seed}"]
