"""`results.jsonl`: the settings, then each game as it finishes, so that a killed tournament can go on."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from reversi_edu import files
from reversi_edu.arena.referee import Effort, Fixture, Record
from reversi_edu.classroom.games import Incident, Played

FORMAT, VERSION = "reversi-edu tournament", 1
MOST_LINE_BYTES = 1_000_000


class Journal:
    def __init__(self, path: Path, settings: dict[str, Any], submissions: dict[str, str]) -> None:
        """Start one, or take up the one that is there if it is of the same tournament."""
        self.path = path
        header = {"format": FORMAT, "version": VERSION, "settings": settings, "submissions": submissions}
        if not path.exists():
            files.replace(path, [_line(header)])
        with path.open("r+b") as file:
            self._check(file.readline(MOST_LINE_BYTES), header)
            whole = file.tell()
            while (line := file.readline(MOST_LINE_BYTES)).endswith(b"\n"):
                whole = file.tell()
            if line and not file.read(1):
                file.truncate(whole)  # a kill came in the middle of writing this game

    def add(self, played: Played) -> None:
        record, sides = played.record, {}
        for side, color in enumerate(("black", "white")):
            effort = record.efforts[side]
            figures = {
                "discs": record.discs[side],
                "moves": effort.moves,
                "seconds": round(effort.seconds, 6),
            }
            sides[color] = {"player": record.fixture[side], **figures, **played.incidents[side]._asdict()}
        with self.path.open("ab") as file:
            file.write(_line({"number": record.fixture.number, "transcript": record.transcript, **sides}))
            file.flush()
            os.fsync(file.fileno())

    def __iter__(self) -> Iterator[Played]:
        with self.path.open("rb") as file:
            file.readline()
            for number, line in enumerate(file, 2):
                try:
                    yield _played(json.loads(line))
                except (ValueError, LookupError, TypeError):
                    raise ValueError(
                        f"line {number} of {self.path} is damaged; delete it to replay that game"
                    ) from None

    def _check(self, line: bytes, ours: dict[str, Any]) -> None:
        try:
            theirs = json.loads(line)
            if theirs["format"] != FORMAT:
                raise LookupError
            version = theirs["version"]
        except (ValueError, LookupError, TypeError):
            raise ValueError(f"{self.path} is not a tournament's results; choose another --out") from None
        if version != VERSION:
            raise ValueError(
                f"{self.path} has format version {version}; this reversi-edu reads version {VERSION}"
            )
        was, now = theirs["submissions"], ours["submissions"]
        changes = [
            f"{name} was {'added' if name not in was else 'removed' if name not in now else 'changed'}"
            for name in sorted(was | now)
            if was.get(name) != now.get(name)
        ]
        changes += [
            f"--{name.replace('_', '-')} was {theirs['settings'].get(name)} and is now {value}"
            for name, value in ours["settings"].items()
            if theirs["settings"].get(name) != value
        ]
        if changes:
            raise ValueError(
                f"{self.path.parent} holds another tournament: {'; '.join(changes[:10])}. "
                "Put that back to go on with it, or choose another --out"
            )


def _line(content: dict[str, Any]) -> bytes:
    return json.dumps(content).encode() + b"\n"


def _played(game: dict[str, Any]) -> Played:
    black, white = game["black"], game["white"]
    incidents = [Incident(*(side[name] for name in Incident._fields)) for side in (black, white)]
    record = Record(
        Fixture(black["player"], white["player"], game["number"]),
        game["transcript"],
        (black["discs"], white["discs"]),
        (Effort(black["moves"], black["seconds"]), Effort(white["moves"], white["seconds"])),
        (bool(black["reason"]), bool(white["reason"])),
    )
    return Played(record, (incidents[0], incidents[1]))
