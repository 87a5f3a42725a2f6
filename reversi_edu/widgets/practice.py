"""Working through a set of puzzles, and what the browser is told about it."""

from typing import Any

from reversi_edu.coach.puzzles.marking import MarkPuzzle
from reversi_edu.coach.puzzles.puzzle import PuzzleSet
from reversi_edu.rules.game import Game
from reversi_edu.widgets.attempt import Attempt
from reversi_edu.widgets.frames import frames_of, legal_state, marks_state, side_name


class Practice:
    def __init__(self, puzzles: PuzzleSet) -> None:
        self.puzzles = puzzles
        self._index = 0
        self._solved: set[int] = set()
        self.attempt = Attempt(puzzles.puzzle_at(0))

    def act(self, deed: str, board: str, square: str = "") -> None:
        """`board` names what the browser was showing, so that a click on an older board is dropped."""
        if board != self._board():
            return
        match deed:
            case "click":
                self.attempt.click(square)
            case "check":
                self.attempt.check()
            case "hint":
                self.attempt.hint()
            case "again":
                self.attempt.try_again()
            case "next" | "previous":
                self._go_to(self._index + (1 if deed == "next" else -1))
        self.tick()

    def tick(self) -> None:
        self.attempt.errand.tick()
        if self.attempt.status == "right":
            self._solved.add(self._index)

    def stop(self) -> None:
        self.attempt.errand.stop()

    def _has(self, index: int) -> bool:
        return index >= 0 and (self.puzzles.length is None or index < self.puzzles.length)

    def _go_to(self, index: int) -> None:
        if self._has(index):
            self.stop()
            self._index, self.attempt = index, Attempt(self.puzzles.puzzle_at(index))

    def _board(self) -> str:
        return f"{self._index} {self.attempt.step.position.to_text()}"

    def _title(self) -> str:
        if self.puzzles.length == 1:
            return self.puzzles.title
        out_of = "" if self.puzzles.length is None else f" of {self.puzzles.length}"
        return f"{self.puzzles.title} · puzzle {self._index + 1}{out_of} · {len(self._solved)} solved"

    def state(self) -> dict[str, Any]:
        """`frontend/types.d.ts` describes the same fields."""
        attempt = self.attempt
        position, verdict, status = attempt.step.position, attempt.verdict, attempt.status
        is_marking = isinstance(attempt.step, MarkPuzzle)
        frames = frames_of(verdict.play if verdict else Game(position))
        asked = dict.fromkeys(attempt.step.lit, "hint") | dict.fromkeys(sorted(attempt.marked), "chosen")
        frames[0]["marks"] = marks_state(asked)
        if verdict is not None:
            frames[-1]["marks"] = frames[-1].get("marks", {}) | marks_state(verdict.marks)
        can_move = status == "open" and not is_marking and not attempt.is_busy
        return {
            "board": self._board(),
            "title": self._title(),
            "question": attempt.puzzle.question,
            "status": "busy" if attempt.is_busy else status,
            "busy": attempt.is_busy,
            "isMarking": is_marking,
            "turn": side_name(position.turn),
            "legal": legal_state(position) if can_move else {},
            "frames": frames,
            "feedback": attempt.notice or (verdict.text if verdict else ""),
            "moral": attempt.puzzle.moral if status == "right" else "",
            "hints": list(attempt.hints),
            "hasMoreHints": attempt.has_more_hints,
            "hasPrevious": self._has(self._index - 1),
            "hasNext": self._has(self._index + 1),
        }
