"""Thinking in the background, so that the board and the other cells stay alive."""

import ctypes
import re
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

from IPython.core.getipython import get_ipython

from reversi_edu.widgets.printing import Printout, capture_this_thread

Answer = TypeVar("Answer")
_WIDGETS_FOLDER = str(Path(__file__).parent)
_STOP_ATTEMPTS = 200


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
        if frame is None or self.done:
            return ""
        return _with_cell_names("".join(_users_part(traceback.extract_stack(frame)).format()))


def traceback_text(error: BaseException) -> str:
    """The traceback of `error`, starting at the user's own code."""
    report = traceback.TracebackException.from_exception(error)
    report.stack = _users_part(report.stack)
    return _with_cell_names("".join(report.format()))


def _users_part(stack: traceback.StackSummary) -> traceback.StackSummary:
    ours = [index for index, frame in enumerate(stack) if frame.filename.startswith(_WIDGETS_FOLDER)]
    frames = [
        frame for frame in stack[min(ours, default=0) :] if not frame.filename.startswith(_WIDGETS_FOLDER)
    ]
    return traceback.StackSummary.from_list(frames)


def _with_cell_names(text: str) -> str:
    """Say "Cell In[3]", as the notebook does, in place of the file that the kernel keeps a cell in."""
    shell = get_ipython()

    def rename(match: re.Match[str]) -> str:
        label = shell.compile.format_code_name(match[1]) if shell else None
        return " ".join(label) if label else match[0]

    return re.sub(r'File "([^"]+)"', rename, text)
