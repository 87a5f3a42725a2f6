import errno
import random

import numpy as np
import pytest

import reversi_edu as rv
from reversi_edu.engine.kernels.perft import count_leaves
from reversi_edu.engine.workspace import WORK

numba = pytest.importorskip("numba")
pytestmark = pytest.mark.slow

DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "rubbish": lambda data: random.Random(0).randbytes(len(data)),
    "a hole": lambda data: data[:1000] + bytes(512) + data[1512:],
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def has_to_compile():
    """Get the smallest kernel, as a new process would, and see that it works."""
    from reversi_edu.engine.compiling.compiler import compiled

    kernel, work = compiled.__wrapped__(count_leaves), np.zeros(1, WORK)[0]
    work["size"], work["node_limit"] = 8, 1
    assert kernel(work, *rv.Position.start().bitboards(rv.BLACK), 5) == 1396
    return bool(kernel.stats.cache_misses)


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"], ids=["index", "data"])
def test_a_damaged_file_is_rebuilt(cache, pattern):
    assert has_to_compile()
    for name, damage in DAMAGE.items():
        (path,) = cache.rglob(pattern)
        path.write_bytes(damage(path.read_bytes()))
        assert (has_to_compile(), has_to_compile()) == (True, False), name


def test_a_full_disk_does_not_lose_what_was_compiled(cache, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    has_to_compile()
    next(cache.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr("numba.core.caching.IndexDataCacheFile._open_for_write", full)
    assert has_to_compile()
