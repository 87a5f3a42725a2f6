"""The tactics puzzles that ship, each with a line for every move, so that they need no search.

`stock.txt` has a heading, and then a paragraph for each puzzle: its theme and difficulty, its board, and for
each move its value, its depth (0 if it is proved) and its line.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from reversi_edu.coach.move_values import MoveValue
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position
from reversi_edu.rules.symmetry import Mirror, mirrored

HEADING = "reversi_edu tactics, version 1"


def as_text(shelves: Mapping[tuple[str, str], list[list[MoveValue]]]) -> str:
    paragraphs = [
        [", ".join(kind), values[0].play.start.to_text(), *map(_row, values)]
        for kind, shelf in shelves.items()
        for values in shelf
    ]
    return "\n\n".join([HEADING, *map("\n".join, paragraphs)]) + "\n"


def _row(each: MoveValue) -> str:
    return f"{each.value:g} {0 if each.exact else each.depth} {each.play.transcript}"


@cache
def shelf(theme: str, difficulty: str) -> list[str]:
    paragraphs = Path(__file__).with_name("stock.txt").read_text("utf-8").split("\n\n")
    return [each for each in paragraphs if each.startswith(f"{theme}, {difficulty}\n")]


def taken_down(paragraph: str, mirror: Mirror) -> list[MoveValue]:
    """A puzzle's moves, the answer first, as they are seen in a mirror."""
    _, board, *rows = paragraph.splitlines()
    values = [move_value(Position.parse(board), row) for row in rows]
    seen = mirrored(values[0].play.start, mirror)
    return [replace(each, play=Game(seen, [mirror[move] for move in each.play.moves])) for each in values]


def move_value(position: Position, row: str) -> MoveValue:
    value, depth, line = row.split()
    return MoveValue(Game.parse(line, start=position), int(value), depth == "0", int(depth))
