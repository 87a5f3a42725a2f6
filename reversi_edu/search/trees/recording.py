"""Recording a textbook search without changing a line of it.

The search calls itself by name. We run a copy of the function in which that name means
`Recorder.call`, so every real call passes through here with its real arguments and its real result.
"""

import inspect
import warnings
from collections.abc import Callable
from functools import cache
from math import inf
from types import CodeType, FunctionType
from typing import Any

from reversi_edu.search.textbook import Outcome
from reversi_edu.search.trees import tree as trees
from reversi_edu.search.trees.tree import Node, SearchTree, Step, backed_up
from reversi_edu.search.visit import Visit


@cache
def line_holding(code: CodeType, words: str) -> int:
    """The number of the line of this function that holds `words`."""
    lines, first = inspect.getsourcelines(code)
    return first + next(index for index, line in enumerate(lines) if words in line)


class Recorder:
    def __init__(self, search: Callable[..., Outcome], tree: SearchTree) -> None:
        self.tree = tree
        self._code = search.__code__
        self._prunes = "alpha" in inspect.signature(search).parameters
        names = search.__globals__ | {search.__name__: self.call}
        self._search: Callable[..., Outcome] = FunctionType(self._code, names, argdefs=search.__defaults__)
        self._open: list[Step] = []  # the latest step of each call that has yet to return

    def call(self, visit: Visit, depth: int, me: Any, evaluate: Any, *window: float) -> Outcome:
        if self._open and not self.tree.note and self.tree.nodes >= trees.MAX_RECORDED_NODES:
            self._stop_recording()
        if self.tree.note:
            return self._search(visit, depth, me, evaluate, *window)
        node = self._enter(visit, depth, *(window or (-inf, inf)) if self._prunes else (None, None))
        value, line = self._search(visit, depth, me, evaluate, *window)
        if not self.tree.note:
            self._leave(node, value)
        return value, line

    def _enter(self, visit: Visit, depth: int, alpha: float | None, beta: float | None) -> Node:
        node = self.tree.root
        if self._open:
            assert visit.parent is not None
            self._open[-1].node.moves = visit.parent.moves
            node = self._open[-1].node.add_child(visit.move, visit.position)
            self.tree.nodes += 1
        node.entered = len(self.tree.steps)
        step = Step("enter", node, self._code, 0, alpha, beta)
        if visit.is_over or depth == 0:
            words = "final_score" if visit.is_over else "return evaluate"
            self._open.append(self._add(step, "leaf", words))
        else:
            self._open.append(
                self._add(step._replace(best=-inf if node.is_max else inf), "enter", "for move in")
            )
        return node

    def _leave(self, node: Node, value: float) -> None:
        latest = self._open.pop()
        node.value = node.lower = node.upper = value
        if latest.kind != "leaf":
            unseen = [(-inf, inf)] * (len(node.moves) - len(node.children))
            node.lower, node.upper = backed_up(
                node.is_max, [(c.lower, c.upper) for c in node.children] + unseen
            )
            if unseen:
                node.cut_at = len(self.tree.steps)
                self._add(latest, "cut off", "break")
            self._add(latest._replace(child=None), "return", "return best")
        node.left = len(self.tree.steps) - 1
        if self._open:
            self._back_up(node, value)

    def _back_up(self, child: Node, value: float) -> None:
        """Note what the parent does with a child's value. A test compares this with its variables."""
        before = self._open[-1]
        assert before.best is not None
        is_max = before.node.is_max
        best = max(before.best, value) if is_max else min(before.best, value)
        step = before._replace(best=best, child=child, improved=best != before.best)
        words = "best, best_line = value" if step.improved else "if value > best"
        if step.alpha is not None and is_max and best > step.alpha:
            step, words = step._replace(alpha=best), "alpha = max"
        if step.beta is not None and not is_max and best < step.beta:
            step, words = step._replace(beta=best), "beta = min"
        self._open[-1] = self._add(step, "back up", words)

    def _add(self, step: Step, kind: Any, words: str) -> Step:
        self.tree.steps.append(step._replace(kind=kind, line_number=line_holding(self._code, words)))
        return self.tree.steps[-1]

    def _stop_recording(self) -> None:
        self.tree.note = (
            f"Recording stopped at the limit of {trees.MAX_RECORDED_NODES:,} nodes; the search went on. "
            f"To see a whole tree, lower depth from {self.tree.depth}."
        )
        warnings.warn(self.tree.note, stacklevel=1)
