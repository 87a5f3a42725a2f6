"""A review in the learner's store, so that it opens again with no search."""

from contextlib import suppress
from typing import Any

from reversi_edu import __version__
from reversi_edu.coach.move_values import MoveValue
from reversi_edu.coach.review.notes import Note, placed
from reversi_edu.engine.loading import has_numba
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position
from reversi_edu.saving.store import Store


def save_review(store: Store, game: Game, notes: list[Note], *, was_read: bool) -> None:
    """It may be unfinished. One that `was_read` is one in which the learner has pressed something."""
    lines = [[_stored(note.ideal), _stored(note.actual)] for note in notes]
    was_read = was_read or bool(store.records("reviews").get(_key(game), {}).get("was_read"))
    store.save("reviews", _key(game), {"engine": _engine(), "notes": lines, "was_read": was_read})


def saved_notes(store: Store, game: Game) -> list[Note]:
    """None, if they came from an engine that judges differently."""
    record = store.records("reviews").get(_key(game), {})
    with suppress(LookupError, TypeError, ValueError, AttributeError):  # there is none, or it is damaged
        if record["engine"] == _engine():
            return [
                Note(number, *(_restored(position, *stored) for stored in pair))
                for (number, position, _), pair in zip(placed(game), record["notes"], strict=False)
            ]
    return []


def _stored(each: MoveValue) -> list[object]:
    return [each.line, each.value, each.exact, each.depth, each.proved_result]


def _restored(position: Position, line: str, value: float, exact: bool, depth: int, result: Any) -> MoveValue:
    return MoveValue(Game(position, line.split()), value + 0, exact, depth + 0, result and result + 0)


def _key(game: Game) -> str:
    return f"{game.start.to_text()} {game.transcript}"


def _engine() -> str:
    return __version__ + ("" if has_numba() else " without Numba")
