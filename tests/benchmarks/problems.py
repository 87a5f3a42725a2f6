"""Reference positions that belong to others, read from beside the checkout."""

import os
import random
import re
from functools import cache
from pathlib import Path

import reversi_edu as rv
from tests.strategies import SHARED


def clone(variable, repository):
    if not os.environ.get(variable):
        raise SystemExit(f"this benchmark needs {variable} to name a clone of {repository}")
    return Path(os.environ[variable]).resolve()


def problems(name, folder=SHARED):
    """Each position of the file, with the published value of each move."""
    if not (folder / name).exists():
        raise SystemExit(f"this benchmark needs {folder / name}")
    return [
        (
            rv.Position.parse(line),
            {m.lower(): int(value) for m, value in re.findall(r"([A-H]\d):([+-]\d+)", line)},
        )
        for line in (folder / name).read_text().splitlines()
        if line.strip()
    ]


@cache
def tournament_games(year=2019):
    """From the French federation's WTHOR archive, shuffled. Tuning used only 2005 and 2012."""
    path = clone("WTHOR", "MartinMSPedersen/othello-games") / f"pgn/with_python_code/WTH_{year}.pgn"
    games = [game for game in rv.read_games(path) if game.is_over]
    random.Random(0).shuffle(games)
    return games


def at(empties, games):
    """Each game's position with so many empty squares, and the move that was played there."""
    return [
        (position, move)
        for game in games
        for position, move in zip(game.positions, game.moves, strict=False)
        if position.empties == empties and move != rv.PASS
    ]


def norvigs_weights():
    quadrant = [[120, -20, 20, 5], [-20, -40, -5, -5], [20, -5, 15, 3], [5, -5, 3, 3]]
    return [row + row[::-1] for row in quadrant + quadrant[::-1]]
