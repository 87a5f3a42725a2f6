"""Reference positions that belong to others, read from beside the checkout."""

import re

import reversi_edu as rv
from tests.strategies import SHARED


def problems(name):
    """Each position of the file, with the published value of each move."""
    if not (SHARED / name).exists():
        raise SystemExit(f"this benchmark needs ../shared/{name}")
    return [
        (
            rv.Position.parse(line),
            {m.lower(): int(value) for m, value in re.findall(r"([A-H]\d):([+-]\d+)", line)},
        )
        for line in (SHARED / name).read_text().splitlines()
        if line.strip()
    ]


def norvigs_weights():
    quadrant = [[120, -20, 20, 5], [-20, -40, -5, -5], [20, -5, 15, 3], [5, -5, 3, 3]]
    return [row + row[::-1] for row in quadrant + quadrant[::-1]]
