"""Judging a traced search by the leaves that it saw, whatever algorithm it followed.

Those leaves prove bounds on every node above them. A branch matters just when some value of it
could reach the root: when what MAX is sure of elsewhere is less than what MIN is sure of elsewhere.
"""

from math import inf, isclose

from reversi_edu.checks import brief
from reversi_edu.evaluation.scores import Evaluate, value_text
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.run import alphabeta
from reversi_edu.search.trees.tree import NEVER, Node, SearchTree, backed_up

Bounds = tuple[float, float]
UNKNOWN: Bounds = (-inf, inf)


class Evidence:
    """What the search saw, by position rather than by path, so that a sound cache counts as having looked."""

    def __init__(self, tree: SearchTree) -> None:
        self._bounds: dict[tuple[Position, int], Bounds] = {}
        self._opened = set()
        for node in tree.root.walk():
            position = checked_position(node.position)
            if position.is_over:  # a search may well score these by itself
                node.value = position.final_score(tree.root.position.turn)
            if (
                node.value is not None
                and node.ply <= tree.depth
                and (position.is_over or node.ply == tree.depth)
            ):
                self._bounds[position, node.ply] = node.value, node.value
            elif node.children and node.ply < tree.depth:
                self._opened.add((position, node.ply))

    def bounds(self, position: Position, ply: int) -> Bounds:
        if (position, ply) in self._opened and (position, ply) not in self._bounds:
            children = [self.bounds(position.play(move), ply + 1) for move in position.legal_moves()]
            self._bounds[position, ply] = backed_up(ply % 2 == 0, children)
        return self._bounds.get((position, ply), UNKNOWN)


def audit(tree: SearchTree, answer: tuple[float, object] | None, evaluate: Evaluate) -> str:
    """Fill in the tree's bounds and verdicts, and sum them up. `answer` is None if the search failed."""
    evidence = Evidence(tree)
    for node in tree.root.walk():
        node.lower, node.upper = evidence.bounds(checked_position(node.position), node.ply)
    first_leaf = _order_by_first_leaf(tree)
    _mark_needless(tree.root, -inf, inf, first_leaf)
    if answer is None:
        return ""
    verdict = _answer_sentence(tree, *answer, evaluate)
    if unwatched := _unwatched_sentence(tree):
        return f"{verdict} {unwatched}"
    _mark_missed(tree, evidence, tree.root, -inf, inf)
    return " ".join([verdict, *_work_sentences(tree)])


def _unwatched_sentence(tree: SearchTree) -> str:
    """Why the search's work cannot be judged, if it cannot."""
    if tree.root.position.is_over:
        return ""
    if not tree.root.children:
        return "It played no move from the position given. If it keeps a cache between calls, empty it first."
    guessed = [node for node in tree.root.walk() if not node.children and not node.position.is_over]
    if guessed and not any(step.kind == "score" for step in tree.steps):
        return "It never called the evaluate that it was handed, so its branches cannot be judged."
    return ""


def _order_by_first_leaf(tree: SearchTree) -> dict[Node, int]:
    """Put children in the order they were really searched; merely playing a move, to sort it, is not that."""
    first_leaf: dict[Node, int] = {}
    for index, step in enumerate(tree.steps):
        is_leaf = step.node.position.is_over or step.node.ply >= tree.depth
        node: Node | None = step.node
        while node is not None:
            node.left = index
            if step.kind == "score" and is_leaf:
                first_leaf.setdefault(node, index)
            node = node.parent
    for node in tree.root.walk():
        node.children.sort(key=lambda child: first_leaf.get(child, NEVER))
    return first_leaf


def _narrowed(node: Node, alpha: float, beta: float, others: list[Bounds]) -> Bounds:
    """What each side is sure of below `node`, given these bounds on its other children."""
    if node.is_max:
        return max([alpha, *(lower for lower, _ in others)]), beta
    return alpha, min([beta, *(upper for _, upper in others)])


def _mark_needless(node: Node, alpha: float, beta: float, searched: dict[Node, int]) -> None:
    for child in filter(searched.__contains__, node.children):
        if alpha >= beta:
            child.verdict = "needless"
        else:
            _mark_needless(child, alpha, beta, searched)
            alpha, beta = _narrowed(node, alpha, beta, [(child.lower, child.upper)])


def _mark_missed(tree: SearchTree, evidence: Evidence, node: Node, alpha: float, beta: float) -> None:
    position = checked_position(node.position)
    if not node.children or node.ply >= tree.depth:
        if node.lower < node.upper:
            node.verdict = "missed"
            tree.missed.add(node.line)
        return
    bounds = {move: evidence.bounds(position.play(move), node.ply + 1) for move in node.moves}
    visited = {child.move: child for child in node.children}
    for move, (lower, upper) in bounds.items():
        low, high = _narrowed(node, alpha, beta, [bounds[other] for other in bounds if other != move])
        if max(low, lower) >= min(high, upper):
            continue
        if move in visited:
            _mark_missed(tree, evidence, visited[move], low, high)
        else:
            tree.missed.add((*node.line, move))


def _answer_sentence(tree: SearchTree, value: float, move: object, evaluate: Evaluate) -> str:
    position = checked_position(tree.root.position)
    is_legal = isinstance(move, str) and move in position.legal_moves()

    def theirs_first(at: Position) -> list[str]:  # because of equally good moves, the first is taken
        return sorted(at.legal_moves(), key=lambda other: other != move)

    right = alphabeta(position, tree.depth, evaluate, order=theirs_first)
    said = f"{tree.name} returned {value_text(value)} and {move if is_legal else brief(move)}"
    if not isclose(value, right.value, rel_tol=1e-12, abs_tol=1e-9):
        return f"{said}, but the answer is {value_text(right.value)} and {right.move}."
    if move != right.move and not position.is_over:
        return f"{said}. The value is right, but the move that earns it is {right.move}."
    tree.best_line = right.line
    return f"{said}, which is right."


def _is_whole(tree: SearchTree) -> bool:
    return all(len(node.children) == len(node.moves) for node in tree.root.walk() if node.ply < tree.depth)


def _work_sentences(tree: SearchTree) -> list[str]:
    def branches(lines: set[tuple[str, ...]]) -> str:
        example = " ".join(min(lines, key=lambda line: (len(line), line))) or "the root"
        return f"1 branch ({example})" if len(lines) == 1 else f"{len(lines):,} branches (such as {example})"

    scored = [node.ply for node in tree.root.walk() if node.value is not None and not node.position.is_over]
    sentences = []
    if scored and max(scored) != tree.depth:
        sentences.append(f"The deepest positions that it scored were at ply {max(scored)}, not {tree.depth}.")
    if tree.missed:
        sentences.append(f"It skipped {branches(tree.missed)} that could change the answer.")
    needless = tree.needless
    if needless and _is_whole(tree):
        sentences.append(f"It searched the whole tree, where alpha-beta would skip {branches(needless)}.")
    elif needless:
        sentences.append(f"It searched {branches(needless)} that alpha-beta would cut off.")
        if all(len(line) == tree.depth for line in needless):
            sentences.append(
                "All are leaves: it misses cut-offs at the last ply, or scores leaves to sort them."
            )
    if any(step.kind == "score" and abs(step.best or 0) != abs(step.node.value or 0) for step in tree.steps):
        sentences.append(
            "It asked evaluate about both sides, as negamax does, but this evaluation is not zero-sum: "
            "one side's value is not minus the other's."
        )
    return sentences or ["It skipped nothing that mattered, and searched nothing without need."]
