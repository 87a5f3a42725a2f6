"""A board as a static picture, in the colours of the live board."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import isqrt

from reversi_edu.pictures.svg import Picture, element, text

CELL = 36
MARGIN = 22  # the frame, which holds the coordinates
FRAME, FELT, GRID, LETTERING, LAST_MOVE = "#1c2b24", "#2b8455", "#1a5c3a", "#d5e3da", "#f0533f"
DISC_COLORS = {"X": ("#17191c", "#000000"), "O": ("#f6f5ef", "#b9b8ae")}  # the face and the rim


@dataclass(frozen=True)
class BoardDiagram:
    """What to draw. `cells` holds X, O or - for each square, in reading order."""

    cells: str
    caption: str = ""
    dots: Collection[str] = ()
    last_move: str | None = None

    @property
    def size(self) -> int:
        return isqrt(len(self.cells))

    def picture(self) -> Picture:
        side = 2 * MARGIN + self.size * CELL
        height = side + (10 if self.caption else 0)
        markup = [element("rect", width=side, height=height, rx=8, fill=FRAME), *self._felt(), *self._discs()]
        if self.caption:
            size = min(13, 1.85 * side / len(self.caption))
            markup.append(text(self.caption, side / 2, side - 7, round(size, 1), LETTERING))
        return Picture("".join(markup), side, height, f"Reversi board. {self.caption}".strip())

    def _squares(self) -> Iterator[tuple[str, str]]:
        for index, cell in enumerate(self.cells):
            row, column = divmod(index, self.size)
            yield f"{'abcdefgh'[column]}{row + 1}", cell

    def _felt(self) -> Iterator[str]:
        span = self.size * CELL
        yield element("rect", x=MARGIN, y=MARGIN, width=span, height=span, fill=FELT)
        offsets = range(MARGIN + CELL, MARGIN + span, CELL)
        path = "".join(f"M{at} {MARGIN}v{span}M{MARGIN} {at}h{span}" for at in offsets)
        yield element("path", d=path, stroke=GRID)
        for index in range(self.size):
            middle = MARGIN + CELL * index + CELL // 2
            yield text("abcdefgh"[index], middle, MARGIN // 2, 12, LETTERING)
            yield text(str(index + 1), MARGIN // 2, middle, 12, LETTERING)

    def _discs(self) -> Iterator[str]:
        for symbol, (face, rim) in DISC_COLORS.items():
            discs = [circle(square, 15) for square, cell in self._squares() if cell == symbol]
            yield element("g", *discs, fill=face, stroke=rim)
        dots = [circle(square, 4.5) for square, _ in self._squares() if square in self.dots]
        yield element("g", *dots, fill="#000", opacity=0.35)
        if self.last_move:
            yield circle(self.last_move, 3.5, fill=LAST_MOVE)


def centre(square: str) -> tuple[int, int]:
    column, row = "abcdefgh".index(square[0]), int(square[1]) - 1
    return MARGIN + CELL * column + CELL // 2, MARGIN + CELL * row + CELL // 2


def circle(square: str, radius: float, **attributes: object) -> str:
    x, y = centre(square)
    return element("circle", cx=x, cy=y, r=radius, **attributes)
