"""One piece of background work at a time, and what to do with its answer."""

from collections.abc import Callable
from typing import Any, TypeVar

from reversi_edu.widgets.job import Job

Answer = TypeVar("Answer")
BRIEF_SECONDS = 0.1  # an answer that comes this soon is shown at once, with no "thinking" before it


class Errand:
    def __init__(self) -> None:
        self._waiting: tuple[Job[Any], Callable[[Any], None]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._waiting is not None

    def start(self, work: Callable[[], Answer], use: Callable[[Answer], None]) -> None:
        self.stop()
        self._waiting = Job(work), use
        self._waiting[0].wait(BRIEF_SECONDS)
        self.tick()

    def tick(self) -> None:
        """Use the answer, if it has come."""
        if self._waiting is not None and self._waiting[0].done:
            (job, use), self._waiting = self._waiting, None
            if job.error is not None:
                raise job.error
            use(job.answer)

    def stop(self) -> None:
        if self._waiting is not None:
            self._waiting[0].stop()
            self._waiting = None
