"""An analysis made in the background, and the two of its moves that are being compared."""

from dataclasses import dataclass

from reversi_edu.coach.analysis import Analysis, Candidate, analyse
from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.rules.position import Position
from reversi_edu.search.result import SearchResult
from reversi_edu.widgets.job import Job, Trouble
from reversi_edu.widgets.tracebacks import traceback_text

PATIENCE = 0.04  # seconds to wait for a quick analysis, so that it is drawn with the change that asked for it


@dataclass(frozen=True)
class Subject:
    """What to analyse, and the move that was played there, if one was."""

    position: Position
    depth: int
    evaluate: Evaluate
    played: str | None = None
    chosen: SearchResult | None = None

    def analysed(self) -> Analysis:
        return analyse(self.position, self.depth, self.evaluate, self.chosen)


class Inspection:
    """While a new analysis of the same position is under way, the old one stays, so nothing flickers."""

    def __init__(self) -> None:
        self.subject: Subject | None = None
        self.analysis: Analysis | None = None
        self.trouble: Trouble | None = None
        self.is_busy = False
        self._picked: tuple[str, ...] = ()
        self._job: Job[Analysis] | None = None

    def look_at(self, subject: Subject | None, ready: Analysis | None = None) -> None:
        if subject == self.subject:
            return
        self.stop()
        if subject is None or self.subject is None or subject.position != self.subject.position:
            self.analysis, self._picked = ready, ()
        self.subject, self.trouble = subject, None
        self.is_busy = subject is not None and ready is None
        self.tick()

    def tick(self) -> None:
        if not self.is_busy or self.subject is None:
            return
        if self._job is None:
            self._job = Job(self.subject.analysed)
            self._job.wait(PATIENCE)
        if self._job.done:
            job, self._job, self.is_busy = self._job, None, False
            self.analysis = None if job.error else job.answer
            if job.error:
                self.trouble = Trouble(
                    f"The evaluation raised {type(job.error).__name__}.", traceback_text(job.error)
                )

    def stop(self) -> None:
        if self._job is not None:
            self._job.stop()
            self._job = None

    def compare(self, first: str, second: str) -> None:
        if self.subject and {first, second} <= set(self.subject.position.legal_moves()):
            self._picked = first, second

    @property
    def compared(self) -> list[Candidate]:
        """The two picked; or else the move played, or the best, beside the best of the others."""
        if self.analysis is None or self.subject is None:
            return []
        played = self.subject.played
        ranked = sorted(self.analysis.candidates, key=lambda move: move != played)
        return [self.analysis.candidates[move] for move in self._picked or ranked[:2]]
