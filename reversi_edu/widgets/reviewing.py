"""Going through a review, and what the browser is told about it. The playing board shows one too."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from reversi_edu.coach import report
from reversi_edu.coach.mistakes import practice_set
from reversi_edu.coach.outlook import Outlook
from reversi_edu.coach.review import Note, note_on, placed
from reversi_edu.pictures.svg import image_source
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.widgets.errand import Errand
from reversi_edu.widgets.exploring import Exploring
from reversi_edu.widgets.frames import frames_of, marks_state, side_name
from reversi_edu.widgets.practice import Practice

SLICE_SECONDS = 0.4  # of analysis between two reports of progress


class Reviewing:
    def __init__(self, game: Game, notes: Sequence[Note] = (), learners: Collection[Color] = ()) -> None:
        """The notes not given are worked out tick by tick. `learners` are the sides that may practise."""
        self.game, self.notes = game, list(notes)
        self._moves, self._learners = placed(game), learners or (BLACK, WHITE)
        self._errand = Errand()
        self._exploring: Exploring | None = None
        self._practice: Practice | None = None
        self._index = self._worst()

    @property
    def note(self) -> Note:
        return self.notes[self._index]

    def act(self, deed: str, place: int = 0, square: str = "", side: str = "") -> None:
        if len(self.notes) < len(self._moves):
            return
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
                self._practice = Practice(practice_set([(self.game, note) for note in notes]))

    def _go_to(self, index: int) -> None:
        """Show this move, leaving any other line or puzzle."""
        self.stop()
        self._exploring = self._practice = None
        self._index = min(max(index, 0), len(self.notes) - 1)

    def practise(self, **details: Any) -> None:
        if self._practice:
            self._practice.act(**details)

    def tick(self) -> None:
        if len(self.notes) < len(self._moves) and not self._errand.is_busy:
            self._errand.start(self._more_notes, self._keep)
        self._errand.tick()
        if self._exploring:
            self._exploring.errand.tick()
        if self._practice:
            self._practice.tick()

    def stop(self) -> None:
        self._errand.stop()
        if self._exploring:
            self._exploring.errand.stop()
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

    def _worst(self) -> int:
        """Where to begin: at the learner's costliest move, and a turning point if there is one."""
        ranks = [(n.position.turn in self._learners, n.is_turning_point, n.discs_lost) for n in self.notes]
        return ranks.index(max(ranks)) if ranks else 0

    def _mistakes(self, side: Color) -> list[Note]:
        return [note for note in self.notes if note.is_mistake and note.position.turn is side]

    def state(self) -> dict[str, Any]:
        """`frontend/types.d.ts` describes the same fields."""
        practice = self._practice.state() if self._practice else None
        is_done = len(self.notes) == len(self._moves)
        is_waiting = self._exploring and self._exploring.errand.is_busy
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
        return {
            "graph": image_source(report.graph_of(self.notes).svg),
            "caveat": report.caveat(self.notes),
            "place": self._index,
            "grade": note.grade or "good",
            "headline": report.headline(note),
            "reason": f"{note.reason.text} {report.lesson_on(note)}".strip() if note.reason else "",
            "played": _line_state("Played", note.actual, "wrong" if note.grade else "right"),
            "best": _line_state("Best", note.ideal, "right"),
            "sides": [
                {
                    "side": side_name(side),
                    "canPractise": side in self._learners and bool(self._mistakes(side)),
                    "slips": [_slip_state(note) for note in graded if note.position.turn is side],
                }
                for side in (BLACK, WHITE)
            ],
        }


def _line_state(name: str, outlook: Outlook, mark: str) -> dict[str, Any]:
    frames = frames_of(outlook.play)
    frames[0]["marks"] = marks_state({outlook.move: mark})
    title = f"{name}: {outlook.move}. {outlook.play.start.turn} {outlook.fate}."
    return {"title": title, "moves": " ".join(outlook.play.moves), "frames": frames}


def _slip_state(note: Note) -> dict[str, Any]:
    label = f"{note.number}. {note.played}"
    return {"place": note.number - 1, "label": label, "grade": note.grade, "turns": note.is_turning_point}
