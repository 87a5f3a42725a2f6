"""Running a class tournament, from a folder of submissions to the standings."""

import random
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import asdict, dataclass
from itertools import combinations, islice, product
from pathlib import Path

from filelock import FileLock, Timeout

from reversi_edu.arena.contests import fixtures_of
from reversi_edu.arena.referee import Fixture
from reversi_edu.classroom import outputs
from reversi_edu.classroom.games import Conditions, Played, Umpire
from reversi_edu.classroom.journal import Journal
from reversi_edu.classroom.student_code import uses_engine
from reversi_edu.classroom.submissions import Submission
from reversi_edu.classroom.swiss import Pairing, swiss_round
from reversi_edu.classroom.table import Table
from reversi_edu.engine import loading
from reversi_edu.levels import LEVELS
from reversi_edu.progress import progress_bar

JOURNAL_FILE = "results.jsonl"
LARGEST_ROUND_ROBIN = 24  # unless it is asked for


@dataclass(frozen=True)
class Plan:
    conditions: Conditions
    games: int  # for each pairing
    rounds: int  # of Swiss; 0 for a round robin
    ladder: bool

    def settings(self) -> dict[str, object]:
        limits = {
            "seconds_per_move": self.conditions.seconds_per_move,
            "memory_mb": self.conditions.megabytes,
        }
        return (
            asdict(self.conditions.terms)
            | limits
            | {"games": self.games, "rounds": self.rounds, "ladder": self.ladder}
        )


def checked_rounds(rounds: int | None, players: int) -> int:
    if rounds is None:
        return 0 if players <= LARGEST_ROUND_ROBIN else (players - 1).bit_length()
    if not 0 <= rounds <= players // 2:
        raise ValueError(
            f"--rounds for {players} players must be from 1 to {players // 2}, or 0 for a round robin"
        )
    return rounds


def run_tournament(submissions: list[Submission], plan: Plan, folder: Path, workers: int) -> Table:
    """Play whatever games the folder's journal lacks, and write the results there."""
    if not (folder / JOURNAL_FILE).exists() and (
        taken := [n for n in outputs.NAMES if (folder / n).exists()]
    ):
        raise ValueError(f"{folder / taken[0]} is not from a tournament that can go on; choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", timeout=0):
            journal = Journal(
                folder / JOURNAL_FILE, plan.settings(), {s.name: s.fingerprint for s in submissions}
            )
            table = Contest(submissions, plan, journal, workers).play()
            outputs.write_all(folder, table, journal, plan.conditions.terms, plan.settings())
    except Timeout:
        raise ValueError(f"another tournament is running in {folder}") from None
    return table


def prepared_umpire(submissions: list[Submission], conditions: Conditions) -> Umpire:
    if any(uses_engine(submission.cells) for submission in submissions) and not loading.is_ready():
        print("Preparing the engine, which is slow the first time only", flush=True)
        loading.kernels(wait=True)  # here, so that the submissions' processes only load the result
    return Umpire(submissions, conditions)


class Contest:
    def __init__(self, submissions: list[Submission], plan: Plan, journal: Journal, workers: int) -> None:
        self._plan, self._journal, self._workers = plan, journal, workers
        self._names = [submission.name for submission in submissions]
        levels = [Submission.of_level(name) for name in LEVELS] if plan.ladder else []
        self._umpire = prepared_umpire([*submissions, *levels], plan.conditions)
        self._table = Table(self._names, [level.name for level in levels], plan.games)

    def play(self) -> Table:
        count, plan = len(self._names), self._plan
        pairings = plan.rounds * (count // 2) or count * (count - 1) // 2
        total = plan.games * (pairings + count * len(self._table.levels))
        with progress_bar(total, "game") as advance:
            for each_round in self._rounds():
                for played in self._games(each_round):
                    self._table.add(played.record)
                    advance(1)
        return self._table

    def _rounds(self) -> Iterator[Sequence[Pairing]]:
        """Each is paired from the results before it alone, so a resumed tournament pairs the same way."""
        drawn = random.Random(self._plan.conditions.terms.seed).sample(self._names, len(self._names))
        for _ in range(self._plan.rounds):
            ranked = sorted(drawn, key=lambda name: -self._table.points(name))
            pairings, bye = swiss_round(ranked, self._table.met(), self._table.byes)
            self._table.byes.update([bye] if bye else [])
            yield pairings
        if not self._plan.rounds:
            yield list(combinations(self._names, 2))
        yield list(product(self._names, self._table.levels))

    def _games(self, pairings: Sequence[Pairing]) -> Iterator[Played]:
        """Those in the journal, then the rest as they finish."""
        unplayed = dict.fromkeys(fixtures_of(pairings, self._plan.games))
        for played in self._journal:
            if played.record.fixture in unplayed:
                del unplayed[played.record.fixture]
                yield played
        for played in self._play_each(iter(unplayed)):
            self._journal.add(played)
            yield played

    def _play_each(self, fixtures: Iterator[Fixture]) -> Iterator[Played]:
        running: set[Future[Played]] = set()
        with ThreadPoolExecutor(self._workers) as pool:  # threads will do: the thinking is in other processes
            try:
                while True:
                    running |= {
                        pool.submit(self._umpire.play, f)
                        for f in islice(fixtures, self._workers - len(running))
                    }
                    if not running:
                        return
                    finished, running = wait(running, timeout=0.5, return_when=FIRST_COMPLETED)
                    yield from (future.result() for future in finished)
            except BaseException:
                self._umpire.abandon.set()
                raise
