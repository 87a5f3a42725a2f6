"""The starting board, as GGF and SGF give it."""

import re
from functools import lru_cache

from reversi_edu.checks import brief
from reversi_edu.formats.decoding import plain
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.position import Position, cells_of
from reversi_edu.rules.squares import COLUMN_LETTERS, NAMES, SIZES, index_of, indexes

_ROW_LETTERS = {letter: str(row) for row, letter in enumerate(COLUMN_LETTERS, 1)}
_SET_UP = ("AB", "AW", "AE")  # add Black, add White, make empty


def square_named(written: str) -> str:
    """SGF may spell f5 as fe."""
    return written[0] + _ROW_LETTERS.get(written[1], written[1]) if len(written) == 2 else written


@lru_cache(maxsize=16)  # nearly every game of an archive has the same one
def read_ggf_board(value: str) -> Position:
    """From the size, the cells and the side to move, as in "4 ---- -O*- -*O- ---- *"."""
    written = plain(value)
    symbols = "".join(written.lstrip("0123456789").split())
    size = _size(re.split(r"\D", written, maxsplit=1)[0])
    if len(symbols) != size**2 + 1:
        raise ValueError(f"BO needs {size**2} cells and the side to move, but has {len(symbols)} symbols")
    return Position.parse(f"{symbols[:-1]} {symbols[-1]}")


def ggf_board(position: Position) -> str:
    rows = re.findall("." * position.size, cells_of(position).replace("X", "*"))
    return f"{position.size} {' '.join(rows)} {'*' if position.turn is BLACK else 'O'}"


def read_sgf_board(properties: list[tuple[str, str]]) -> Position:
    """The usual start, with the discs that the file adds or removes."""
    first_move = next((n for n, (key, _) in enumerate(properties) if key in ("B", "W")), len(properties))
    if any(key in _SET_UP for key, _ in properties[first_move:]):
        raise ValueError("discs are added or removed in the middle of the game")
    tags = dict(properties[:first_move])
    size = _size(plain(tags.get("SZ", "8")))
    black, white = Position.start(size).bitboards(BLACK)
    changes = [(key, _squares(value, size)) for key, value in properties[:first_move] if key in _SET_UP]
    for key, squares in changes:
        black = black | squares if key == "AB" else black & ~squares
        white = white | squares if key == "AW" else white & ~squares
    first_mover = properties[first_move][0] if changes and first_move < len(properties) else "B"
    side = plain(tags.get("PL", first_mover))
    if side not in ("b", "w"):
        raise ValueError(f"PL gives the side to move as B or W, not {brief(side)}")
    return Position(black, white, BLACK, size).with_turn(BLACK if side == "b" else WHITE)


def sgf_board(position: Position) -> str:
    usual = Position.start(position.size)
    squares = [NAMES[index] for index in indexes(position.size)]
    changes = {
        "AB": [square for square in squares if position.at(square) is BLACK],
        "AW": [square for square in squares if position.at(square) is WHITE],
        "AE": [square for square in squares if usual.at(square) and not position.at(square)],
    }
    discs = "".join(f"{key}[{']['.join(squares)}]" for key, squares in changes.items() if squares)
    return f"SZ[{position.size}]{discs}PL[{position.turn.name[0]}]"


def _squares(value: str, size: int) -> int:
    """The bitboard of one square, or of a rectangle such as aa:cc."""
    corners = [divmod(index_of(square_named(corner), size), 8) for corner in plain(value).split(":", 1)]
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return sum(1 << 8 * row + column for row in rows for column in columns)


def _size(written: str) -> int:
    for size in SIZES:
        if written in (f"{size}", f"{size}:{size}"):
            return size
    raise ValueError(f"the board's size is {brief(written)}; only 4, 6 and 8 can be played")
