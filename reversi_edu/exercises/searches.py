"""`minimax`, `alphabeta` and `cached`: first the answers, then the work that led to them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from reversi_edu.evaluation.scores import is_result
from reversi_edu.exercises.answers import read_value_and_move
from reversi_edu.exercises.diagnosis import has_right_value, search_bug
from reversi_edu.exercises.mistakes import Bug, Case, Mistake, Reply
from reversi_edu.exercises.moves import choice_mistake
from reversi_edu.exercises.pruning import NO_PRUNING, check_pruning
from reversi_edu.exercises.quiz import replies_to
from reversi_edu.exercises.search_cases import TRANSPOSING, leaf_count, search_case, search_cases
from reversi_edu.exercises.student import Student
from reversi_edu.exercises.tables import NO_TABLE, check_table
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position
from reversi_edu.search.run import alphabeta
from reversi_edu.search.trees.tracing import trace_search
from reversi_edu.search.trees.tree import SearchTree


class Examination:
    """Traces a student's search on each case, and keeps the trees."""

    def __init__(self, student: Student) -> None:
        self.student = student
        self.trees: dict[Case, SearchTree] = {}
        self._evaluated: Counter[Case] = Counter()

    def check_answers(self, cases: list[Case]) -> str:
        replies = replies_to(cases, self._reply)
        if wrong := [reply for reply in replies if not reply.is_right]:
            raise replace(_wrong_answer(self.student.name, wrong[0]), bug=search_bug(replies, self.trees))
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
        is_right = bool(tree.best_line)  # the audit gives a best line only to a right answer
        return Reply(case, answers[0], is_right)


def _wrong_answer(name: str, reply: Reply) -> Mistake:
    case, (value, move) = reply.case, reply.answer
    right = alphabeta(*case.arguments)
    finding = f"{case.call(name)} returned ({value:.10g}, {move!r})"
    if has_right_value(reply):
        finding += f". The value is right, but the move that earns it is {right.move}."
    else:
        finding += f", but the answer is ({right.value:.10g}, {right.move!r})."
    if is_result(value) or is_result(right.value):
        finding += " A won game is worth a million plus the margin."
    return choice_mistake(finding, case, move, right.line[0])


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
