"""Seeing a transposition table from outside: as positions that were answered without being searched."""

from collections.abc import Iterable, Mapping

from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.windows import cuts_off, was_searched, window
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.trees.tree import Node, SearchTree

IGNORES_DEPTH = Bug(
    "cache ignores depth",
    "It seems to reuse a value that was found with a different depth left. Make the depth part of the key.",
)
IGNORES_BOUNDS = Bug(
    "cache ignores bounds",
    "It seems to reuse a value that came from a cut-off, which is only a bound. Store whether each value is "
    "exact, at most or at least, and reuse a bound only when it falls outside the window.",
)
OUT_OF_DATE = Bug(
    "cache out of date",
    "It seems to reuse a value from an earlier call, which had another depth, evaluation or point of view. "
    "Start each search with an empty table.",
)
NO_MOVE_TRIED = Bug(
    "never looks ahead",
    "It answered without playing any move. Stop only when depth is 0 or the game is over, and otherwise try "
    "each move. (If you keep a table between calls, empty it.)",
)
NO_TABLE = Bug(
    "table not used",
    "Store each answer before you return it, and look it up before you search. "
    "Every call in the recursion must share one table, and its key must not hold the moves that led there.",
)


def _has_a_hit(tree: SearchTree) -> bool:
    """Whether it needed the value of a position that it had searched, and did not search it again."""
    opened = {node.position for node in tree.root.walk() if node.children}
    again = [
        node
        for node in tree.root.walk()
        if not node.children and node.ply < tree.depth and node.position in opened
    ]
    return any(alpha < beta for alpha, beta in map(window, again))


def _searched_twice(tree: SearchTree) -> tuple[Node, Node] | None:
    """Two nodes with the same position and depth left, each of which it searched."""
    first: dict[object, Node] = {}
    for node in tree.root.walk():
        if node.children and first.setdefault((node.position, node.ply), node) is not node:
            return first[node.position, node.ply], node
    return None


def check_table(name: str, trees: Mapping[Case, SearchTree]) -> str:
    # With no move played, the whole answer came from a table that an earlier call filled.
    if any(_has_a_hit(tree) or not tree.root.children for tree in trees.values()):
        return "It looked up positions that it had already searched."
    for case, tree in trees.items():
        if nodes := _searched_twice(tree):
            one, other = (" ".join(node.line) for node in nodes)
            finding = (
                f"Its answers are right, but {case.call(name)} searched the same position twice: "
                f"after {one}, and after {other}."
            )
            raise Mistake(finding, NO_TABLE, case)
    raise Mistake("Its answers are right, but it was never seen to look a position up.", NO_TABLE)


def table_bug(tree: SearchTree, earlier: list[SearchTree]) -> Bug | None:
    """How a search that got a wrong value may have got it from its table."""
    if not any(each.root.children for each in [*earlier, tree]):
        return NO_MOVE_TRIED
    looked_at_nothing = not any(step.kind == "score" for step in tree.steps)
    guessed = {
        (checked_position(node.position), tree.depth - node.ply)
        for node in tree.root.walk()
        if not node.children and (node.verdict == "missed" or looked_at_nothing)
    }
    now = _searched([tree])
    ever = now | _searched(earlier)
    positions = {position for position, _ in ever}
    if any(position in positions for position, _ in guessed - ever):
        return IGNORES_DEPTH
    if guessed & now or (_has_a_hit(tree) and any(map(cuts_off, [*earlier, tree]))):
        return IGNORES_BOUNDS
    return OUT_OF_DATE if guessed & ever or not tree.root.children else None


def _searched(trees: Iterable[SearchTree]) -> set[tuple[Position, int]]:
    """The positions that were really searched, each with the depth that was left."""
    return {
        (checked_position(node.position), tree.depth - node.ply)
        for tree in trees
        for node in tree.root.walk()
        if was_searched(node, tree.depth)
    }
