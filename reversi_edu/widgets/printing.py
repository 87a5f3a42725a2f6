"""Catching what one thread prints. `contextlib.redirect_stdout` would swallow other cells' output too."""

import sys
import threading
from typing import Any, TextIO

KEPT_CHARACTERS = 4_000


class Printout:
    """The end of what has been printed."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> None:
        self.text = (self.text + text)[-KEPT_CHARACTERS:]


_this_thread = threading.local()


class _Switch:
    """Stands in for stdout or stderr. It passes on everything but what a capturing thread writes."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        printout: Printout | None = getattr(_this_thread, "printout", None)
        if printout is None:
            return self._stream.write(text)
        printout.write(text)
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def capture_this_thread(printout: Printout | None) -> None:
    """From now on, send what this thread prints to `printout`; with None, to the usual place."""
    _this_thread.printout = printout
    for name in ("stdout", "stderr"):
        if printout is not None and not isinstance(getattr(sys, name), _Switch):
            setattr(sys, name, _Switch(getattr(sys, name)))
