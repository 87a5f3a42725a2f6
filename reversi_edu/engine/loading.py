"""Getting the kernels: compiled where there is Numba, and as they are written where there is not."""

import threading
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from reversi_edu.engine.kernels import endgame, midgame, perft


class Kernels(NamedTuple):
    search: Callable[..., int]
    best_moves: Callable[..., int]
    prove: Callable[..., int]
    perfect_line: Callable[..., int]
    count_leaves: Callable[..., int]


PLAIN = Kernels(midgame.search, midgame.best_moves, endgame.prove, endgame.perfect_line, perft.count_leaves)

_starting = threading.Lock()
_finished = threading.Event()
_thread: threading.Thread | None = None
_best = PLAIN


@cache
def _is_installed() -> bool:
    return find_spec("numba") is not None


def has_numba() -> bool:
    """Whether there is one that works, as far as we know yet."""
    return _is_installed() and not (_finished.is_set() and _best is PLAIN)


def prepare() -> None:
    """Start compiling, or loading from disk, in a thread that no Interrupt can leave half done."""
    global _thread
    with _starting:
        if has_numba() and not _finished.is_set() and not (_thread and _thread.is_alive()):
            _thread = threading.Thread(target=_compile, name="reversi-compiler", daemon=True)
            _thread.start()


def is_ready() -> bool:
    return _finished.is_set() or not has_numba()


def kernels(*, wait: bool) -> Kernels:
    """The fastest kernels. Without `wait`, the fastest that are ready now; the answers are the same."""
    while wait and not is_ready():
        prepare()
        _finished.wait(0.05)  # in short waits, so that Interrupt and Stop get through
    return _best


def _compile() -> None:
    global _best
    try:
        from reversi_edu.engine.compiler import compiled

        _best = Kernels(*map(compiled, PLAIN))
    except Exception as error:  # such as a Numba that does not suit this NumPy
        warnings.warn(f"the engine will run slowly, because Numba failed: {error!r}", stacklevel=1)
    finally:
        _finished.set()
