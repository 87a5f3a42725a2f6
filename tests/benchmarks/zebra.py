"""Driving Zebra, a peer engine by Gunnar Andersson. It has one thread, no book, and a table for a game."""

import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import reversi_edu as rv
from tests.benchmarks.problems import clone


class Zebra:
    def __init__(self, process):
        self._process = process
        self._is_new_game = True
        self.cpu_seconds = 0

    def new_game(self):
        self._is_new_game = True

    def search(self, position, depth, exact_from=0, result_from=0):
        """Its move and value. From so many empty squares it solves the margin, or only who wins."""
        question = position.to_text(), depth, exact_from, result_from, int(self._is_new_game)
        print(*question, file=self._process.stdin, flush=True)
        square, value, seconds = map(float, self._process.stdout.readline().split())
        self._is_new_game, self.cpu_seconds = False, self.cpu_seconds + seconds
        row, column = divmod(int(square), 10)
        return f"{'abcdefgh'[column - 1]}{row}" if square > 0 else rv.PASS, value

    def static_value(self, position):
        self.new_game()
        return self.search(position, 0)[1]


@contextmanager
def zebra():
    checkout = clone("ZEBRA", "hoshir/zebra, after `make zebra`")
    parts = [path for path in checkout.glob("build/obj/*.o") if "zebra" not in path.stem]
    with TemporaryDirectory() as folder:
        program, source = Path(folder, "driver"), Path(__file__).with_name("zebra_driver.c")
        command = ["cc", "-O2", f"-I{checkout}/src", source, *parts, "-lm", "-lz", "-pthread", "-o", program]
        subprocess.run(command, check=True)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([program], cwd=checkout / "build/bin", **pipes) as process:
            try:
                yield Zebra(process)
            finally:
                process.kill()
