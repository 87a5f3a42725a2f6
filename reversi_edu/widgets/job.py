"""Thinking in the background, so that the board and the other cells stay alive."""

import ctypes
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from reversi_edu.widgets.printing import Printout, capture_this_thread
from reversi_edu.widgets.tracebacks import stack_text

Answer = TypeVar("Answer")
_STOP_ATTEMPTS = 200


@dataclass(frozen=True)
class Trouble:
    """Why a job gave no answer, in words for the page."""

    title: str
    detail: str


class Stopped(BaseException):
    """Raised inside a job to end it. It is no `Exception`, so `except Exception` lets it through."""


class Job(Generic[Answer]):
    """Runs `work()` in a thread. Once it is `done`, it has an `answer` or an `error`.

    The thread touches no widget: some hosts drop updates that come from a thread.
    """

    answer: Answer

    def __init__(self, work: Callable[[], Answer], printout: Printout | None = None) -> None:
        self.done = False
        self.error: BaseException | None = None
        self._finishing = threading.Lock()
        self._thread = threading.Thread(
            target=self._run, args=(work, printout), name="reversi-job", daemon=True
        )
        try:
            self._thread.start()
        except RuntimeError:  # no threads here, as in Pyodide
            self._run(work, printout)

    def _run(self, work: Callable[[], Answer], printout: Printout | None) -> None:
        try:
            try:
                capture_this_thread(printout)
                self.answer = work()
            except BaseException as error:  # a student's sys.exit() too
                self.error = error
            with self._finishing:
                self.done = True
            capture_this_thread(None)
        except Stopped:  # it came just as the work ended
            self.done = True

    def wait(self, seconds: float) -> None:
        if not self.done:
            self._thread.join(seconds)

    def stop(self) -> None:
        """End the work, even if it is a loop that never looks up. Returns at once."""
        if not self.done:
            threading.Thread(target=self._insist, daemon=True).start()

    def _insist(self) -> None:
        # More than once, because a bare `except:` in a student's loop may swallow the first.
        for _ in range(_STOP_ATTEMPTS):
            with self._finishing:  # a finished thread's number may be given to another
                if self.done or self._thread.ident is None or not self._thread.is_alive():
                    return
                thread = ctypes.c_ulong(self._thread.ident)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stopped))
            time.sleep(0.05)

    def whereabouts(self) -> str:
        """The lines that the work is running now."""
        frame = sys._current_frames().get(self._thread.ident or 0)
        return "" if frame is None or self.done else stack_text(frame)
