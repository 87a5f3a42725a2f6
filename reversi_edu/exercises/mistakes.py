"""The vocabulary of a check: a case to try, a known bug, and the mistake that ends the check."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from reversi_edu.checks import brief, name_of
from reversi_edu.rules.color import Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position


class Bug(NamedTuple):
    name: str
    advice: str


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments of one call, and the position that they are about."""

    arguments: tuple[Any, ...]
    position: Position | None = None
    setup: str = ""  # code that makes any argument other than the position
    is_search: bool = False  # then `rv.trace` can show the call

    def call(self, name: str) -> str:
        return f"{name}({', '.join(map(_written, self.arguments))})"

    def code(self, name: str) -> str:
        """What a student can paste into a cell. Nothing if the call, as quoted, is all there is."""
        lines = [f"position = rv.{self.position!r}" if self.position else "", self.setup]
        call = self.call("rv.trace").replace("(", f"({name}, ", 1) if self.is_search else self.call(name)
        return "\n".join(filter(None, [*lines, call])) if any(lines) else ""


def _written(argument: object) -> str:
    match argument:
        case Position():
            return "position"
        case np.ndarray():
            return "board" if argument.ndim == 2 else repr(argument.tolist())
        case [Game(), *_]:
            return "games"
        case Color():
            return f"rv.{argument!r}"
    return name_of(argument) if callable(argument) else brief(argument, 200)


@dataclass(eq=False)
class Mistake(Exception):
    """Raised to end a check. The `finding` says what happened, and the `bug` what may have caused it."""

    finding: str
    bug: Bug | None = None
    case: Case | None = None
    marks: Mapping[str, str] = field(default_factory=dict)  # squares to light, as for `rv.diagram`
    caption: str | None = None
    numbers: Mapping[str, int] | None = None  # written on squares


class Suspect(NamedTuple):
    """A known bug, and a function that has it."""

    bug: Bug
    model: Callable[..., Any]


class Reply(NamedTuple):
    case: Case
    answer: Any
    is_right: bool


def best_fit(
    suspects: Iterable[Suspect], replies: Sequence[Reply], same: Callable[[Any, Any], bool]
) -> Bug | None:
    """The bug whose model answers most like the student.

    It must give the first wrong answer, and differ on few cases: a chance likeness would mislead.
    """
    wrong = [reply for reply in replies if not reply.is_right]

    def agrees(suspect: Suspect, reply: Reply) -> bool:
        return same(suspect.model(*reply.case.arguments), reply.answer)

    best, fewest = None, len(wrong) // 4 + 1
    for suspect in suspects:
        if fewest and agrees(suspect, wrong[0]):
            differences = sum(not agrees(suspect, reply) for reply in replies)
            if differences < fewest:
                best, fewest = suspect.bug, differences
    return best
