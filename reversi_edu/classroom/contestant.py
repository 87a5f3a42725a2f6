"""The referee's end of a submission's process. The board and the clock stay on this side."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import IO, Any

import psutil

from reversi_edu.classroom.submissions import Submission
from reversi_edu.classroom.worker import MOST_PRINTED, PRINTED_FILE
from reversi_edu.rules.position import IllegalMove, Position

LOAD_SECONDS = 30
GRACE_SECONDS = 0.05  # for the messages to pass
MOST_REPLY_BYTES = 100_000
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
}


class Forfeit(Exception):
    def __init__(self, reason: str, traceback: str = "") -> None:
        super().__init__(reason)
        self.reason, self.traceback = reason, traceback


class Contestant:
    """One process, in a scratch folder, for one game. Use it in a `with` block."""

    def __init__(self, submission: Submission, megabytes: int) -> None:
        self._submission = submission
        self._scratch = tempfile.TemporaryDirectory(prefix="reversi-", ignore_cleanup_errors=True)
        self._replies: queue.Queue[bytes] = queue.Queue(maxsize=4)
        self._printed_before_timeout: str | None = None
        their_end, self._lifeline = os.pipe()
        is_posix = sys.platform != "win32"
        self._process = subprocess.Popen(
            [
                sys.executable,
                "-m",
                "reversi_edu.classroom.worker",
                str(megabytes),
                str(their_end if is_posix else os.getpid()),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch.name,
            env=os.environ | ENVIRONMENT,
            pass_fds=[their_end] if is_posix else [],
            start_new_session=True,
        )
        os.close(their_end)
        threading.Thread(target=self._listen, args=(self._process.stdout,), daemon=True).start()

    def load(self, seed: int) -> None:
        if self._submission.problem:
            raise Forfeit(self._submission.problem)
        request = {"file_name": self._submission.file_name, "cells": self._submission.cells, "seed": seed}
        self._ask(request, LOAD_SECONDS, "to load")

    def move(self, position: Position, seconds: float) -> str:
        """A legal move, or a `Forfeit`."""
        reply = self._ask({"position": position.to_text()}, seconds, "over a move")
        if not isinstance(move := reply.get("move"), str):
            raise Forfeit(f"returned {str(reply.get('not_a_move'))[:80]}, not a move such as 'f5'")
        try:
            position.play(move)
        except IllegalMove as error:
            raise Forfeit(f"played an illegal move: {error}") from None
        return move.strip().lower()

    def printed(self) -> str:
        return self._log() if self._printed_before_timeout is None else self._printed_before_timeout

    def _log(self) -> str:
        with contextlib.suppress(OSError), Path(self._scratch.name, PRINTED_FILE).open("rb") as file:
            return file.read(2 * MOST_PRINTED).decode(
                errors="replace"
            )  # a crash's report comes after the cap
        return ""

    def _ask(self, request: dict[str, Any], seconds: float, doing: str) -> dict[str, Any]:
        assert self._process.stdin is not None
        try:
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
            reply = json.loads(self._replies.get(timeout=seconds + GRACE_SECONDS))
        except queue.Empty:
            if self._process.poll() is not None:
                raise Forfeit(self._how_it_ended()) from None
            raise Forfeit(f"took more than {seconds:g} s {doing}", self._whereabouts()) from None
        except (OSError, ValueError, RecursionError):
            raise Forfeit(self._how_it_ended()) from None
        if not isinstance(reply, dict):
            raise Forfeit("garbled its answer")
        if "reason" in reply:
            raise Forfeit(str(reply["reason"])[:300], str(reply.get("traceback"))[:MOST_PRINTED])
        return reply

    def _whereabouts(self) -> str:
        """The lines that it is running, where the system lets us ask."""
        if sys.platform == "win32":
            return ""
        before = self._printed_before_timeout = self._log()
        self._process.send_signal(signal.SIGUSR1)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        ours = ("reversi_edu", "runpy")
        lines = self._log()[len(before) :].splitlines()
        return "\n".join(line for line in lines if not any(word in line for word in ours))

    def _how_it_ended(self) -> str:
        with contextlib.suppress(subprocess.TimeoutExpired):
            code = self._process.wait(1)
            return f"crashed ({signal.strsignal(-code) if code < 0 else f'exit code {code}'})"
        return "garbled its answer"

    def _listen(self, replies: IO[bytes]) -> None:
        with replies, contextlib.suppress(queue.Full):
            while line := replies.readline(MOST_REPLY_BYTES):
                self._replies.put_nowait(line)
            self._replies.put_nowait(b"")

    def __enter__(self) -> "Contestant":
        return self

    def __exit__(self, *_error: object) -> None:
        with contextlib.suppress(psutil.Error):
            for process in psutil.Process(self._process.pid).children(recursive=True):
                with contextlib.suppress(psutil.Error):
                    process.kill()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        os.close(self._lifeline)
        with contextlib.suppress(OSError):
            assert self._process.stdin is not None
            self._process.stdin.close()
        self._scratch.cleanup()
