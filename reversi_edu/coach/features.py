"""What a coach points at on the board, as square names."""

from collections.abc import Collection
from functools import cache
from itertools import groupby

from reversi_edu.evaluation.terms import CORNERS, EDGES, empty_regions, frontier
from reversi_edu.rules.bitboards import Bitboard, empty_squares, neighbourhood
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import INDEX, NAMES, PASS, names

Squares = tuple[str, ...]


def corners(position: Position) -> Squares:
    return names(CORNERS[position.size])


def placements(position: Position) -> Squares:
    """The legal moves that put a disc down."""
    return tuple(move for move in position.legal_moves() if move != PASS)


def corners_on_offer(position: Position) -> Squares:
    """The corners that the side to move can take now."""
    return tuple(corner for corner in corners(position) if corner in position.legal_moves())


def corners_opened(position: Position, move: str) -> Squares:
    """Those that the opponent can take after `move`, and could not before."""
    before = corners_on_offer(position.with_turn(position.turn.opponent))
    return tuple(corner for corner in corners_on_offer(position.play(move)) if corner not in before)


def x_squares(position: Position) -> Squares:
    """The squares diagonally next to a corner that is still empty."""
    return names(_round_empty_corners(position) & ~EDGES[position.size])


def c_squares(position: Position) -> Squares:
    """The edge squares next to a corner that is still empty."""
    return names(_round_empty_corners(position) & EDGES[position.size] & ~CORNERS[position.size])


def corner_beside(position: Position, square: str) -> str:
    return next(corner for corner in corners(position) if square in names(neighbourhood(1 << INDEX[corner])))


def frontier_discs(position: Position, side: Color) -> Squares:
    return names(frontier(*position.bitboards(side), position.size, side is position.turn))


def regions(position: Position) -> list[Squares]:
    """The groups of empty squares that touch one another, diagonals included."""
    return [names(region) for region in empty_regions(_empty(position))]


def region_of(position: Position, square: str) -> Squares:
    return next((region for region in regions(position) if square in region), ())


@cache
def rows_and_columns(size: int) -> list[Squares]:
    rows = [NAMES[8 * row : 8 * row + size] for row in range(size)]
    return [*rows, *zip(*rows, strict=True)]


def edges(size: int) -> list[Squares]:
    return [rows_and_columns(size)[line] for line in (0, size - 1, size, -1)]


def diagonals(size: int) -> list[Squares]:
    return [NAMES[0 : 9 * size : 9], NAMES[size - 1 : 8 * size - 7 : 7]]


def runs(line: Squares, among: Collection[str]) -> list[Squares]:
    """The unbroken stretches of `line` whose squares are all `among` these."""
    return [tuple(run) for is_among, run in groupby(line, among.__contains__) if is_among]


def span(squares: Squares) -> str:
    """A straight run of squares by its ends: "c1–f1"."""
    return "–".join(sorted([squares[0], squares[-1]]))


def listed(squares: Squares | list[str], last_word: str = "and") -> str:
    """Names as a sentence gives them: "a1, b2 and c3"."""
    return f" {last_word} ".join(filter(None, [", ".join(squares[:-1]), *squares[-1:]]))


def _empty(position: Position) -> Bitboard:
    return empty_squares(*position.bitboards(position.turn), position.size)


def _round_empty_corners(position: Position) -> Bitboard:
    return neighbourhood(CORNERS[position.size] & _empty(position)) & empty_squares(0, 0, position.size)
