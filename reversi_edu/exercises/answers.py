"""Reading what a student's function returned, in any reasonable form."""

from collections.abc import Iterable
from itertools import islice
from numbers import Real
from typing import Any

from reversi_edu.checks import brief
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import INDEX, PASS
from reversi_edu.search.result import SearchResult

MOST_ITEMS = 1_000  # an iterator may never end


class WrongType(Exception):
    """The answer is not even the right kind of thing. The argument says what it should be."""


def quoted(answer: object) -> str:
    """The same text on every run, although the order of a set of strings is not."""
    if isinstance(answer, set | frozenset) and answer:
        return f"{{{brief(sorted(answer, key=repr))[1:].removesuffix(']')}}}"
    return brief(answer)


def read_number(answer: object) -> float:
    if not isinstance(answer, Real) or answer != answer:  # only NaN differs from itself
        raise WrongType("a number")
    return float(answer)


def read_move(answer: object) -> str:
    if not isinstance(answer, str):
        raise WrongType('a move, such as "c4"')
    return answer.strip().lower()


def read_position(answer: object) -> Position:
    if not isinstance(answer, Position):
        raise WrongType("a position")
    return answer


def _items(answer: object, wanted: str) -> list[Any]:
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise WrongType(wanted)
    return list(islice(answer, MOST_ITEMS))


def read_numbers(answer: object) -> tuple[float, ...]:
    numbers = _items(answer, wanted := "a list or tuple of numbers")
    if not all(isinstance(number, Real) for number in numbers):
        raise WrongType(wanted)
    return tuple(map(float, numbers))


def read_names(answer: object) -> list[str]:
    """Squares or moves."""
    names = _items(answer, wanted := 'a list of names, such as ["a1", "c4"]')
    if not all(isinstance(name, str) and name.strip().lower() in (*INDEX, PASS) for name in names):
        raise WrongType(wanted)
    return [name.strip().lower() for name in names]


def read_pairs(answer: object) -> list[tuple[int, int]]:
    """In reading order, with any repeats kept."""
    wanted = "a list of (row, column) pairs, which may be empty"
    pairs = [_items(pair, wanted) for pair in _items(answer, wanted)]
    if not all(len(pair) == 2 and all(isinstance(at, Real) and at % 1 == 0 for at in pair) for pair in pairs):
        raise WrongType(wanted)
    return sorted((int(row), int(column)) for row, column in pairs)


def read_value_and_move(answer: object) -> tuple[float, str | None]:
    match answer:
        case SearchResult():
            return answer.value, answer.move
        case (Real() as value, str() | None as move):
            return read_number(value), None if move is None else read_move(move)
    raise WrongType('(value, move), such as (3, "c4")')
