"""A board in PGN's FEN tag, as Edax writes it: the last row first, p for Black and P for White."""

import re

from reversi_edu.checks import brief
from reversi_edu.formats.moves import CHESS
from reversi_edu.rules.color import BLACK
from reversi_edu.rules.position import Position, cells_of


def read_fen(text: str) -> Position:
    board, side, *_ = *text.split(), "", ""
    if "/" not in board:
        return Position.parse(text)  # some programs put a board line here
    if re.search("[kqrnKQRN]", board):
        raise ValueError(CHESS)
    if not re.fullmatch("[pP1-8/]+", board) or side.lower() not in ("b", "w"):
        raise ValueError(f"cannot read the FEN tag {brief(text)}")
    cells = re.sub(r"\d", lambda run: "-" * int(run[0]), board).replace("p", "X").replace("P", "O")
    return Position.parse("\n".join([*reversed(cells.split("/")), side]))


def fen_of(position: Position) -> str:
    cells, size = cells_of(position).replace("X", "p").replace("O", "P"), position.size
    rows = [cells[first : first + size] for first in range(0, len(cells), size)]
    board = re.sub("-+", lambda run: str(len(run[0])), "/".join(reversed(rows)))
    return f"{board} {'b' if position.turn is BLACK else 'w'} - - 0 1"
