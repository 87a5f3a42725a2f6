"""Stopping a student's endless loop by counting its steps, which needs no clock, thread or signal."""

import random
import sys
import traceback
from functools import cache
from math import inf
from pathlib import Path
from types import FrameType
from typing import Any

from reversi_edu.rules.position import Position

PACKAGE_FOLDER = str(Path(__file__).parents[1])
_NOT_WATCHED = (PACKAGE_FOLDER, str(Path(random.__file__).parent), "<frozen ")
_PLAY = Position.play.__code__
LAP = 2_000  # steps: enough to go once round most loops


class Stopped(BaseException):
    """Ends a student's function, and says why. `except Exception` lets it through."""


@cache
def is_watched(file_name: str) -> bool:
    """Whether a file holds a student's code or the textbook's, rather than a library's."""
    if file_name.startswith(PACKAGE_FOLDER) and file_name.endswith("textbook.py"):
        return True
    is_installed = {"site-packages", "dist-packages"} & set(Path(file_name).parts)
    return not is_installed and not file_name.startswith(_NOT_WATCHED)


class Watchdog:
    """Inside `with`, raises `Stopped` when the steps run out. A step is a watched line, or a move played."""

    def __init__(self, steps: int, reason: str) -> None:
        self.steps_left = steps
        self._reason = reason
        self._outermost: tuple[float, float] = (inf, inf)

    def __enter__(self) -> None:
        self._other_tracer = sys.gettrace()  # a debugger's, perhaps
        sys.settrace(self._on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._other_tracer)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        if code is _PLAY:
            self._on_step(frame, event, None)
        return self._on_step if is_watched(code.co_filename) else None

    def _on_step(self, frame: FrameType, event: str, _: object) -> Any:
        self.steps_left -= 1
        if self.steps_left < 0 and self._is_time_to_stop(frame, event):
            raise Stopped(self._reason)
        return self._on_step

    def _is_time_to_stop(self, frame: FrameType, event: str) -> bool:
        """Python lets a tracer raise only once, and a bare `except:` in the loop would swallow that.

        So watch for a lap to find the top line of the outermost loop, and stop there.
        """
        laps = -self.steps_left // LAP
        if event != "line":
            return laps >= 2
        place = (sum(1 for _ in traceback.walk_stack(frame)), frame.f_lineno)
        if laps == 0:
            self._outermost = min(self._outermost, place)
        return laps >= 2 or (laps == 1 and place <= self._outermost)
