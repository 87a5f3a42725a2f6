"""Stepping through a recorded tree: the step, the folds, the node picked and the quiz."""

from reversi_edu.search.trees.narration import Question, question
from reversi_edu.search.trees.tree import Node, SearchTree
from reversi_edu.search.trees.view import Line, ancestors, first_unfolded, worth_a_look

MAX_UNFOLDED = 100  # nodes opened by hand; past this the oldest fold again, so that the page stays quick


class Stepper:
    def __init__(self, tree: SearchTree, *, at_end: bool, quiz: bool) -> None:
        self.tree = tree
        self.last = len(tree.steps) - 1
        self.index = self.last if at_end else 0
        self.picked: Line | None = None
        self.quiz = quiz
        self.asking: Question | None = None
        self.feedback = ""
        self.marks: dict[int, bool] = {}  # whether the first answer at each step was right
        self._always_open = first_unfolded(tree)
        self._open_at_end = worth_a_look(tree)
        self._by_hand: dict[Line, bool] = {}

    def unfolded(self) -> set[Line]:
        here = self.tree.steps[self.index].node.line
        lines = self._always_open | (
            self._open_at_end if self.index == self.last else ancestors(here) | {here}
        )
        return {line for line in lines | self._by_hand.keys() if self._by_hand.get(line, True)}

    def go_to(self, step: int) -> None:
        """In a quiz, the only way forward is `forward`."""
        self._arrive(min(step, self.index) if self.quiz else step)

    def back(self) -> None:
        self._arrive(self.index - 1)

    def forward(self) -> None:
        self.asking = question(self.tree, self.index) if self.quiz else None
        self.picked, self.feedback = None, ""
        if self.asking is None:
            self._arrive(self.index + 1)

    def answer(self, choice: str) -> None:
        if asked := self.asking:
            self.marks.setdefault(self.index, choice == asked.answer)
            self._arrive(self.index + 1)
            self.feedback = f"{'Right' if choice == asked.answer else 'No'}: {asked.reason}"

    def set_quiz(self, on: bool) -> None:
        self.quiz, self.marks = on, {}
        self._arrive(0 if on and self.index == self.last else self.index)

    def fold(self, line: list[str]) -> None:
        """Fold this node if it is open, and open it if it is folded."""
        is_open = tuple(line) in self.unfolded()
        self._by_hand.pop(tuple(line), None)
        self._by_hand[tuple(line)] = not is_open
        if len(self._by_hand) > MAX_UNFOLDED:
            del self._by_hand[next(old for old in self._by_hand if old not in ancestors(tuple(line)))]

    def pick(self, line: list[str]) -> None:
        self.picked = tuple(line)
        if self.picked not in self.unfolded():
            self.fold(line)

    def node_at(self, line: Line) -> Node:
        """The node at the end of `line`, made up on the spot if the search never went there."""
        node = self.tree.root
        for move in line:
            visited = next((child for child in node.children if child.move == move), None)
            node = visited or Node(node.position.play(move), move, node, node.ply + 1)
        return node

    def _arrive(self, step: int) -> None:
        self.index = max(0, min(step, self.last))
        self.picked, self.asking, self.feedback = None, None, ""
        for line in ancestors(self.tree.steps[self.index].node.line):  # never hide the node being searched
            if self._by_hand.get(line) is False:
                del self._by_hand[line]
