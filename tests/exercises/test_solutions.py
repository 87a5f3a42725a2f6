"""Right solutions pass, however they are written. Wrong ones fail, with their bug named."""

import pytest

import reversi_edu as rv
from reversi_edu.exercises.checker import EXERCISES
from tests.exercises import searches, solutions, unusual
from tests.exercises.wrong import WRONG

LONG = {"evaluation", "ordering", "beat_easy", "beat_medium"}


def param(*values, label, is_slow):
    return pytest.param(*values, id=label, marks=[pytest.mark.slow] * is_slow)


@pytest.mark.parametrize("name", [param(name, label=name, is_slow=name in LONG) for name in EXERCISES])
def test_the_model_solution_passes(name):
    verdict = rv.check(name, getattr(solutions, name))
    assert verdict.passed, verdict
    assert (verdict.passed, verdict.bug) == (True, None)


@pytest.mark.parametrize(
    ("name", "function"),
    [
        param(*pair, label=label, is_slow=pair[0] in {*LONG, "minimax", "cached"})
        for label, pair in unusual.RIGHT.items()
    ],
)
def test_an_unusual_solution_passes(name, function):
    verdict = rv.check(name, function)
    assert verdict.passed, verdict


@pytest.mark.slow
@pytest.mark.parametrize(("order", "hard", "strict", "key"), unusual.STYLES)
def test_every_style_of_alphabeta_passes(order, hard, strict, key):
    search = searches.negamax(order, hard, strict, key)
    verdicts = [rv.check(name, search) for name in ["alphabeta", "cached"][: 2 if key else 1]]
    assert all(verdicts), verdicts


def wrong_params():
    """The first with each bug is a unit test."""
    bugs = [bug for _, bug, _ in WRONG]
    for index, (name, bug, function) in enumerate(WRONG):
        yield param(
            name,
            bug,
            function,
            label=f"{name}: {bug}",
            is_slow=name in {*LONG, "cached"} or bug in bugs[:index],
        )


@pytest.mark.parametrize(("name", "bug", "function"), list(wrong_params()))
def test_a_wrong_solution_is_told_its_bug(name, bug, function):
    verdict = rv.check(name, function)
    assert (verdict.passed, verdict.bug) == (False, bug), verdict


@pytest.mark.slow
@pytest.mark.parametrize("order", [searches.reading, searches.backwards, searches.fewest_replies])
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize(
    ("options", "bug"),
    [
        ({"bug": "pass ends"}, "pass taken for the end"),
        ({"bug": ">="}, "move picked on a bound"),
        ({"bug": "root alpha"}, "alpha not carried across root moves"),
        ({"bug": "unswapped"}, "window not swapped"),
        ({"bug": "no break"}, "no pruning"),
        ({"key": searches.with_depth, "bounds": False}, "cache ignores bounds"),
        ({"key": searches.without_depth}, "cache ignores depth"),
    ],
)
def test_a_bug_is_named_in_any_style(order, hard, options, bug):
    verdict = rv.check("alphabeta", searches.negamax(order, hard, **options))
    assert verdict.bug == bug, verdict


def test_an_unknown_bug_gets_no_name():
    verdict = rv.check(
        "mobility", lambda position, side: solutions.mobility(position, side) + (position.size == 6)
    )
    assert (verdict.passed, verdict.bug, verdict.position.size) == (False, None, 6)


def test_stable_edges_may_include_a_disc_that_no_corner_anchors():
    asked = []

    def generous(position, side):
        found = {square.lower() for square in unusual.every_stable_edge_disc(position, side)}
        asked.append(found - solutions.stable_edges(position, side))
        return found

    assert rv.check("stable_edges", generous).passed
    assert any(asked)


def test_a_table_that_is_kept_between_calls():
    table = {}
    search = searches.negamax(key=searches.with_depth, table=table)
    first, second = rv.check("alphabeta", search), rv.check("alphabeta", search)
    assert (first.passed, second.passed) == (True, True)
    assert "cut-offs were not seen" in second.message
    table.update({key: (99, 99, move) for key, (_, _, move) in table.items()})
    # From outside, a table of nothing but stale answers looks just like a search that never recurses.
    assert "If you keep a table between calls, empty it" in rv.check("alphabeta", search).message
