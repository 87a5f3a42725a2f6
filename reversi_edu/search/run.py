"""`rv.minimax` and `rv.alphabeta`: check the arguments, run a textbook search, and report."""

from collections.abc import Callable
from typing import Any

from reversi_edu.checks import brief, whole_number
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.result import SearchResult
from reversi_edu.search.textbook import Outcome, alphabeta_search, minimax_search
from reversi_edu.search.trees.numbers import NumberTree
from reversi_edu.search.trees.recording import Recorder
from reversi_edu.search.trees.tree import Node, SearchTree
from reversi_edu.search.visit import Books, Order, Visit

MAX_DEPTH = 128  # no game is longer, passes included

Numbers = list[Any] | tuple[Any, ...]


def minimax(
    position: Position | Numbers,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    order: Order | None = None,
    record: bool = False,
) -> SearchResult:
    """Search every line `depth` plies deep, and judge its end with `evaluate` (`rv.Evaluation()` by default).

    `order(position)` gives the legal moves in the order to try them. Of equally good moves, the
    first is taken. With `record`, the result's `.tree` holds all that was visited.

    In place of a position it takes a tree of numbers, as nested lists, and needs no depth.

    >>> result = rv.minimax(rv.Position.start(), depth=3)
    >>> result.move, result.nodes
    ('d3', 73)
    >>> rv.minimax([[3, 12, 8], [2, 4, 6], [14, 5, 2]])
    <B: MAX 3; depth 2, 13 nodes>
    """
    return _run(minimax_search, position, depth, evaluate, order, record)


def alphabeta(
    position: Position | Numbers,
    depth: int | None = None,
    evaluate: Evaluate | None = None,
    *,
    order: Order | None = None,
    record: bool = False,
) -> SearchResult:
    """The same value and move as `minimax`, skipping the branches that cannot change them.

    >>> position = rv.Game.parse("f5d6c3").position
    >>> fast, slow = rv.alphabeta(position, depth=3), rv.minimax(position, depth=3)
    >>> fast.value == slow.value, fast.nodes < slow.nodes
    (True, True)
    """
    return _run(alphabeta_search, position, depth, evaluate, order, record)


def checked_depth(depth: object, lowest: int = 1) -> int:
    return whole_number("depth", depth, lowest, MAX_DEPTH)


def checked_evaluate(evaluate: Evaluate | None) -> Evaluate:
    if evaluate is None:
        return Evaluation()
    if isinstance(evaluate, type):
        raise ValueError(f"evaluate is the class {evaluate.__name__}; make one, with {evaluate.__name__}(…)")
    if not callable(evaluate):
        raise ValueError(f"evaluate must be a function evaluate(position, me), not {brief(evaluate)}")
    return evaluate


def _run(
    search: Callable[..., Outcome],
    position: Position | Numbers,
    depth: int | None,
    evaluate: Evaluate | None,
    order: Order | None,
    record: bool,
) -> SearchResult:
    root, depth = _root_and_depth(position, depth)
    if order is not None and not callable(order):
        raise ValueError(f"order must be a function order(position) that returns moves, not {brief(order)}")
    books = Books(checked_evaluate(evaluate), order)
    tree = SearchTree("Minimax" if search is minimax_search else "Alpha-beta", Node(root), depth)
    run = Recorder(search, tree).call if record else search
    value, line = run(Visit(root, books), depth, root.turn, books.evaluate)
    tree.best_line = line
    return SearchResult(root, depth, value, line, books.nodes, tree if record else None)


def _root_and_depth(position: Position | Numbers, depth: int | None) -> tuple[Position | NumberTree, int]:
    if not isinstance(position, list | tuple):
        return checked_position(position), checked_depth(depth, lowest=0)
    root = NumberTree.read(position)
    if depth is not None and checked_depth(depth, lowest=0) < root.height:
        raise ValueError(f"this tree of numbers is {root.height} plies deep, not {depth}; leave depth out")
    return root, root.height
