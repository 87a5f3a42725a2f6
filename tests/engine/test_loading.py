import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import reversi_edu as rv
from reversi_edu.engine import loading
from reversi_edu.widgets import session
from tests.strategies import needs_numba
from tests.widgets.driving import send, wait_for


def output_of(code, **environment):
    code = f"import sys\n{code}"
    return subprocess.check_output(
        [sys.executable, "-W", "error", "-c", code], env=os.environ | environment, text=True
    )


def test_without_numba_the_answers_are_the_same():
    work = "import reversi_edu as rv; p = rv.Position.start; print(rv.Engine(4).search(p()), rv.solve(p(4)))"
    assert output_of(f"sys.modules['numba'] = None; {work}") == output_of(work)


@needs_numba
@pytest.mark.slow
def test_a_read_only_install_compiles_once_and_then_loads_from_the_users_cache(tmp_path):
    package = tmp_path / "reversi_edu"
    shutil.copytree(Path(rv.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "engine" / "kernels" / "__pycache__").touch()  # blocks the folder, even for root
    code = (
        f"sys.path.insert(0, {str(tmp_path)!r})\nfrom reversi_edu.engine import loading\n"
        "print(*(len(kernel.stats.cache_misses) for kernel in loading.kernels(wait=True)))"
    )
    runs = [set(output_of(code, XDG_CACHE_HOME=str(tmp_path / "cache")).split()) for _ in range(2)]
    assert runs == [{"1"}, {"0"}]


@needs_numba
def test_while_compiling_medium_plays_and_hard_says_that_it_is_preparing(monkeypatch):
    compiled = threading.Event()
    for name, value in {"_finished": compiled, "_best": loading.PLAIN, "prepare": lambda: None}.items():
        monkeypatch.setattr(loading, name, value)
    monkeypatch.setattr(session, "PACE", 0)
    board = rv.play("medium", "hard", size=4)
    wait_for(lambda: board.game.moves, board)
    send(board, "tick")
    assert board.state["status"] == "White is preparing, first time only"
    compiled.set()
    wait_for(lambda: board.game.is_over, board)
