"""Every public name is a promise. `public_names.txt` lists them, so that none changes by accident.

A line may be added, or gain an optional argument. After that: `python -m tests.test_public_names`.
"""

import inspect
from pathlib import Path

import pytest

import reversi_edu as rv
from reversi_edu import cli

PINNED = Path(__file__).with_name("public_names.txt")
UNPROMISED = {"evaluation_for", "worth"}  # not in the reference


def signature(function):
    found = inspect.signature(function)
    plain = [each.replace(annotation=each.empty) for each in found.parameters.values() if each.name != "self"]
    return str(inspect.Signature(plain))


def lines_for(name, thing):
    if inspect.isfunction(thing):
        yield name + signature(thing)
    elif inspect.isclass(thing) and not issubclass(thing, Exception | rv.Color):
        yield (
            name if thing in (rv.Position, rv.SearchResult) else name + signature(thing)
        )  # not made directly
        for member in sorted({*dir(thing), *getattr(thing, "__dataclass_fields__", ())}):
            if not member.startswith("_") and member not in UNPROMISED:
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


def results():
    start, game = rv.Position.start(4), rv.Game.parse("b1c1", size=4)
    match, review = rv.match(rv.GreedyPlayer(), rv.RandomPlayer(), 2, 4), rv.review(game)
    explanation, tree = rv.Evaluation().explain(start, rv.BLACK), rv.alphabeta(start, 2, record=True).tree
    return [
        (match, "wins draws losses score interval margin as_black as_white games standings caveats seed"),
        (match, "plot save"),
        (match.as_black, "player wins draws losses score margin rating uncertainty"),
        (match.as_black, "seconds_per_move nodes_per_move"),
        (rv.tournament({"a": rv.GreedyPlayer(), "b": rv.RandomPlayer()}, 2, 4), "match standings games"),
        (review, "game notes"),
        (review.notes[1], "number position played best loss unit exact grade is_turning_point reason"),
        (review.notes[1].reason, "kind text"),
        (rv.mistakes(game), "notes costs"),
        (rv.puzzles(), "worksheet"),
        (rv.check("ucb", max), "passed message bug position code"),
        (rv.source("corners"), "text"),
        (rv.read_games("f5"), "skipped"),
        (rv.read_positions(start.to_text()), "scores skipped"),
        (explanation, "total phase terms"),
        (explanation.terms[0], "name mine theirs my_squares their_squares weight contribution"),
        (tree, "root save"),
        (tree.root, "move line position children skipped lower upper"),
        (rv.diagram(start), "svg save"),
        (rv.play(), "game show_moves"),
        (rv.inspector(start), "evaluation"),
        (rv.trace(rv.alphabeta, start, 1), "tree"),
    ]


def test_results_have_the_promised_attributes():
    assert [name for result, names in results() for name in names.split() if not hasattr(result, name)] == []


@pytest.mark.parametrize("name", [name for name in rv.__all__ if callable(getattr(rv, name))])
def test_each_has_a_docstring_with_an_example(name):
    assert ">>>" in getattr(rv, name).__doc__


if __name__ == "__main__":
    PINNED.write_text("\n".join(surface()) + "\n", "utf-8")
