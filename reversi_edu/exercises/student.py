"""Calling a student's function, so that whatever it does becomes an answer or a `Mistake`."""

import dis
import io
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from typing import Any, TypeVar

import numpy as np

from reversi_edu.exercises.answers import WrongType, quoted
from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.verdict import NOT_ATTEMPTED
from reversi_edu.search.watchdog import PACKAGE_FOLDER, Stopped, Watchdog, is_watched

Answer = TypeVar("Answer")

STEPS_FOR_A_CALL = 1_000_000
STEPS_FOR_A_CHECK = 30_000_000
MOST_PRINTED = 400  # characters

UNTOUCHED = Bug(NOT_ATTEMPTED, "Write the function, run its cell, and then check it again.")
EXCEPTION = Bug("exception", "")
WRONG_TYPE = Bug("wrong type", "")
NO_RETURN = Bug("wrong type", "Does every way through the function end with a return?")
ENDLESS = Bug(
    "endless loop",
    "Does every loop move towards its end, and every recursion towards its base case? "
    "If so, it just does too much work.",
)
TOO_SLOW = Bug("too slow", "Search less deep, or do less work for each position.")


class Printout(io.StringIO):
    """Keeps only the start of what is printed: a check makes thousands of calls."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, MOST_PRINTED - self.tell())])
        return len(text)


class Student:
    """A function that is being checked."""

    def __init__(self, name: str, function: Callable[..., object]) -> None:
        self.name = name
        self.function = function
        self.printed: dict[Case, str] = {}
        self.handed: tuple[Any, ...] = ()  # the last call's arguments: copies, as it may change them
        self._steps_left = STEPS_FOR_A_CHECK

    def ask(self, case: Case, read: Callable[[object], Answer]) -> Answer:
        """The function's answer to `case`, as `read` understands it."""
        self.handed = tuple(
            deepcopy(each) if isinstance(each, list | np.ndarray) else each for each in case.arguments
        )
        watchdog = Watchdog(STEPS_FOR_A_CALL, f"it was still running after {STEPS_FOR_A_CALL:,} steps")
        with self.trying(case), watchdog:
            answer = self.answer(self.handed, read)
        self._steps_left -= STEPS_FOR_A_CALL - watchdog.steps_left
        if self._steps_left < 0:
            raise Mistake(f"Its calls took more than {STEPS_FOR_A_CHECK:,} steps in all.", TOO_SLOW)
        return answer

    def answer(self, arguments: tuple[Any, ...], read: Callable[[object], Answer]) -> Answer:
        """Call the function with no guard."""
        answer = self.function(*arguments)
        try:
            return read(answer)
        except WrongType as error:
            raise WrongType(f"returned {quoted(answer)}, but should return {error}.", answer) from None

    @contextmanager
    def trying(self, case: Case) -> Iterator[None]:
        """Keep what is printed meanwhile, and turn whatever is raised into a `Mistake`."""
        printout = Printout()
        try:
            with redirect_stdout(printout):
                yield
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            raise self._mistake(error, case) from error
        finally:
            if text := printout.getvalue():
                self.printed[case] = text.rstrip() + ("…" if len(text) == MOST_PRINTED else "")

    def _mistake(self, error: BaseException, case: Case) -> Mistake:
        call = case.call(self.name)
        match error:
            case NotImplementedError():
                return Mistake("", UNTOUCHED)
            case WrongType(args=(complaint, answer)):
                return Mistake(f"{call} {complaint}", NO_RETURN if answer is None else WRONG_TYPE, case)
            case RecursionError():
                return Mistake(f"{call} kept calling itself until Python gave up.", ENDLESS, case)
            case Stopped():
                return Mistake(f"{call} was stopped: {_sentence(str(error))}{_place(error)}", ENDLESS, case)
        return Mistake(f"{call} raised {_sentence(_summary(error))}{_place(error)}", EXCEPTION, case)


def has_empty_body(function: object) -> bool:
    """Whether it holds nothing but a docstring, `pass`, `...` or a bare `return`."""
    if not hasattr(function, "__code__"):
        return False
    # Instructions change from one Python to the next, so compare with functions that are known to be empty.
    return _instructions(function) in (_instructions(lambda: None), _instructions(lambda: ...))


def _instructions(function: Any) -> list[tuple[str, str]]:
    steps = dis.get_instructions(function.__code__)
    return [(step.opname, step.argrepr) for step in steps if step.opname != "NOP"]


def _summary(error: BaseException) -> str:
    """The error's name and the first line of its message."""
    try:
        words = str(error).strip().partition("\n")[0][:300]
    except Exception:  # a student's own exception class may have a bug too
        words = ""
    return f"{type(error).__name__}: {words}".removesuffix(": ")


def _sentence(words: str) -> str:
    return words if words.endswith((".", "?")) else f"{words}."


def _place(error: BaseException) -> str:
    """The student's line that was running. It names no file, as a notebook's differ from run to run."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if is_watched(frame.filename) and not frame.filename.startswith(PACKAGE_FOLDER):
            place = f"\nThat was in {frame.name}, at line {frame.lineno}"
            return f"{place}:\n    {frame.line}" if frame.line else f"{place}."
    return ""
