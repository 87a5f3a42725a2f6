"""Boards as text: the printed grid, and a reader for it and for boards that people type."""

import re
import unicodedata
from math import isqrt

from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.squares import COLUMN_LETTERS, SIZES
from reversi_edu.support.arguments import brief

MAX_CHARACTERS = 10_000

SYMBOL = {BLACK: "X", WHITE: "O", None: "-"}
_CELLS = dict.fromkeys("x*b●", "X") | dict.fromkeys("ow○", "O") | dict.fromkeys("-._·", "-")
_SIDES = {"X": BLACK, "O": WHITE, "black": BLACK, "white": WHITE}

_COLUMN_HEADER = re.compile(r"abcd(ef(gh)?)?")
_RULED_LINE = re.compile(r"\+[-+]+\+")
_NUMBERED_ROW = re.compile(r"^[ |]*([1-8])([^\d\n]{4,}?)\1(?!\d).*", re.M)
_PRINTED_EXTRAS = re.compile(r"black \(x\) \d+, white \(o\) \d+\.|game over:[^.\n]*\.|^\s*moves:.*", re.M)
_SIDE_IN_WORDS = re.compile(
    r"""(?<!\w) (black|white|[xo*]) (?:[ ]\(.\))?
        (?:[ ]to[ ](?:move|play) | [ ]would[ ]be[ ]next | 's[ ](?:turn|move)) \b (?:[ ]\(.\))? [.:]?
      | \b (?:to[ ]move|to[ ]play|turn) :? [ ]* (black|white|x|o) \b \.?""",
    re.VERBOSE,
)
_ANY_SIDE = re.compile(rf"{_SIDE_IN_WORDS.pattern} | \b (black|white) \b", re.VERBOSE)


def grid(cells: str) -> str:
    """`cells` in rows, with the coordinates round them."""
    size = isqrt(len(cells))
    rows = (f"{row + 1} {' '.join(cells[row * size : (row + 1) * size])}" for row in range(size))
    return "\n".join(["  " + " ".join(COLUMN_LETTERS[:size]), *rows])


def read_board(text: object) -> tuple[str, Color]:
    """The cells (X, O or - for each square) and the side to move that `text` describes."""
    text = _without_panels(_PRINTED_EXTRAS.sub("", plain_text(text, "board")))
    text = re.sub(r"[;%#].*", "", text)  # comments, and the scores after a problem's board
    if re.match(r"\s*(1\.\s*)?([a-h][1-8][\s,]*){2}", text):
        raise ValueError("this is a list of moves, not a board; read it with rv.Game.parse")
    sides = [_side("".join(groups)) for groups in _ANY_SIDE.findall(text)]
    lines = _cell_lines(_ANY_SIDE.sub("", text))
    if not lines:
        raise ValueError("the board text holds no cells; write X for Black, O for White and - for empty")
    if not sides:
        sides = [_take_side_symbol(lines)]
    if len(set(sides)) > 1:
        raise ValueError("the board text names both Black and White; name only the side to move")
    rows = ["".join(line) for line in lines if line]
    _check_shape(rows)
    cells = "".join(_cell(symbol, number, len(rows)) for number, row in enumerate(rows, 1) for symbol in row)
    if sides[0] is None:
        raise ValueError(
            "the board text does not say who moves; end it with a space and X (Black) or O (White)"
        )
    return cells, sides[0]


def plain_text(text: object, kind: str) -> str:
    """`text` in lower case, with full-width letters, odd spaces and line ends made plain."""
    if not isinstance(text, str):
        raise ValueError(f"a {kind} must be text, not {brief(text)}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"a {kind} may have {MAX_CHARACTERS:,} characters; this one has {len(text):,}")
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\u200b", "")
    return "\n".join(text.lower().splitlines())


def _without_panels(text: str) -> str:
    """Programs number each row at both ends. Of all that they print around that, only the side matters."""
    rows = [re.sub(r"[\s|]", "", cells) for _, cells in _NUMBERED_ROW.findall(text)]
    if len(rows) not in SIZES or len(rows[0]) != len(rows):
        return text
    sides = [found[0] for found in _SIDE_IN_WORDS.finditer(re.sub("[%#].*", "", text))]
    return "\n".join(rows + sides) if sides else text


def _side(word: str) -> Color | None:
    return _SIDES.get(_CELLS.get(word, word))


def _cell_lines(text: str) -> list[list[str]]:
    """The words of each line that holds cells, without coordinates or frames."""
    lines = []
    for line in text.splitlines():
        words = re.sub(r"^[\s|]*(?:(?:bo)?\[)?[1-8]|[1-8][\s|]*$|[|,]|\]\s*$", " ", line).split()
        joined = "".join(words)
        if words and not _COLUMN_HEADER.fullmatch(joined) and not _RULED_LINE.fullmatch(joined):
            lines.append(words)
    return lines


def _take_side_symbol(lines: list[list[str]]) -> Color | None:
    """Remove the symbol before or after the cells, if there is one, and return its side."""
    if len(lines) > 1 and lines[0] in (["x"], ["o"]):
        return _side(lines.pop(0)[0])
    last_line = lines[-1]
    symbols = sum(len(word) for line in lines for word in line)
    one_too_many = symbols - 1 in [size * size for size in SIZES]
    stands_apart = len(last_line[-1]) == 1 and (len(last_line) == 1 or len(last_line[-2]) > 1)
    if not (one_too_many or stands_apart):
        return None
    symbol = last_line[-1][-1]
    if _side(symbol) is None and stands_apart:
        raise ValueError(f"the side to move is X (Black) or O (White), not {symbol!r}")
    if _side(symbol) is not None:
        last_line[-1] = last_line[-1][:-1]
        last_line[:] = filter(None, last_line)
    return _side(symbol)


def _check_shape(rows: list[str]) -> None:
    if len(rows) <= 1:
        cells = len("".join(rows))
        if cells not in [size * size for size in SIZES]:
            raise ValueError(f"a board has 16, 36 or 64 cells, then the side to move; this text has {cells}")
        return
    if len(rows) not in SIZES:
        raise ValueError(f"a board has 4, 6 or 8 rows; this text has {len(rows)}")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows):
            raise ValueError(f"row {number} has {len(row)} cells; with {len(rows)} rows it needs {len(rows)}")


def _cell(symbol: str, row_number: int, rows: int) -> str:
    if symbol not in _CELLS:
        where = f" in row {row_number}" if rows > 1 else ""
        raise ValueError(f"{symbol!r}{where} is not a cell; write X for Black, O for White and - for empty")
    return _CELLS[symbol]
