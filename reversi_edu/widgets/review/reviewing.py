"""Going through a review, and what the browser is told about it. The playing board shows one too."""

import time
from collections.abc import Collection, Sequence
from dataclasses import asdict
from typing import Any

from reversi_edu.coach.move_values import MoveValue
from reversi_edu.coach.openings.names import opening_text
from reversi_edu.coach.puzzles.endless import endless_puzzles
from reversi_edu.coach.review import report
from reversi_edu.coach.review.claims.claim import Drawing
from reversi_edu.coach.review.mistakes import practice_set
from reversi_edu.coach.review.notes import Note, note_on, placed
from reversi_edu.coach.review.saved import save_review, saved_notes
from reversi_edu.coach.review.story import story_of, weightiest
from reversi_edu.pictures.svg import image_source
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.saving.notebook import learners_store
from reversi_edu.widgets.puzzle.practice import Practice
from reversi_edu.widgets.review.exploring import Exploring
from reversi_edu.widgets.shared.background_task import BackgroundTask
from reversi_edu.widgets.shared.board_state import drawing_state, frames_of, marks_state, side_name

SLICE_SECONDS = 0.4  # of analysis between two reports of progress


class Reviewing:
    def __init__(self, game: Game, notes: Sequence[Note] = (), learners: Collection[Color] = ()) -> None:
        """The notes not given are worked out tick by tick. `learners` are the sides that may practise."""
        self._store, self._was_read = learners_store(), False
        self.game, self.notes = game, list(notes) or saved_notes(self._store, game)
        self._moves, self._learners = placed(game), learners or (BLACK, WHITE)
        self._task = BackgroundTask()
        self._exploring: Exploring | None = None
        self._practice: Practice | None = None
        self._practices: dict[str, Practice] = {}  # for each side, so that leaving forgets nothing
        self._index = self._worst()
        if notes:
            self._save()

    @property
    def note(self) -> Note:
        return self.notes[self._index]

    def act(self, deed: str, place: int = 0, square: str = "", side: str = "") -> None:
        if len(self.notes) < len(self._moves):
            return
        if not self._was_read:
            self._was_read = True
            self._save()
        match deed:
            case "click" if self._exploring:
                self._exploring.click(square)
            case "take_back" if self._exploring:
                self._exploring.take_back()
            case "go_to":
                self._go_to(place)
            case "step":
                self._go_to(self._index + place)
            case "back":
                self._go_to(self._index)
            case "explore":
                self._go_to(self._index)
                self._exploring = Exploring(self.note.position)
            case "practise" if notes := self._mistakes(Color[side.upper()]):
                self._go_to(self._index)
                if side not in self._practices:
                    self._practices[side] = Practice(practice_set([(self.game, note) for note in notes]))
                self._practice = self._practices[side]
            case "train" if tip := story_of(self.notes, self._learners).tip:
                self._go_to(self._index)
                self._practice = Practice(endless_puzzles(tip.theme, "easy", seed=0))

    def _go_to(self, index: int) -> None:
        """Show this move, leaving any other line or puzzle."""
        self.stop()
        self._exploring = self._practice = None
        self._index = min(max(index, 0), len(self.notes) - 1)

    def practise(self, **details: Any) -> None:
        if self._practice:
            self._practice.act(**details)

    def tick(self) -> None:
        if len(self.notes) < len(self._moves) and not self._task.is_busy:
            self._task.run(self._more_notes, self._keep)
        self._task.tick()
        if self._exploring:
            self._exploring.task.tick()
        if self._practice:
            self._practice.tick()

    def stop(self) -> None:
        self._task.stop()
        if self._exploring:
            self._exploring.task.stop()
        if self._practice:
            self._practice.stop()

    def _more_notes(self) -> list[Note]:
        notes, until = list(self.notes), time.monotonic() + SLICE_SECONDS
        while len(notes) < len(self._moves) and time.monotonic() < until:
            notes.append(note_on(*self._moves[len(notes)]))
        return notes

    def _keep(self, notes: list[Note]) -> None:
        self.notes = notes
        self._index = self._worst()
        self._save()

    def _save(self) -> None:
        save_review(self._store, self.game, self.notes, was_read=self._was_read)

    def _worst(self) -> int:
        """Where to begin: at the learner's move that mattered most."""
        return weightiest(self.notes, self._learners).number - 1 if self.notes else 0

    def _mistakes(self, side: Color) -> list[Note]:
        return [note for note in self.notes if note.is_mistake and note.position.turn is side]

    def state(self) -> dict[str, Any]:
        """`types.d.ts` describes the same fields."""
        practice = self._practice.state() if self._practice else None
        is_done = len(self.notes) == len(self._moves)
        is_waiting = self._exploring and self._exploring.task.is_busy
        return {
            "title": report.title_of(self.game),
            "done": len(self.notes),
            "total": len(self._moves),
            "busy": not is_done or bool(is_waiting) or (practice is not None and practice["busy"]),
            "found": self._found() if is_done else None,
            "exploring": self._exploring.state() if self._exploring else None,
            "practice": practice,
        }

    def _found(self) -> dict[str, Any]:
        note, graded = self.note, [note for note in self.notes if note.grade]
        story, reason = story_of(self.notes, self._learners), note.reason
        on_played, on_best = (reason.on_played, reason.on_best) if reason else (Drawing(), Drawing())
        return {
            "story": str(story),
            "lesson": asdict(story.tip.lesson) if story.tip else None,
            "opening": opening_text(self.game),
            "graph": image_source(report.graph_of(self.notes).svg),
            "caveat": report.caveat(self.notes),
            "hasDoubt": any(each.ideal.doubt for each in self.notes),
            "place": self._index,
            "grade": note.grade or "good",
            "headline": report.headline(note),
            "reason": reason.text if reason else "",
            "reasonsLesson": asdict(reason.lesson) if reason and reason.lesson else None,
            "played": _line_state("Played", note.actual, "wrong" if note.grade else "right", on_played),
            "best": _line_state("Best", note.ideal, "right", on_best),
            "sides": [
                {
                    "side": side_name(side),
                    "canPractise": side in self._learners and bool(self._mistakes(side)),
                    "slips": [_slip_state(note) for note in graded if note.position.turn is side],
                }
                for side in (BLACK, WHITE)
            ],
        }


def _line_state(name: str, move_value: MoveValue, mark: str, drawing: Drawing) -> dict[str, Any]:
    """It opens where the reason is drawn, or else with the move marked."""
    frames = frames_of(move_value.play)
    frames[0]["marks"] = marks_state({move_value.move: mark})
    for ply, frame in enumerate(frames):  # the moves so far, in place of the usual caption
        moves = move_value.play.moves
        frame["caption"] = (
            f"After {'… ' * (ply > 8)}{' '.join(moves[:ply][-8:])}" if ply else "Before the move"
        )
    drawn = drawing_state(move_value.play, drawing)
    frames[drawing.ply] |= drawn | {"marks": drawn["marks"] | frames[drawing.ply].get("marks", {})}
    title = f"{name}: {move_value.move}. {move_value.play.start.turn} {move_value.fate}."
    return {"title": title, "moves": move_value.line, "frames": frames, "from": drawing.ply}


def _slip_state(note: Note) -> dict[str, Any]:
    label = f"{note.number}. {note.played}"
    return {"place": note.number - 1, "label": label, "grade": note.grade, "turns": note.is_turning_point}
