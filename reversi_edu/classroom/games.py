"""One game between two submissions, and what went wrong in it."""

import random
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from reversi_edu.arena.referee import Effort, Fixture, Record, Terms
from reversi_edu.classroom.contestant import LOAD_SECONDS, Contestant, Forfeit
from reversi_edu.classroom.submissions import Submission
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.squares import PASS


@dataclass(frozen=True)
class Conditions:
    terms: Terms
    seconds_per_move: float
    megabytes: int


class Incident(NamedTuple):
    """What one side's student should hear about a game. All of it may be empty."""

    reason: str = ""  # for a forfeit
    traceback: str = ""
    position: str = ""
    printed: str = ""

    def text(self) -> str:
        parts = [
            self.traceback.rstrip(),
            self.position,
            self.printed and f"It printed:\n{self.printed.rstrip()}",
        ]
        return "\n\n".join(filter(None, parts))


class Played(NamedTuple):
    record: Record
    incidents: tuple[Incident, Incident]


class Abandoned(Exception):
    """The tournament was interrupted, so this game does not count."""


class Umpire:
    def __init__(self, submissions: list[Submission], conditions: Conditions) -> None:
        self._submissions = {submission.name: submission for submission in submissions}
        self._conditions = conditions
        self.abandon = threading.Event()

    def play(self, fixture: Fixture) -> Played:
        terms, names = self._conditions.terms, fixture[:2]
        # Each pairing has its own openings, or two games a pairing would test one position all day.
        terms = replace(terms, seed=random.Random(repr([terms.seed, *sorted(names)])).getrandbits(32))
        game, efforts, incidents = terms.opening(fixture), [Effort(), Effort()], [Incident(), Incident()]
        with ExitStack() as stack:
            sides = [stack.enter_context(self._contestant(name)) for name in names]
            for side in (0, 1):
                try:
                    sides[side].load(terms.game_seed(fixture) ^ side)
                except Forfeit as failure:
                    incidents[side] = Incident(failure.reason, failure.traceback)
            while not game.is_over and not any(incident.reason for incident in incidents):
                if self.abandon.is_set():
                    raise Abandoned
                position, side = game.position, 0 if game.position.turn is BLACK else 1
                if position.legal_moves() == (PASS,):
                    game = game.play(PASS)
                    continue
                start = time.perf_counter()
                try:
                    game = game.play(sides[side].move(position, self._seconds_for(names[side])))
                    efforts[side] = efforts[side].plus(Effort(1, time.perf_counter() - start))
                except Forfeit as failure:
                    incidents[side] = Incident(failure.reason, failure.traceback, str(position))
            black, white = (
                i._replace(printed=side.printed()) for i, side in zip(incidents, sides, strict=True)
            )
        discs, forfeits = (
            (game.position.count(BLACK), game.position.count(WHITE)),
            (bool(black.reason), bool(white.reason)),
        )
        return Played(
            Record(fixture, game.transcript, discs, (efforts[0], efforts[1]), forfeits), (black, white)
        )

    def _contestant(self, name: str) -> Contestant:
        submission = self._submissions[name]
        return Contestant(submission, max(self._conditions.megabytes, 2048 * submission.is_level))

    def _seconds_for(self, name: str) -> float:
        """The levels are there to measure against, so they are not on the class's clock."""
        return 10 * LOAD_SECONDS if self._submissions[name].is_level else self._conditions.seconds_per_move
