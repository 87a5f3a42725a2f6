"""A submission's process: `python -m reversi_edu.classroom.worker MEGABYTES LIFELINE`.

It answers each line of JSON from the referee with another. Only text passes between them.
"""

import contextlib
import faulthandler
import io
import json
import os
import signal
import sys
import threading
import traceback
from pathlib import Path
from typing import Any, TextIO

from reversi_edu.arena.referee import seed_everything
from reversi_edu.checks import brief
from reversi_edu.classroom.student_code import load_player, uses_engine
from reversi_edu.players import Player
from reversi_edu.rules.position import Position
from reversi_edu.search.watchdog import PACKAGE_FOLDER

PRINTED_FILE = ".printed"
MOST_PRINTED = 4_000  # bytes in each game


class CappedOutput(io.RawIOBase):
    """It goes straight to a file, so it outlives a crash. Past the cap, printing costs next to nothing."""

    def __init__(self) -> None:
        self.file = Path(PRINTED_FILE).open("ab", buffering=0)  # noqa: SIM115
        self.room = MOST_PRINTED

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        if self.room > 0:
            self.room -= self.file.write(content[: self.room])
        return len(content)


def main() -> None:
    _die_with_referee(int(sys.argv[2]))
    requests, replies = _take_standard_streams()
    output = CappedOutput()
    sys.stdout = sys.stderr = io.TextIOWrapper(output, "utf-8", "replace", write_through=True)
    faulthandler.enable(output.file)
    if sys.platform != "win32":  # when time is up, the referee asks where we had got to
        faulthandler.register(signal.SIGUSR1, output.file, all_threads=False, chain=True)
    _limit_memory(int(sys.argv[1]))
    sys.argv[1:] = []
    player: Player | None = None
    for line in requests:
        request: dict[str, Any] = json.loads(line)
        try:
            if player is None:
                player = _new_player(request["file_name"], request["cells"], request["seed"])
                reply = {}
            else:
                move = player(Position.parse(request["position"]))
                reply = {"move": move[:20]} if isinstance(move, str) else {"not_a_move": brief(move)}
        except BaseException as error:
            reply = _failure(error)
        print(json.dumps(reply), file=replies, flush=True)


def _new_player(file_name: str, cells: list[str], seed: int) -> Player:
    """What is slow only the first time is done now, off the clock."""
    if uses_engine(cells):
        from reversi_edu.engine.engine import perft

        perft(Position.start(), 1)
    if any("numpy" in cell for cell in cells):
        Position.start().to_numpy()
    seed_everything(seed)
    return load_player(file_name, cells)


def _failure(error: BaseException) -> dict[str, str]:
    traceback.clear_frames(error.__traceback__)  # a hoard of memory may be held there
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(PACKAGE_FOLDER)]
    causes = {
        SystemExit: "called sys.exit()",
        MemoryError: "ran out of memory",
        EOFError: "asked for input(), which nobody can give in a tournament",
    }
    reason = causes.get(type(error), f"raised {list(report.format_exception_only())[-1].strip()}")
    return {"reason": reason[:300], "traceback": "".join(report.format())[-MOST_PRINTED:]}


def _take_standard_streams() -> tuple[TextIO, TextIO]:
    """Keep them for talking to the referee, and give the student's code empty ones."""
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return requests, replies


def _limit_memory(megabytes: int) -> None:
    if sys.platform != "win32":
        import resource

        with contextlib.suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, megabytes * 2**20))


def _die_with_referee(lifeline: int) -> None:
    """Even if it is killed. `lifeline` is a pipe that it holds open; on Windows, its process id."""
    if sys.platform == "win32":
        import psutil

        def watch() -> None:
            psutil.Process(lifeline).wait()
            for process in [*psutil.Process().children(recursive=True), psutil.Process()]:
                process.kill()

        threading.Thread(target=watch, daemon=True).start()
    elif os.fork() == 0:  # a process, because a player stuck in C code would starve a thread
        os.closerange(0, 3)
        os.read(lifeline, 1)
        os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
