"""Numba's cache of compiled code, made safe from damaged files and full disks."""

import hashlib
import pickle
from contextlib import suppress
from typing import Any

from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps


class _WithChecksum(CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code may load without an error, and then crash Python or give wrong answers."""

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        data = dumps(super().reduce(result))
        return self._checksum(data), data

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, data = stored
        if checksum != self._checksum(data):
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(data))

    def _checksum(self, data: bytes) -> bytes:
        return hashlib.sha256(self.filename_base.encode() + data).digest()


class DiskCache(FunctionCache):  # type: ignore[misc]
    """What cannot be read is compiled again, and what cannot be written is still used."""

    _impl_class = _WithChecksum

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling rubbish can raise anything
            with suppress(OSError):
                self.flush()  # saving reads the index first
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, result)
