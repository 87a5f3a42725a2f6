"""Naming the bug in a search that gave a wrong value or a wrong move."""

from collections.abc import Mapping
from math import isclose

from reversi_edu.exercises.mistakes import Bug, Case, Reply, best_fit
from reversi_edu.exercises.tables import table_bug
from reversi_edu.exercises.wrong_searches import NOT_SWAPPED, OWN_EVALUATION, PASS_AS_END, suspects
from reversi_edu.rules.squares import PASS
from reversi_edu.search.run import alphabeta
from reversi_edu.search.trees.tree import SearchTree

NO_LIMIT = Bug("depth ignored", "It looked deeper than it was asked to. Pass depth - 1 down, and stop at 0.")
SKIPS = Bug(
    "skips too much",
    "It left out moves that could change the answer. Leave the loop over the moves early only for a cut-off.",
)
MOVE_NOT_KEPT = Bug(
    "wrong move kept", "Store the move from this position's own loop, just when its value is the best so far."
)
MOVE_ON_A_BOUND = Bug(
    "move picked on a bound",
    "After a cut-off, a move's value means only 'at most this', so a tie with the best may hide a worse "
    "move. Change the best move only for a value that is strictly greater: > and not >=.",
)


def search_bug(replies: list[Reply], trees: Mapping[Case, SearchTree]) -> Bug | None:
    """A wrong value says more than a wrong move, even if a smaller case shows only the move."""
    values = [Reply(reply.case, reply.answer[0], has_right_value(reply)) for reply in replies]
    if all(reply.is_right for reply in values):
        return _move_bug([reply for reply in replies if not reply.is_right])
    return _value_bug(values, [trees[reply.case] for reply in values])


def has_right_value(reply: Reply) -> bool:
    return reply.is_right or isclose(reply.answer[0], alphabeta(*reply.case.arguments).value)


def _value_bug(values: list[Reply], trees: list[SearchTree]) -> Bug | None:
    first = next(index for index, reply in enumerate(values) if not reply.is_right)
    tree = trees[first]
    if tree.root.children and not any(step.kind == "score" for each in trees for step in each.steps):
        return OWN_EVALUATION
    if bug := best_fit(suspects(values[first].answer), values, isclose):
        return bug
    if any(node.ply > tree.depth and node.value is not None for node in tree.root.walk()):
        return NO_LIMIT
    if any(map(_is_inside_out, trees)):
        return NOT_SWAPPED
    return table_bug(tree, trees[:first]) or (SKIPS if tree.missed else None)


def _move_bug(wrong: list[Reply]) -> Bug:
    if all(reply.case.arguments[0].legal_moves() == (PASS,) for reply in wrong):
        return PASS_AS_END
    for reply in wrong:
        position, depth, _ = reply.case.arguments
        if depth == 1 or reply.answer[1] not in position.legal_moves():
            return MOVE_NOT_KEPT  # one ply deep every value is exact, so no bound is to blame
    return MOVE_ON_A_BOUND


def _is_inside_out(tree: SearchTree) -> bool:
    """Whether it went on while its own variable `alpha` was above its `beta`."""
    windows = [(step.alpha, step.beta) for step in tree.steps]
    return any(alpha is not None and beta is not None and alpha > beta for alpha, beta in windows)
