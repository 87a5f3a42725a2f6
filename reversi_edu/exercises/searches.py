"""`minimax`, `alphabeta` and `cached`: first the answers, then the work that led to them."""

from collections import Counter
from collections.abc import Callable
from math import isclose

from reversi_edu.evaluation.scores import is_result
from reversi_edu.exercises.answers import read_value_and_move
from reversi_edu.exercises.mistakes import Bug, Case, Mistake, Reply, best_fit
from reversi_edu.exercises.moves import choice_mistake
from reversi_edu.exercises.pruning import NO_PRUNING, check_pruning
from reversi_edu.exercises.quiz import replies_to
from reversi_edu.exercises.search_cases import TRANSPOSING, leaf_count, search_case, search_cases
from reversi_edu.exercises.student import Student
from reversi_edu.exercises.tables import NO_TABLE, check_table, table_bug
from reversi_edu.exercises.wrong_searches import NOT_SWAPPED, OWN_EVALUATION, PASS_AS_END, suspects
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS
from reversi_edu.search.run import alphabeta
from reversi_edu.search.trees.tracing import trace_search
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


class Examination:
    """Traces a student's search on each case, and keeps the trees."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self.trees: dict[Case, SearchTree] = {}
        self._evaluated: Counter[Case] = Counter()

    def check_answers(self, cases: list[Case]) -> str:
        replies = replies_to(cases, self._reply)
        if wrong := [reply for reply in replies if not reply.is_right]:
            raise self._mistake(wrong[0], replies)
        return f"It gave the right value and move in all {len(replies)} searches."

    def check_unwatched(self, case: Case, bug: Bug) -> None:
        """A search that rebuilds the position leaves no tree, so all that can be judged is its count."""
        leaves = leaf_count(*case.arguments[:2])
        if not self.trees[case].root.children and self._evaluated[case] >= leaves:
            finding = (
                f"Its answers are right, but {case.call(self.student.name)} evaluated all {leaves:,} leaves."
            )
            raise Mistake(finding, bug, case)

    def _reply(self, case: Case) -> Reply:
        answers = []

        def search(position: Position, depth: int, evaluate: Callable[..., float]) -> object:
            def counting(position: Position, me: Color | None = None) -> float:
                self._evaluated[case] += 1
                return evaluate(position, me)

            answers.append(self.student.answer((position, depth, counting), read_value_and_move))
            return answers[0]

        with self.student.trying(case):
            tree = trace_search(search, *case.arguments)
            if tree.error is not None:
                raise tree.error
        self.trees[case] = tree
        return Reply(
            case, answers[0], is_right=bool(tree.best_line)
        )  # the audit gives only a right one a line

    def _mistake(self, reply: Reply, replies: list[Reply]) -> Mistake:
        case, (value, move) = reply.case, reply.answer
        right = alphabeta(*case.arguments)
        finding = f"{case.call(self.student.name)} returned {_pair(value, move)}"
        if _has_right_value(reply):
            finding += f". The value is right, but the move that earns it is {right.move}."
        else:
            finding += f", but the answer is {_pair(right.value, right.move)}."
        if is_result(value) or is_result(right.value):
            finding += " A won game is worth a million plus the margin."
        mistake = choice_mistake(finding, case, move, right.line[0])
        mistake.bug = (
            self._move_bug(reply, replies) if _has_right_value(reply) else self._value_bug(reply, replies)
        )
        return mistake

    def _value_bug(self, reply: Reply, replies: list[Reply]) -> Bug | None:
        tree, trees = self.trees[reply.case], list(self.trees.values())
        if tree.root.children and not any(step.kind == "score" for each in trees for step in each.steps):
            return OWN_EVALUATION
        values = [Reply(each.case, each.answer[0], _has_right_value(each)) for each in replies]
        if bug := best_fit(suspects(reply.answer[0]), values, isclose):
            return bug
        if any(node.ply > tree.depth and node.value is not None for node in tree.root.walk()):
            return NO_LIMIT
        if any(map(_is_inside_out, trees)):
            return NOT_SWAPPED
        return table_bug(tree, trees[: trees.index(tree)]) or (SKIPS if tree.missed else None)

    def _move_bug(self, reply: Reply, replies: list[Reply]) -> Bug | None:
        """A wrong move with the right value is often luck, so a wrong value elsewhere says more."""
        if wrong_value := next((each for each in replies if not _has_right_value(each)), None):
            return self._value_bug(wrong_value, replies)
        wrong = [each for each in replies if not each.is_right]
        if all(each.case.arguments[0].legal_moves() == (PASS,) for each in wrong):
            return PASS_AS_END
        # One ply deep every value is exact, so a search that goes wrong there has no bound to blame.
        is_legal = all(each.answer[1] in each.case.arguments[0].legal_moves() for each in wrong)
        return (
            MOVE_ON_A_BOUND
            if is_legal and all(each.case.arguments[1] > 1 for each in wrong)
            else MOVE_NOT_KEPT
        )


def _pair(value: float, move: str | None) -> str:
    return f"({value:.10g}, {move!r})"


def _is_inside_out(tree: SearchTree) -> bool:
    """Whether it went on while its own variable `alpha` was above its `beta`."""
    windows = [(step.alpha, step.beta) for step in tree.steps]
    return any(alpha is not None and beta is not None and alpha > beta for alpha, beta in windows)


def _has_right_value(reply: Reply) -> bool:
    return reply.is_right or isclose(reply.answer[0], alphabeta(*reply.case.arguments).value)


def check_minimax(student: Student) -> str:
    return Examination(student).check_answers(search_cases())


def check_alphabeta(student: Student) -> str:
    examination = Examination(student)
    answers = examination.check_answers(search_cases())
    examination.check_unwatched(search_cases()[-1], NO_PRUNING)
    return f"{answers} {check_pruning(student.name, examination.trees)}"


def check_cached(student: Student) -> str:
    examination = Examination(student)
    cases = [search_case(Position.parse(text), depth) for text, depth in TRANSPOSING]
    answers = examination.check_answers([*search_cases(), *cases])
    examination.check_unwatched(cases[0], NO_TABLE)
    return f"{answers} {check_table(student.name, examination.trees)}"
