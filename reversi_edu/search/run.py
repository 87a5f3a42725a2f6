"""`rv.minimax` and `rv.alphabeta`: check the arguments, run a textbook search, and report."""

from collections.abc import Callable

from reversi_edu.checks import brief, whole_number
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.result import SearchResult
from reversi_edu.search.textbook import Outcome, alphabeta_search, minimax_search
from reversi_edu.search.visit import Books, Order, Visit

MAX_DEPTH = 128  # no game is longer, passes included


def minimax(
    position: Position, depth: int, evaluate: Evaluate | None = None, *, order: Order | None = None
) -> SearchResult:
    """Search every line `depth` plies deep, and judge its end with `evaluate` (`rv.Evaluation()` by default).

    `order(position)` gives the legal moves in the order to try them. Of equally good moves, the
    first is taken.

    >>> result = rv.minimax(rv.Position.start(), depth=3)
    >>> result.move, result.nodes
    ('d3', 73)
    """
    return _run(minimax_search, position, depth, evaluate, order)


def alphabeta(
    position: Position, depth: int, evaluate: Evaluate | None = None, *, order: Order | None = None
) -> SearchResult:
    """The same value and move as `minimax`, skipping the branches that cannot change them.

    >>> position = rv.Game.parse("f5d6c3").position
    >>> fast, slow = rv.alphabeta(position, depth=3), rv.minimax(position, depth=3)
    >>> fast.value == slow.value, fast.nodes < slow.nodes
    (True, True)
    """
    return _run(alphabeta_search, position, depth, evaluate, order)


def search_each_move(
    position: Position, depth: int, evaluate: Evaluate, order: Order | None = None
) -> dict[str, SearchResult]:
    """A result for every legal move. One alpha-beta search gives only bounds for all but the best."""
    results = {}
    for move in position.legal_moves():
        books = Books(evaluate, order)
        value, line = _search(alphabeta_search, position.play(move), depth - 1, position, books)
        results[move] = SearchResult(position, depth, value, (move, *line), books.nodes)
    return results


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
    position: Position,
    depth: int,
    evaluate: Evaluate | None,
    order: Order | None,
) -> SearchResult:
    position, depth = checked_position(position), checked_depth(depth, lowest=0)
    if order is not None and not callable(order):
        raise ValueError(f"order must be a function order(position) that returns moves, not {brief(order)}")
    books = Books(checked_evaluate(evaluate), order)
    value, line = _search(search, position, depth, position, books)
    return SearchResult(position, depth, value, line, books.nodes)


def _search(
    search: Callable[..., Outcome], position: Position, depth: int, root: Position, books: Books
) -> Outcome:
    return search(Visit(position, books), depth, root.turn, books.evaluate)
