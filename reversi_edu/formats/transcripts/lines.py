"""Sorting the lines of a transcript file into moves, details, headings and titles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote_plus

from reversi_edu.formats import boards
from reversi_edu.formats.shared.game_details import LABELS, label_of, read_details_line
from reversi_edu.formats.shared.spotting import UNREADABLE, holds_moves, looks_like_moves, readable_moves
from reversi_edu.rules.transcript import moves_and_score

# "Label: value", "label = value", or "BLACK name"; but not the colon of a link, nor an arrow.
_LABELLED = re.compile(r"[#\s]*+(?:([^:：=#]{1,40})[:：=](?!//|[=>])|(BLACK|WHITE)\s)(.*)")
_IDEOGRAPHS = re.compile(r"\A[\u3000-\u9fff]+\s*(?=[a-hA-H][1-8])")  # a label that needs no colon
_MOVES_LABEL = re.compile(r"(game|moves|transcript|棋譜)[_\d]*")
_REMARK_LABELS = ("notes", "note", "comment", "memo", "opening")
# "Game 2", or the bracket that opens a list of moves.
_HEADING = re.compile(r"[#\s]*(game\s*$|(game|round)\s*\d+\b)|\s*\[+\s*($|['\"a-h])", re.IGNORECASE)
_FIRST_MOVE = re.compile(r"(c4|d3|e6|f5)($|\W|[a-h][1-8])", re.IGNORECASE)
_LINK = re.compile(r"https?://\S+")
_BETWEEN_LISTED_GAMES = re.compile(r"""(?<=[\])]),(?=\s*[\[(])|(?<=[a-h]\d[a-h]\d['"]),(?=\s*['"])""", re.I)
_RULE = re.compile(r"[-=_*–—]{3,}")


@dataclass
class Line:
    """A line of moves, or one that stands where moves should."""

    number: int
    text: str = ""
    moves: list[str] = field(default_factory=list)
    details: dict[str, str] = field(default_factory=dict)  # by their labels
    board: str = ""  # the whole line, if it gives the board that its moves start from
    is_headed: bool = False  # it begins a game, as after a heading such as "Game 2"
    is_set_apart: bool = False  # it comes first, or after a gap, or is numbered 1
    is_last: bool = False  # it ends a game, as before a score


class Detail(NamedTuple):
    """A line such as "Black: Ada"."""

    number: int
    label: str
    value: str
    is_comment: bool = False
    is_headed: bool = False
    is_set_apart: bool = False


def sorted_lines(lines: list[str]) -> Iterator[Line | Detail]:
    is_headed, after_gap, after_detail = False, True, False
    for number, written in enumerate(lines, 1):
        is_headed = is_headed or bool(_HEADING.match(written))
        detail = detail_in(written, after_detail)
        after_detail = bool(detail)
        if detail:
            yield Detail(number, *detail, is_comment(written), is_headed, after_gap)
            after_gap = True
        elif _is_score(written):
            yield Detail(number, "result", written)
        elif found := _moves_on(written, number, may_be_title=after_gap or is_headed):
            found[0].is_headed |= is_headed
            found[0].is_set_apart |= after_gap
            yield from found
            is_headed = after_gap = False
        elif not is_comment(written):
            after_gap = True


def detail_in(written: str, after_detail: bool = False) -> tuple[str, str] | None:
    """The label and the value, unless the value is moves. Among other details, even c4d3 is a name."""
    if not (found := _LABELLED.match(written)) or looks_like_moves(found[1] or ""):
        return None
    label, value = label_of(found[1] or found[2]), found[3]
    if is_comment(written):
        return (label, value) if label in LABELS else None
    if label in _REMARK_LABELS or (label in LABELS and (after_detail or not holds_moves(value))):
        return label, value
    is_moves = (
        holds_moves(unquote_plus(value))
        or _MOVES_LABEL.fullmatch(label)
        or re.fullmatch(r"[a-z]?[\d_]*", label)
    )
    return None if is_moves or boards.is_board_line(written) else (label, value)


def is_comment(written: str) -> bool:
    return re.match(r"\s*(#|%(?!\d))", written) is not None


def _is_score(written: str) -> bool:
    before, score = moves_and_score(written)
    return bool(score) and not before.strip()


def _moves_on(written: str, number: int, may_be_title: bool) -> list[Line]:
    if is_comment(written):
        return []
    if boards.is_board_line(written):
        text, score = moves_and_score(boards.moves_after_board(written))
        details = {"result": score} if score else {}
        return [Line(number, text, readable_moves(text), details, board=written, is_headed=True)]
    text, _, comment = _without_link(written).partition("#")
    text, score = moves_and_score(_without_label(text.strip()))
    details = read_details_line(comment) | ({"result": score} if score else {})
    pieces = _BETWEEN_LISTED_GAMES.split(text) if "," in text else [text]
    lines = [Line(number, piece, readable_moves(piece), is_headed=len(pieces) > 1) for piece in pieces]
    if not lines[0].moves or _RULE.fullmatch(text) or (may_be_title and _is_title(text, lines[0].moves)):
        return []
    lines[0].is_set_apart = text.startswith("1.")
    lines[-1].details, lines[-1].is_last = details, bool(details) or comment.strip().lower() == "game"
    return lines


def _without_link(written: str) -> str:
    """A line that has a link to a game stands for the moves in the link."""
    if not (link := _LINK.search(written)) or holds_moves(written[: link.start()]):
        return written
    parts = map(unquote_plus, re.split("[/?&#=]", link[0])[3:])
    ranked = ((bool(_FIRST_MOVE.match(part)), len(readable_moves(part)), part) for part in parts)
    opens_well, _, best = max(ranked, default=(False, 0, ""))
    return best if opens_well or holds_moves(best) else ""


def _without_label(text: str) -> str:
    if found := _LABELLED.match(text):
        return text if looks_like_moves(found[1] or "") else found[3]
    return _IDEOGRAPHS.sub("", text)


def _is_title(text: str, moves: list[str]) -> bool:
    """Words, as opposed to moves with a slip in them, or a board with one."""
    is_words = moves[-1:] == [UNREADABLE] and (len(text) > 3 or not text.isascii())
    return is_words and not looks_like_moves(text) and not boards.has_cells(text)
