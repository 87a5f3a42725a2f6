"""What a traced search already knew when it came to a node, whatever its algorithm and its order."""

from math import inf

from reversi_edu.search.trees.tree import Node, SearchTree


def was_searched(node: Node, depth: int) -> bool:
    """Playing a move, or scoring it to sort it, is not yet searching it."""
    return bool(node.children) if node.ply < depth else node.value is not None


def window(node: Node, from_ply: int = 0) -> tuple[float, float]:
    """What MAX and MIN are sure of, from the moves searched before `node` and before its ancestors."""
    parent = node.parent
    if parent is None or parent.ply < from_ply:
        return -inf, inf
    alpha, beta = window(parent, from_ply)
    earlier = parent.children[: parent.children.index(node)]
    if parent.is_max:
        return max([alpha, *(sibling.lower for sibling in earlier)]), beta
    return alpha, min([beta, *(sibling.upper for sibling in earlier)])


def is_past_cut_off(node: Node, from_ply: int = 0) -> bool:
    """A tie does not count, so that `alpha > beta` is as good a test as `alpha >= beta`."""
    alpha, beta = window(node, from_ply)
    return alpha > beta


def cuts_off(tree: SearchTree) -> bool:
    """Whether it left any inner node without learning the values of all its moves."""
    opened = (node for node in tree.root.walk() if node.children)
    return any(node.skipped or any(child.lower < child.upper for child in node.children) for node in opened)
