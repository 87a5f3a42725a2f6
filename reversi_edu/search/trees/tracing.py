"""Watching a student's own search: which positions it plays, and which it scores."""

from __future__ import annotations

import sys
from collections.abc import Callable
from numbers import Real
from types import FrameType
from typing import Any

from reversi_edu.checks import brief, name_of
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import checked_depth, checked_evaluate
from reversi_edu.search.trees import tree as trees
from reversi_edu.search.trees.audit import audit
from reversi_edu.search.trees.tree import Node, SearchTree, Step
from reversi_edu.search.visit import checked_value
from reversi_edu.search.watchdog import Stopped, Watchdog, is_watched

TOO_DEEP_NODES = 2_000  # nodes well past the depth asked for; a ply or two may be for sorting moves
IDLE_STEPS = 500_000  # a search that takes this many steps and finds nothing new is going round in circles
IDLE_STEPS_PER_NODE = 100  # and this many more for each node, since it may search them all again
IDLE_REASON = "it kept running without reaching a new position. Is there an endless loop?"

Search = Callable[[Position, int, Evaluate], Any]


class Spy(Position):
    """A position like any other, except that it reports the moves played from it."""

    __slots__ = ("node", "plain", "tracer")

    def __init__(self, plain: Position, node: Node, tracer: Tracer) -> None:
        super().__init__(*plain._identity())
        self.plain, self.node, self.tracer = plain, node, tracer

    def play(self, move: str) -> Position:
        after = self.plain.play(move)
        return self.tracer.played(self.node, move.strip().lower(), after)

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self


class Tracer:
    def __init__(self, tree: SearchTree, evaluate: Evaluate) -> None:
        self.tree = tree
        self._evaluate = evaluate
        self._watchdog = Watchdog(IDLE_STEPS, IDLE_REASON)
        self._too_deep = 0
        self._finished = False
        self._nodes = {tree.root.position: tree.root}  # for a position that was rebuilt, and so is no Spy
        self._scores: dict[tuple[Position, Color], float] = {}
        tree.root.entered = 0
        tree.steps.append(Step("enter", tree.root, None, 0))

    def played(self, parent: Node, move: str, after: Position) -> Position:
        if self._finished:  # a student's cache may keep a Spy for another day
            return after
        child = next((child for child in parent.children if child.move == move), None)
        if child is None:
            if self.tree.nodes >= trees.MAX_RECORDED_NODES:
                limit = f"{trees.MAX_RECORDED_NODES:,} nodes"
                raise Stopped(f"it passed the limit of {limit}. Lower depth")
            self._too_deep += parent.ply > self.tree.depth + 1
            if self._too_deep > TOO_DEEP_NODES:
                reached = f"it reached ply {parent.ply + 1}, though depth is {self.tree.depth}"
                raise Stopped(f"{reached}. Does each call pass depth - 1, and stop at 0?")
            parent.moves = parent.position.legal_moves()
            child = self._nodes[after] = parent.add_child(move, after)
            child.entered = len(self.tree.steps)
            self.tree.nodes += 1
            self._note("play", child)
        return Spy(after, child, self)

    def evaluate(self, position: Position, me: Color | None = None) -> float:
        """The `evaluate` that the student's search is handed. It scores finished games too."""
        if me is None:
            raise TypeError("evaluate needs to know whose value you want: call evaluate(position, me)")
        node = position.node if isinstance(position, Spy) else self._nodes.get(checked_position(position))
        plain = position.plain if isinstance(position, Spy) else position
        score = self._score(plain, me)
        if node is not None and node.value is None:
            node.value = self._score(plain, self.tree.root.position.turn)
            self._note("score", node, score)
        return score

    def _score(self, position: Position, me: Color) -> float:
        if (position, me) not in self._scores:
            score = position.final_score(me) if position.is_over else self._evaluate(position, me)
            self._scores[position, me] = checked_value(score, position)
        return self._scores[position, me]

    def _note(self, kind: Any, node: Node, score: float | None = None) -> None:
        self._watchdog.steps_left = IDLE_STEPS + IDLE_STEPS_PER_NODE * self.tree.nodes
        frame = sys._getframe()
        while frame.f_back and not is_watched(frame.f_code.co_filename):
            frame = frame.f_back
        alpha, beta = (_variable(frame, name) for name in ("alpha", "beta"))
        self.tree.steps.append(Step(kind, node, frame.f_code, frame.f_lineno, alpha, beta, score))

    def run(self, search: Search, root: Position) -> object:
        try:
            with self._watchdog:
                return search(Spy(root, self.tree.root, self), self.tree.depth, self.evaluate)
        finally:
            self._finished = True


def trace_search(
    search: Search, position: Position, depth: int, evaluate: Evaluate | None = None
) -> SearchTree:
    """Run `search(position, depth, evaluate)`, and judge the tree that it visited."""
    if not callable(search):
        raise ValueError(f"expected a function search(position, depth, evaluate), not {brief(search)}")
    position, depth, evaluate = checked_position(position), checked_depth(depth), checked_evaluate(evaluate)
    tree = SearchTree(name_of(search), Node(position), depth, is_traced=True)
    answer = None
    try:
        answer = _value_and_move(Tracer(tree, evaluate).run(search, position))
    except BaseException as error:  # Interrupt and sys.exit() too: the tree so far is the clue
        tree.error = error
    tree.note = audit(tree, answer, evaluate)
    if tree.error is not None:
        stopped = isinstance(tree.error, Stopped)
        cause = (
            f"went wrong: {tree.error}" if stopped else f"raised {type(tree.error).__name__}: {tree.error}"
        )
        tree.note = (
            f"{tree.name} {cause.rstrip('.: ')}{'' if cause.endswith('?') else '.'} This is the tree so far."
        )
    tree.steps.append(Step("end", tree.root if answer else tree.steps[-1].node, None, 0))
    return tree


def _value_and_move(answer: object) -> tuple[float, object]:
    match answer:
        case SearchResult():
            return answer.value, answer.move
        case (Real() as value, move):
            return float(value), move.strip().lower() if isinstance(move, str) else move
    raise Stopped(f"a search must return (value, move), but it returned {brief(answer)}")


def _variable(frame: FrameType, name: str) -> float | None:
    value = frame.f_locals.get(name)
    return float(value) if isinstance(value, Real) else None
