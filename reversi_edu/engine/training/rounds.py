"""Training in rounds. In each, the engine plays itself while the weights are fitted to earlier games.

It is told nothing but the rules. Solved positions teach it the end of the game; searches that reach
those teach it the moves before; and so knowledge spreads back to the opening.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from reversi_edu.engine.compiling.compiler import compiled
from reversi_edu.engine.training import fitting
from reversi_edu.engine.training.options import CORES
from reversi_edu.engine.training.self_play import EXAMPLE, planned_games, play_games
from reversi_edu.engine.workspace import CERTAIN, INFINITY, LEARNED, SCALE, TABLE, allocated, new_work
from reversi_edu.rules.color import BLACK
from reversi_edu.rules.position import Position
from reversi_edu.support import files

ROUNDS = 100
BATCH = 500  # games that one core plays at a time
QUICK_ROUNDS = 72  # while the weights are poor, deep searches would be wasted
QUICK, DEEP = (3, 12), (5, 14)  # the depth of search, and the empty squares from which to solve
REMEMBERED_SHARE = 0.4  # older rounds than this were played with worse weights
REPEATS = 12  # how often an example is fitted, on average
FIRST_RATE = 0.04

_play_games = compiled(play_games)


def train(games: int, seed: int, folder: Path, on_round: Callable[[int], None] = lambda done: None) -> Any:
    """The weights after this many games. `folder` keeps each finished round, so that a run can resume."""
    done = max((int(path.stem.removeprefix("learner-")) for path in folder.glob("learner-*.npy")), default=0)
    learner = fitting.new_learner(np.random.default_rng([seed]))
    if done:
        learner[:] = np.load(folder / f"learner-{done}.npy")
    with ThreadPoolExecutor(CORES) as pool:
        for number in range(done, ROUNDS + 1):
            weights, count = fitting.rounded(learner), -(-games // ROUNDS) if number < ROUNDS else 0
            fitted = pool.submit(_fit, learner, folder, number, np.random.default_rng([seed, number]))
            effort = QUICK if number < QUICK_ROUNDS else DEEP
            batches = [
                pool.submit(_play, weights, min(BATCH, count - first), effort, [seed, number, 1 + first])
                for first in range(0, count, BATCH)
            ]
            if batches:
                _save(folder / f"games-{number}.npy", np.concatenate([batch.result() for batch in batches]))
            fitted.result()
            _save(folder / f"learner-{number + 1}.npy", learner)
            (folder / f"learner-{number}.npy").unlink(missing_ok=True)
            on_round(number + 1)
    return fitting.rounded(learner)


def _play(weights: Any, games: int, effort: tuple[int, int], seed: list[int]) -> NDArray[np.void]:
    table = allocated(TABLE)
    work = new_work(weights, table)[0]
    work["size"], work["node_limit"], work["table_bits"], work["oldest"] = 8, INFINITY, 13, 1
    work["evaluation"], work["reply_cost"], work["caution"] = LEARNED, SCALE // 2, CERTAIN
    start = [np.uint64(discs) for discs in Position.start().bitboards(BLACK)]
    plans, examples = planned_games(np.random.default_rng(seed), games), np.zeros(games * 120, EXAMPLE)
    return examples[: _play_from_python(work, *start, plans, *effort, examples)].copy()


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _play_from_python(*arguments: Any) -> Any:
    return _play_games(*arguments)


def _fit(learner: NDArray[np.void], folder: Path, number: int, chance: np.random.Generator) -> None:
    """Fit to a random mix of the latest rounds before this one, more gently as the rounds go by."""
    latest = range(int(number * (1 - REMEMBERED_SHARE)), number)
    rounds = [np.load(folder / f"games-{each}.npy", mmap_mode="r") for each in latest]
    rate = np.float32(FIRST_RATE * (1 - number / (ROUNDS + 1)))
    for repeat in range(REPEATS if rounds else 0):
        mix = np.concatenate(
            [each[chance.integers(0, len(each), len(each) // len(rounds))] for each in rounds]
        )
        mix = mix[chance.permutation(len(mix))]
        if repeat == 0:
            fitting.set_row_rates(learner[0], mix)
        if repeat < 2:  # the tables have less to learn
            fitting.fit_patterns(learner[0], mix, rate)
        fitting.fit_network(learner[0], mix, rate)


def _save(path: Path, array: NDArray[np.void]) -> None:
    content = BytesIO()
    np.save(content, array)
    files.replace(path, [content.getvalue()])
