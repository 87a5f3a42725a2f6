"""Train the learned evaluation: `python -m reversi_edu.engine.training OUT.npz`. It needs Numba.

With the defaults this makes the tables that the package ships, `evaluation/learned.npz`.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reversi_edu.engine.compiler import compiled
from reversi_edu.engine.kernels.self_play import learn_from_games
from reversi_edu.engine.workspace import INFINITY, MOST_PLIES, WORK
from reversi_edu.evaluation import patterns
from reversi_edu.evaluation.learned import TABLES_VERSION
from reversi_edu.rules.color import BLACK
from reversi_edu.rules.position import Position

GAMES = 15_000_000
BATCH = 10_000
# In the opening many groups share one entry, which multiplies its step: at 0.008 those tables diverge.
FIRST_RATE, LAST_RATE = 0.004, 0.0003
LONGEST_RANDOM_OPENING = 20  # moves; random play shows the tables positions that good play never reaches
LATER_RANDOM_SHARE = 0.04
STEP = np.dtype(
    [("own", "u8"), ("other", "u8"), ("best", "f8"), ("explored", "?"), ("is_solved", "?")], align=True
)


def train(games: int, seed: int) -> NDArray[np.int8]:
    """Tables that start at zero, after this many games."""
    chance = np.random.default_rng(seed)
    weights = np.zeros(patterns.STAGES * patterns.STAGE_LENGTH, dtype=np.float32)
    work = np.zeros(1, WORK)[0]
    work["size"], work["node_limit"], work["table_bits"] = 8, INFINITY, 10
    start = [np.uint64(discs) for discs in Position.start().bitboards(BLACK)]
    learn, twins, seen = compiled(learn_from_games), _twins(), np.zeros(MOST_PLIES, STEP)
    for played in range(0, games, BATCH):
        shape = min(BATCH, games - played), 60
        opening = chance.integers(1, LONGEST_RANDOM_OPENING + 1, (shape[0], 1))
        is_random = (np.arange(60) < opening) | (chance.random(shape) < LATER_RANDOM_SHARE)
        dice = np.where(is_random, chance.integers(0, 2**30, shape), -1)
        learn(
            work, *start, weights, twins, dice, seen, FIRST_RATE + (LAST_RATE - FIRST_RATE) * played / games
        )
        print(f"\r{played + shape[0]:,} of {games:,} games", end="", flush=True)
    print()
    tables: NDArray[np.int8] = np.clip(np.rint(weights * patterns.UNITS_PER_DISC), -127, 127).astype(np.int8)
    return tables.reshape(patterns.STAGES, -1)


def _twins() -> NDArray[np.uint32]:
    """For each place in the tables, the place of its mirror image, where a shape is its own mirror image."""
    twins = np.arange(patterns.STAGE_LENGTH, dtype=np.uint32)
    for group in {group.shape: group for group in patterns.GROUPS}.values():
        numbers = np.arange(3 ** len(group.squares))
        for image in patterns.mirror_images(group.squares):
            if image != group.squares and set(image) == set(group.squares):
                digits = (numbers // 3**place % 3 for place in range(len(image)))
                mirrored = sum(
                    digit * 3 ** group.squares.index(square)
                    for digit, square in zip(digits, image, strict=True)
                )
                twins[group.table_start + numbers] = group.table_start + mirrored
    return twins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, help="the file to write; it must not exist yet")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.out.exists() or not options.out.parent.is_dir():
        parser.error(f"{options.out} must be a new file in a folder that exists")
    tables = train(options.games, options.seed)
    with options.out.open("xb") as file:
        np.savez_compressed(
            file, version=TABLES_VERSION, tables=tables, games=options.games, seed=options.seed
        )


if __name__ == "__main__":
    main()
