"""The positions that checks ask about. They are the same on every run."""

import random
from functools import cache

from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS


@cache
def random_game(size: int, seed: int) -> Game:
    chance, game = random.Random(seed), Game(Position.start(size))
    while moves := game.position.legal_moves():
        game = game.play(
            moves[int(chance.random() * len(moves))]
        )  # only random() is the same in every Python
    return game


def sample(size: int, games: int, every: int = 1) -> list[Position]:
    """Positions from random games, the emptiest first. Every pass in those games is among them."""
    positions = [
        position
        for seed in range(games)
        for ply, position in enumerate(random_game(size, seed).positions[:-1], start=seed)
        if ply % every == 0 or position.legal_moves() == (PASS,)
    ]
    return sorted(dict.fromkeys(positions), key=lambda position: -position.empties)


def of_every_size() -> list[Position]:
    """Smallest first, so that the first to fail is the easiest to understand."""
    return [*sample(4, games=8), *sample(6, games=4, every=5), *sample(8, games=4, every=9)]
