"""Every public name is a promise. `public_names.txt` lists them, so that none changes by accident.

A line may be added, or gain an optional argument. After that: `python -m tests.test_public_names`.
"""

import inspect
from pathlib import Path

import pytest

import reversi_edu as rv
from reversi_edu import cli

PINNED = Path(__file__).with_name("public_names.txt")


def signature(function):
    found = inspect.signature(function)
    plain = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(inspect.Signature(plain))


def lines_for(name, thing):
    if inspect.isfunction(thing):
        yield name + signature(thing)
    elif inspect.isclass(thing) and not issubclass(thing, Exception | rv.Color):
        yield name + signature(thing)
        for member in sorted({*dir(thing), *getattr(thing, "__dataclass_fields__", ())}):
            if not member.startswith("_"):
                yield from lines_for(f"{name}.{member}", getattr(thing, member, None))
    else:
        yield name


def surface():
    lines = [line for name in sorted(rv.__all__) for line in lines_for(f"rv.{name}", getattr(rv, name))]
    [commands] = cli._parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        arguments = [(action.option_strings or [action.metavar])[-1] for action in command._actions[1:]]
        lines.append(" ".join(["reversi-edu", name, *arguments]))
    return lines


def test_the_names_and_signatures_are_the_promised_ones():
    assert surface() == PINNED.read_text("utf-8").splitlines()


@pytest.mark.parametrize("name", [name for name in rv.__all__ if callable(getattr(rv, name))])
def test_each_has_a_docstring_with_an_example(name):
    assert ">>>" in getattr(rv, name).__doc__


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
