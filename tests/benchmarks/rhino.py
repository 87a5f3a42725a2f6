"""Driving gtp-rhino (Debian's `grhino`), a peer engine, over GTP."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil

import reversi_edu as rv


class Rhino:
    def __init__(self, process):
        self._process = process
        self._ask("boardsize 8")

    def _ask(self, command):
        print(command, file=self._process.stdin, flush=True)
        reply = "".join(iter(lambda: self._process.stdout.readline().strip(), ""))
        assert reply.startswith("="), (command, reply)
        return reply[1:].strip().lower()

    def __call__(self, position):
        if position.legal_moves() == (rv.PASS,):
            return rv.PASS
        self._ask(f"grhino-setup_board {position.to_text()}")
        return self._ask(f"genmove {position.turn}".lower())

    def cpu_seconds(self):
        return sum(psutil.Process(self._process.pid).cpu_times()[:2])


@contextmanager
def rhino(*options):
    program = shutil.which("gtp-rhino", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if program is None:
        raise SystemExit("this benchmark needs gtp-rhino: apt install grhino")
    command = [program, "-b", "0", "-r", "0", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Rhino(process)
        finally:
            process.kill()
