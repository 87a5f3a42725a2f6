"""GGF and SGF, which differ only in how they give the start and the result."""

import re
from collections.abc import Iterator
from functools import partial

from reversi_edu.checks import brief
from reversi_edu.formats import setups
from reversi_edu.formats.decoding import plain
from reversi_edu.formats.details import black_margin, read_details, result_tags
from reversi_edu.formats.entries import Entry
from reversi_edu.formats.moves import CHESS, replay
from reversi_edu.formats.properties import Record, records, written_tags
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.squares import INDEX, PASS

_KEYS = {"PB": "black", "PW": "white", "DT": "date", "EV": "event", "RE": "result", "RR": "result"}
_SIDES = {"B": BLACK, "W": WHITE}
_GO = "this is a game of Go, not Othello"
_OTHER_GAMES = {"1": _GO, "go": _GO, "3": CHESS, "chess": CHESS}


def entries(text: str) -> Iterator[Entry[Game]]:
    return (Entry(partial(_game, record)) for record in records(text))


def _game(record: Record) -> Game:
    if record.damage:
        raise ValueError(record.damage)
    tags = dict(reversed(record.properties))  # the first of each
    _check_is_othello(tags)
    turns = [(_SIDES[key], _move(value)) for key, value in record.properties if key in _SIDES]
    start = setups.read_ggf_board(tags["BO"]) if "BO" in tags else setups.read_sgf_board(record.properties)
    game = replay(start, [move for _, move in turns], read_details(tags, _KEYS))
    _check_sides(game, turns)
    return game


def _check_is_othello(tags: dict[str, str]) -> None:
    # SGF takes a game without GM to be Go, but we believe that only if it is too large for Othello.
    is_large = tags.get("SZ", "").strip() in ("9", "13", "19") or re.fullmatch(
        "[i-s][b-r]", tags.get("B", "")
    )
    kind = plain(tags.get("GM", "go" if is_large else "othello"))
    if kind not in ("2", "othello", "reversi"):
        raise ValueError(_OTHER_GAMES.get(kind, f"this is another game, {brief(kind)}, not Othello"))
    if re.fullmatch(r"s?\d[kr\d]*a[kr\d]*", plain(tags.get("TY", ""))):
        raise ValueError("this is anti-Othello, which the side with fewer discs wins")


def _move(value: str) -> str:
    written = value.partition("/")[0]  # GGF adds an evaluation and a time
    if written in INDEX:
        return written
    written = plain(written)
    return PASS if written in ("", "pa", "ps", "--", "tt") else setups.square_named(written)


def _check_sides(game: Game, turns: list[tuple[Color, str]]) -> None:
    """A missing move can leave the rest legal, but for the wrong sides."""
    movers = (side for side, move in _turns(game) if move != PASS)
    for number, (side, move) in enumerate(turns, 1):
        if move != PASS and next(movers) is not side:
            raise ValueError(
                f"move {number} ({move}): the file gives it to {side}, but {side.opponent} moves"
            )


def _turns(game: Game) -> Iterator[tuple[Color, str]]:
    sides = game.start.turn, game.start.turn.opponent
    return ((sides[ply % 2], move) for ply, move in enumerate(game.moves))


def _written_moves(game: Game) -> list[str]:
    return [f"{side.name[0]}[{'PA' if move == PASS else move}]" for side, move in _turns(game)]


def _written_details(game: Game, notation: str, result: str) -> str:
    tags = {"EV": game.event, "DT": game.date, "PB": game.black, "PW": game.white}
    return written_tags(tags | result_tags(game, notation, result, ("RE", "RR")))


def written_ggf(game: Game) -> str:
    details = _written_details(game, r"([-+]\d+(\.\d+)?|\d+\.\d+)(:[rts])?", f"{black_margin(game):+.3f}")
    board = f"TY[{game.start.size}]BO[{setups.ggf_board(game.start)}]"
    return f"(;GM[Othello]{details}{board}{''.join(_written_moves(game))};)\n"


def written_sgf(game: Game) -> str:
    margin = black_margin(game)
    result = f"B+{margin}" if margin > 0 else f"W+{-margin}" if margin < 0 else "0"
    details = _written_details(game, r"[BW]\+[\w.]*|0|Draw", result)
    moves = "".join(f";{move}" for move in _written_moves(game))
    return f"(;FF[4]GM[2]CA[UTF-8]{details}\n{setups.sgf_board(game.start)}\n{moves})\n"
