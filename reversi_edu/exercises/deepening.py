"""`deepening`: judged by the searches that it asks for, and by whose move it returns."""

from functools import cache
from itertools import accumulate

from reversi_edu.checks import whole_number
from reversi_edu.exercises.answers import read_move
from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.student import Student
from reversi_edu.rules.position import Position
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import alphabeta

DEEPEST = 4  # the most that any budget here pays for
# In each, the best move changes with every ply.
POSITIONS = ["-------OOO---OXO--XOXX---O--X------- X", "-------XO--X-XXOX---XXX--O-XX------- O"]

NOT_IN_TURN = Bug("depths out of turn", "Search to depth 1, then 2, then 3, each once.")
OVERSPENT = Bug(
    "budget overspent", "Add up the nodes of all the searches, and compare the total with budget."
)
UNDERSPENT = Bug("stops early", "Start the next search whenever the total so far is less than budget.")
OLD_MOVE = Bug(
    "shallower move", "The deepest search knows most. Return its move, whatever its value or cost."
)


class WentTooDeep(BaseException):
    """Ends a run before it starts a search that would take minutes."""


@cache
def _result(position: Position, depth: int) -> SearchResult:
    return alphabeta(position, depth)


def _run(student: Student, position: Position, budget: int) -> tuple[Case, list[int], str | None]:
    """The depths that it searched, and the move that it returned."""
    depths: list[int] = []

    def search(position: Position, depth: int) -> SearchResult:
        depths.append(whole_number("depth", depth, 0))
        if depth > DEEPEST or len(depths) > 2 * DEEPEST:
            raise WentTooDeep
        return _result(position, depth)

    case = Case((position, budget, search), position, "search = rv.alphabeta")
    try:
        return case, depths, student.ask(case, read_move)
    except Mistake as mistake:
        if not isinstance(mistake.__cause__, WentTooDeep):
            raise
        return case, depths, None


def _check_budget(student: Student, position: Position, budget: int, deepest: int) -> None:
    case, depths, move = _run(student, position, budget)
    depths = depths[1:] if depths[:1] == [0] else depths  # starting at 0 wastes one node, no more
    call, right = case.call(student.name), _result(position, deepest).move
    if depths != list(range(1, len(depths) + 1)) or not depths:
        raise Mistake(f"{call} searched to the depths {depths}.", NOT_IN_TURN, case)
    if len(depths) != deepest:
        costs = " + ".join(str(_result(position, depth).nodes) for depth in range(1, deepest + 1))
        finding = f"{call} should end with depth {deepest}, which brings the nodes to {costs}."
        if len(depths) > deepest:
            raise Mistake(f"{finding} It went on to depth {deepest + 1}.", OVERSPENT, case)
        raise Mistake(f"{finding} It ended with depth {depths[-1]}.", UNDERSPENT, case)
    if move != right:
        is_old = move in [_result(position, depth).move for depth in depths]
        finding = f"{call} returned {move}, but its search to depth {deepest} found {right}."
        raise Mistake(finding, OLD_MOVE if is_old else None, case)


def check_deepening(student: Student) -> str:
    for position in map(Position.parse, POSITIONS):
        totals = [0, *accumulate(_result(position, depth).nodes for depth in range(1, DEEPEST + 1))]
        for depth in range(1, DEEPEST + 1):
            # Just inside each end of the budgets that stop at this depth, so that < and <= both pass.
            for budget in (totals[depth - 1] + 2, totals[depth] - 1):
                _check_budget(student, position, budget, depth)
    return "With every budget, it stopped at the right depth and returned that search's move."
