"""What makes a seed give the same games anywhere: fresh players, and random numbers to ourselves."""

import io
import pickle
import random
import threading
from collections.abc import Callable, Iterator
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


_GENERATORS: dict[type, Callable[[int], Any]] = {
    random.Random: random.Random,
    np.random.Generator: np.random.default_rng,
    np.random.RandomState: np.random.RandomState,
}


class _Freezer(cloudpickle.Pickler):  # type: ignore[misc]
    """Leaves random generators out. Copied, they would escape the seed, and draw the same in every game."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self._met = list(_SHARED)

    def persistent_id(self, thing: object) -> str | None:
        if type(thing) not in _GENERATORS:
            return None
        if thing not in self._met:
            self._met.append(thing)
        return f"{self._met.index(thing)} {list(_GENERATORS).index(type(thing))}"


class _Thawer(pickle.Unpickler):
    def __init__(self, frozen: bytes, seed: int) -> None:
        super().__init__(io.BytesIO(frozen))
        self._generators, self._seed = dict(enumerate(_SHARED)), seed

    def persistent_load(self, label: str) -> Any:
        number, kind = map(int, label.split())
        if number not in self._generators:
            self._generators[number] = list(_GENERATORS.values())[kind]((self._seed * 1009 + number) % 2**32)
        return self._generators[number]

    def find_class(self, module: str, name: str) -> Any:
        found = super().find_class(module, name)
        if module.startswith("cloudpickle") and name.startswith("_make_skeleton_"):
            # With its tracking id, cloudpickle would overwrite the methods of the notebook's own class.
            return lambda *arguments: found(*arguments[:-2], None, arguments[-1])
        return found


def freeze(name: str, player: Player) -> bytes:
    frozen = io.BytesIO()
    try:
        _Freezer(frozen).dump(player)
    except Exception as error:
        raise ValueError(
            f"{name} cannot be copied for each game ({error}); does it use a widget, a lock or a file?"
        ) from error
    return frozen.getvalue()


def thaw(frozen: bytes, seed: int) -> Player:
    """A fresh copy, whose own generators are seeded from `seed`."""
    player: Player = _Thawer(frozen, seed).load()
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
