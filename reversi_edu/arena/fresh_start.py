"""What makes a seed give the same games anywhere: fresh players, and random numbers to ourselves."""

import io
import pickle
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import cloudpickle
import numpy as np

from reversi_edu.players import Player

# The generators behind `random.choice` and `np.random.rand`.
_SHARED: list[Any] = [random.choice.__self__, np.random.rand.__self__]  # type: ignore[attr-defined]
_DRAWS = {name: getattr(random, name) for name in random.__all__ if not name[0].isupper()}
_one_game_at_a_time = threading.RLock()
_owner: list[int] = []  # the thread that is playing, if one is
_spare = random.Random()


class _Freezer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, thing: object) -> int | None:
        """`from random import choice` gives a player a shared generator. A copy would escape the seed."""
        return next((index for index, shared in enumerate(_SHARED) if thing is shared), None)


class _Thawer(pickle.Unpickler):
    def persistent_load(self, index: Any) -> Any:
        return _SHARED[index]


def freeze(name: str, player: Player) -> bytes:
    frozen = io.BytesIO()
    try:
        _Freezer(frozen).dump(player)
    except Exception as error:
        raise ValueError(
            f"{name} cannot be copied for each game ({error}); does it use a widget, a lock or a file?"
        ) from error
    return frozen.getvalue()


def thaw(frozen: bytes) -> Player:
    player: Player = _Thawer(io.BytesIO(frozen)).load()
    return player


def _draw(name: str, *arguments: Any, **options: Any) -> Any:
    is_stranger = _owner not in ([], [threading.get_ident()])
    return (getattr(_spare, name) if is_stranger else _DRAWS[name])(*arguments, **options)


@contextmanager
def sole_use_of_random() -> Iterator[None]:
    """Meanwhile other threads, such as a Dask worker's own, draw from a spare generator."""
    with _one_game_at_a_time:
        functions, states = (
            {name: getattr(random, name) for name in _DRAWS},
            (random.getstate(), np.random.get_state()),
        )
        try:
            _owner[:] = [threading.get_ident()]
            vars(random).update({name: partial(_draw, name) for name in _DRAWS})
            yield
        finally:
            _owner.clear()
            vars(random).update(functions)
            random.setstate(states[0])
            np.random.set_state(states[1])
