"""The usual kind of check: ask about a list of cases, and compare with the right answers."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from reversi_edu.exercises.mistakes import Case, Mistake, Reply, Suspect, best_fit
from reversi_edu.exercises.student import Student


def plain(answer: Any) -> str:
    """A number, a move, or a few of them, for a person to read."""
    if isinstance(answer, tuple):
        return f"({', '.join(map(plain, answer[:8]))}{', …' * (len(answer) > 8)})"
    return answer if isinstance(answer, str) else f"{answer:,.6g}"


@dataclass(frozen=True)
class Quiz:
    """`cases` come smallest first. `right` takes the same arguments as the student's function."""

    cases: Sequence[Case]
    read: Callable[[object], Any]
    right: Callable[..., Any]
    suspects: Sequence[Suspect]
    same: Callable[[Any, Any], bool] = operator.eq
    also_right: Callable[..., bool] = lambda answer, *arguments: False

    def check(self, student: Student) -> str:
        replies = replies_to(self.cases, lambda case: self.reply(student, case))
        if wrong := [reply for reply in replies if not reply.is_right]:
            mistake = self.mistake(student.name, wrong[0])
            mistake.bug = best_fit(self.suspects, replies, self.same) or mistake.bug
            raise mistake
        return f"It was right in all {len(replies):,} cases."

    def reply(self, student: Student, case: Case) -> Reply:
        answer = student.ask(case, self.read)
        is_right = self.same(self.right(*case.arguments), answer) or self.also_right(answer, *case.arguments)
        return Reply(case, answer, is_right)

    def mistake(self, name: str, reply: Reply) -> Mistake:
        answer, right = plain(reply.answer), plain(self.right(*reply.case.arguments))
        return Mistake(
            f"{reply.case.call(name)} returned {answer}, but the answer is {right}.", None, reply.case
        )


def replies_to(cases: Sequence[Case], reply_to: Callable[[Case], Reply]) -> list[Reply]:
    """It goes on after a wrong answer, since the pattern of wrong answers is what names the bug."""
    replies: list[Reply] = []
    for case in cases:
        try:
            replies.append(reply_to(case))
        except Mistake:
            if all(reply.is_right for reply in replies):
                raise
            break  # a smaller case has already failed
    return replies
