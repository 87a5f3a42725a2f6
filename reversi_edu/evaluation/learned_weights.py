"""The learned evaluation's numbers, and the file that holds them."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from reversi_edu.evaluation.network import COUNTS, JUDGEMENTS, ROW_COUNT, SIGNS
from reversi_edu.evaluation.patterns import STAGE_LENGTH, STAGES

WEIGHTS_FILE = Path(__file__).with_name("learned.npz")
VERSION = 2  # version 1 has the tables alone
PERIODS = 2 * STAGES

# Each array's type and shape.
NETWORK = {
    "rows": ("i1", (ROW_COUNT, SIGNS)),
    "disc_rows": ("i2", (COUNTS, SIGNS)),
    "my_move_rows": ("i2", (COUNTS, SIGNS)),
    "their_move_rows": ("i2", (COUNTS, SIGNS)),
    "mixing": ("i2", (PERIODS, JUDGEMENTS, SIGNS)),
    "thresholds": ("i4", (PERIODS, JUDGEMENTS)),
    "verdict": ("i4", (PERIODS, JUDGEMENTS)),
    "offsets": ("i4", (COUNTS,)),
}
ARRAYS = NETWORK | {"tables": ("i1", (STAGES, STAGE_LENGTH))}


def read_weights(path: Path) -> Any:
    """An object with each of the file's ARRAYS, and `has_network`."""
    with np.load(path, allow_pickle=False) as stored:
        version = int(stored["version"])
        if version not in (1, VERSION):
            raise ValueError(
                f"{path.name} has version {version}, but this release reads only 1 and {VERSION}"
            )
        names = ARRAYS if version == VERSION else ["tables"]
        return SimpleNamespace(has_network=version == VERSION, **{name: stored[name] for name in names})


@cache
def shipped_weights() -> Any:
    return read_weights(WEIGHTS_FILE)
