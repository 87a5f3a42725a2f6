"""Tracebacks for a student: their own lines, named as the notebook names them."""

import re
import threading
import traceback
from types import FrameType

from IPython.core.getipython import get_ipython

from reversi_edu.search.watchdog import PACKAGE_FOLDER


def traceback_text(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack = _users_part(report.stack)
    return _with_cell_names("".join(report.format()))


def stack_text(frame: FrameType) -> str:
    """The calls that are under way in `frame`."""
    return _with_cell_names("".join(_users_part(traceback.extract_stack(frame)).format()))


def _users_part(stack: traceback.StackSummary) -> traceback.StackSummary:
    theirs = [frame for frame in stack if not frame.filename.startswith((PACKAGE_FOLDER, threading.__file__))]
    return traceback.StackSummary.from_list(theirs) if theirs else stack


def _with_cell_names(text: str) -> str:
    """Say "Cell In[3]" in place of the file that the kernel keeps a cell in."""
    shell = get_ipython()

    def rename(match: re.Match[str]) -> str:
        label = shell.compile.format_code_name(match[1]) if shell else None
        return " ".join(label) if label else match[0]

    return re.sub(r'File "([^"]+)"', rename, text)
