"""Compiled code on disk: one file for each function, with a checksum.

Numba's own cache will not read from a folder that it cannot write to, so a hub's users could share nothing.
And its test of such a folder hangs on Windows.
"""

import hashlib
import pickle
import sys
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir

from reversi_edu.support import files

_BESIDE_THE_SOURCE = Path(__file__).parent / "__pycache__"


def folders() -> list[Path]:
    """Code is read from the first that has it, and saved in the first that takes it."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR)]
    return [_BESIDE_THE_SOURCE, Path(user_cache_dir("numba", appauthor=False), "reversi_edu")]


class DiskCache(NullCache):  # type: ignore[misc]
    """What cannot be read is compiled again, and what cannot be written is still used."""

    def __init__(self, function: FunctionType) -> None:
        self._function = f"{function.__module__}.{function.__qualname__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        name = self._file_name(signature, context.codegen())
        for folder in folders():
            with suppress(OSError):
                content = (folder / name).read_bytes()
                # Damaged machine code may load without an error, and then give wrong answers.
                if content == _with_checksum(name, code := content[32:]):
                    return CompileResult._rebuild(context, *pickle.loads(code))
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # addresses, which hold only in this process
            return
        name = self._file_name(signature, result.codegen)
        for folder in folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                files.replace(folder / name, [_with_checksum(name, dumps(result._reduce()))])
                return

    def _file_name(self, signature: Any, generator: Any) -> str:
        """Code suits one Numba, one Python and one kind of processor. Windows needs the name short."""
        made_for = self._function, str(signature), numba.__version__, sys.version, generator.magic_tuple()
        return f"{hashlib.sha256(repr(made_for).encode()).hexdigest()[:20]}.kernel"


def _with_checksum(name: str, code: bytes) -> bytes:
    return hashlib.sha256(name.encode() + code).digest() + code
