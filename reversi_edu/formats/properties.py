"""The syntax that GGF and SGF share: a game is (;KEY[value]KEY[value]…), and brackets hold variations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from reversi_edu.checks import brief
from reversi_edu.formats.details import escaped
from reversi_edu.formats.entries import CUT_SHORT
from reversi_edu.formats.limits import check_nesting

_HEAD = r"\(\s*;\s*(?:GM|FF|CA|AP|SZ|PB|PW|PC|EV|DT|BO)\s*\["  # these begin a game, not a variation
SIGN = re.compile(rf"{_HEAD}|^[\d \t]*\(\s*;", re.MULTILINE | re.IGNORECASE)

_GAME_START = re.compile(r"\(\s*;")
_STRAY_GAME = re.compile(r"\b(?:[BW]|GM|BO)\[|\($|(?:[a-h][1-8]){3}", re.IGNORECASE)
_TOKEN = re.compile(
    r"""[\s;]*+ (?:
          (?P<key>[A-Za-z]*+) \s*+ \[ (?P<value> (?: [^\]\\]++ | \\. )*+ ) \]  # no key means one more value
        | (?P<bracket>[()])
    )""",
    re.VERBOSE | re.DOTALL,
)


@dataclass
class Record:
    """The properties along a game's main line, in order."""

    properties: list[tuple[str, str]] = field(default_factory=list)
    damage: str = ""


def records(text: str) -> Iterator[Record]:
    # Cutting at each game's head first keeps a game that breaks off from swallowing the next.
    for piece in re.split(f"(?i)(?={_HEAD})", text):
        at = 0
        while True:
            start = _GAME_START.search(piece, at)
            between = piece[at : start.start() if start else None].strip()
            if _STRAY_GAME.search(between):
                yield Record(damage=f"{brief(between, 30)} is not inside (; and ), so {CUT_SHORT} or damaged")
            if start is None:
                break
            record, at = _record(piece, start.end())
            yield record


def _record(text: str, at: int) -> tuple[Record, int]:
    """The game whose first bracket opened just before `at`, and where it ends."""
    record, depth, key, on_main_line = Record(), 1, "", True
    while token := _TOKEN.match(text, at):
        at = token.end()
        if token["bracket"] == "(":
            depth += 1
            check_nesting(depth)
        elif token["bracket"]:
            depth, on_main_line = depth - 1, False  # the main line takes the first branch at each fork
            if depth == 0:
                return record, at
        elif on_main_line:
            key = token["key"].upper() or key
            record.properties.append((key, token["value"]))
    return Record(damage=_damage(text[at:], record)), len(text)


def _damage(rest: str, record: Record) -> str:
    moves = sum(key in ("B", "W") for key, _ in record.properties)
    where = f"after move {moves}" if moves else "before the first move"
    if ")" not in rest:
        return f"{CUT_SHORT} {where}: the closing ) is missing"
    lost = ", nor anything up to the next (;GM[" if _GAME_START.search(rest) else ""
    return f"cannot read {brief(rest.strip(), limit=20)} {where}{lost}"


def written_tags(tags: dict[str, str]) -> str:
    return "".join(f"{key}[{escaped(value, '[]')}]" for key, value in tags.items() if value)
