"""`count_leaves` and `leaves_seen`: how big a tree is, and how much of it alpha-beta looks at."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from reversi_edu.exercises.answers import read_number
from reversi_edu.exercises.boards import sample
from reversi_edu.exercises.mistakes import Bug, Case, Suspect
from reversi_edu.exercises.quiz import Quiz
from reversi_edu.exercises.student import Student
from reversi_edu.exercises.wrong_searches import DEPTH_OFF, FREE_PASS, PASS_AS_END
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

Rows = list[list[int]]

END_MISSED = Bug("finished game missed", "A finished game has no moves, but it is still one leaf.")
ALL_NODES = Bug(
    "inner nodes counted", "Count only the positions at the ends of the lines, not those on the way."
)
NO_PRUNING = Bug(
    "no pruning", "Leave a row once it holds a number no higher than what MAX is already sure of."
)
CUT_LEAF = Bug("cut-off leaf not counted", "The leaf that causes a cut-off has been looked at, so it counts.")
STALE_ALPHA = Bug("alpha not kept", "After each row, alpha is the best of all the finished rows' minimums.")
ALPHA_START = Bug("starting value", "Before the first row, MAX is sure of nothing: start alpha at -math.inf.")
ROLES = Bug("MAX and MIN swapped", "MIN picks within a row, so a row is worth its lowest number.")
SKIPPED = Bug("skipped leaves counted", "Count the leaves that it looks at, not those that it skips.")


@dataclass(frozen=True)
class LeafCounter:
    """Counts leaves. Each field, when changed, puts in one bug."""

    finished_game: int = 1
    inner_node: int = 0
    stops_at_pass: bool = False
    pass_plies: int = 1

    def __call__(self, position: Position, depth: int) -> int:
        moves = position.legal_moves()
        if depth <= 0 or (moves == (PASS,) and self.stops_at_pass):
            return 1
        if not moves:
            return self.finished_game
        depth -= self.pass_plies if moves == (PASS,) else 1
        return self.inner_node + sum(self(position.play(move), depth) for move in moves)


def check_count_leaves(student: Student) -> str:
    count = LeafCounter()
    questions = [(position, depth) for position in sample(4, games=6) for depth in (1, 2, 3)]
    questions += [(Position.start(size), depth) for size in (4, 6, 8) for depth in (0, 1, 4)]
    questions.sort(key=lambda question: (question[0].size, question[1], -question[0].empties))
    suspects = [
        Suspect(DEPTH_OFF, lambda position, depth: count(position, depth - 1)),
        Suspect(DEPTH_OFF, lambda position, depth: count(position, depth + 1)),
        Suspect(END_MISSED, LeafCounter(finished_game=0)),
        Suspect(ALL_NODES, LeafCounter(inner_node=1)),
        Suspect(PASS_AS_END, LeafCounter(stops_at_pass=True)),
        Suspect(FREE_PASS, LeafCounter(pass_plies=0)),
    ]
    cases = [Case(question, question[0]) for question in questions]
    return Quiz(cases, read_number, count, suspects).check(student)


def _seen(
    rows: Rows, alpha: float = -inf, cut_leaf: int = 1, keep: Callable[[float, float], float] = max
) -> int:
    seen = 0
    for row in rows:
        cut = next((index for index, leaf in enumerate(row) if leaf <= alpha), None)
        seen += len(row) if cut is None else cut + cut_leaf
        alpha = keep(alpha, min(row) if cut is None else row[cut])
    return seen


def _random_rows(seed: int) -> Rows:
    """No two leaves are equal, so it makes no difference whether a tie cuts off."""
    chance = random.Random(seed)
    leaves = sorted(range(-9, 21), key=lambda _: chance.random())
    return [[leaves.pop() for _ in range(2 + int(chance.random() * 3))] for _ in range(2 + seed // 10)]


def check_leaves_seen(student: Student) -> str:
    trees = [[[3, 5], [2, 9]], [[3, 5], [9, 2]], [[3, 5], [4, 9]], [[3, 12, 8], [2, 4, 6], [14, 5, 1]]]
    trees += map(_random_rows, range(40))
    suspects = [
        Suspect(NO_PRUNING, lambda rows: sum(map(len, rows))),
        Suspect(CUT_LEAF, lambda rows: _seen(rows, cut_leaf=0)),
        Suspect(STALE_ALPHA, lambda rows: _seen(rows, keep=lambda alpha, lowest: lowest)),
        Suspect(STALE_ALPHA, lambda rows: _seen(rows, keep=lambda alpha, lowest: min(rows[0]))),
        Suspect(ALPHA_START, lambda rows: _seen(rows, alpha=0)),
        Suspect(ROLES, lambda rows: _seen([[-leaf for leaf in row] for row in rows])),
        Suspect(SKIPPED, lambda rows: sum(map(len, rows)) - _seen(rows)),
    ]
    return Quiz([Case((rows,)) for rows in trees], read_number, _seen, suspects).check(student)
