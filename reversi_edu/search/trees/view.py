"""A tree as it stood at one step, as plain boxes for a picture or for the widget to draw."""

from collections.abc import Callable
from math import inf

from reversi_edu.pictures.svg import Picture
from reversi_edu.pictures.tree import tree_picture
from reversi_edu.pictures.tree_layout import Box
from reversi_edu.search.trees.tree import NEVER, Node, SearchTree

Line = tuple[str, ...]
SMALL_TREE = 18  # the most leaves that fit across a page


def bound_text(tree: SearchTree, node: Node, step: int) -> str:
    """What is proved about `node` by this step: "+3", "≥ +3", "≤ +3", or nothing."""
    lower, upper = node.lower, node.upper
    if step < node.left:
        done = [child for child in node.children if child.left < step]
        lower = max((child.lower for child in done if node.is_max), default=-inf)
        upper = min((child.upper for child in done if not node.is_max), default=inf)
    if lower == upper:
        return tree.text(lower)
    if upper < inf and (lower == -inf or upper == node.value or (lower != node.value and not node.is_max)):
        return f"≤ {tree.text(upper)}"
    if lower > -inf:
        return f"≥ {tree.text(lower)}"
    scored_off_depth = tree.is_traced and step >= node.left and node.value is not None
    return f"({tree.text(node.value or 0)})" if scored_off_depth else ""


def skipped_state(tree: SearchTree, parent: Node, move: str, step: int) -> str:
    if (*parent.line, move) in tree.missed and step == len(tree.steps) - 1:
        return "missed"
    is_settled = step >= parent.cut_at or (tree.is_traced and step > parent.left and tree.error is None)
    return "pruned" if is_settled else "future"


def boxes(
    tree: SearchTree, step: int, is_open: Callable[[Line], bool], *, running_bounds: bool = True
) -> Box:
    """The root's box, holding the boxes of all the nodes that are unfolded."""
    at_end = step == len(tree.steps) - 1
    current = tree.steps[step].node.line

    def box(node: Node, line: Line, is_needless: bool) -> Box:
        is_needless = at_end and (is_needless or node.verdict == "needless")
        state = "future" if step < node.entered else "done" if step >= node.left else "active"
        label = bound_text(tree, node, step) if state == "done" or running_bounds else ""
        state = "needless" if is_needless else node.verdict if at_end and node.verdict else state
        made = Box(line, node.move or ("A" if tree.holds_numbers else "root"), label, state)
        made.on_best_line = at_end and bool(tree.best_line) and tree.best_line[: len(line)] == line
        made.on_path = not at_end and current[: len(line)] == line
        made.is_folded = bool(node.children) and not is_open(line)
        if is_open(line):
            made.children = [box(child, (*line, child.move), is_needless) for child in node.children]
            made.children += [
                Box((*line, m), m, "", skipped_state(tree, node, m, step)) for m in node.skipped
            ]
        return made

    return box(tree.root, (), False)


def first_unfolded(tree: SearchTree) -> set[Line]:
    """As many whole levels as fit across a page."""
    unfolded: set[Line] = {()}
    level = tree.root.children
    while level and sum(len(node.moves) or 1 for node in level) <= SMALL_TREE:
        unfolded |= {node.line for node in level}
        level = [child for node in level for child in node.children]
    return unfolded


def ancestors(line: Line) -> set[Line]:
    return {line[:length] for length in range(len(line))}


def worth_a_look(tree: SearchTree) -> set[Line]:
    """What to unfold at the end: the best line, a cut-off, and a traced search's first faults."""
    faults = [
        min(lines, key=lambda line: (len(line), line)) for lines in (tree.missed, tree.needless) if lines
    ]
    cut = min(
        (node for node in tree.root.walk() if node.cut_at < NEVER), key=lambda node: node.ply, default=None
    )
    faults += [(*cut.line, cut.skipped[0])] if cut else []
    return set().union(*map(ancestors, [tree.best_line, tree.steps[-1].node.line, *faults]))


def picture(tree: SearchTree) -> Picture:
    unfolded = first_unfolded(tree) | worth_a_look(tree)
    root = boxes(tree, len(tree.steps) - 1, unfolded.__contains__)
    return tree_picture(root, [tree.side(0), tree.side(1)], f"{tree.summary} {tree.note}".strip())
