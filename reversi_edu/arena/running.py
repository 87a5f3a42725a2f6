"""Playing many games: here, on every core, or on a cluster, with the same games either way."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from dataclasses import dataclass

from reversi_edu.arena.fresh_start import freeze, sole_use_of_random, thaw
from reversi_edu.arena.referee import Fixture, Record, Terms, play_game
from reversi_edu.engine import loading
from reversi_edu.players import Player
from reversi_edu.progress import progress_bar

TRIAL_SECONDS = 0.3  # played here first, to learn how long a game takes
WORTH_SHARING_SECONDS = 3  # starting workers costs a second or two
BATCH_SECONDS = 0.2
MOST_BATCHES_OUT = 256


@dataclass(frozen=True)
class Entrants:
    """The players, frozen. Each game thaws a copy, so no game depends on those played before it."""

    frozen: Mapping[str, bytes]
    need_engine: bool

    @staticmethod
    def of(players: Mapping[str, Player]) -> "Entrants":
        frozen = {name: freeze(name, player) for name, player in players.items()}
        return Entrants(frozen, any(getattr(player, "_needs_compiler", False) for player in players.values()))


def play_batch(entrants: Entrants, fixtures: Sequence[Fixture], terms: Terms) -> list[Record]:
    loading.kernels(wait=entrants.need_engine)  # before any clock starts
    records = []
    with sole_use_of_random():
        for fixture in fixtures:
            seed = terms.game_seed(fixture)
            players = {
                name: thaw(entrants.frozen[name], seed + side) for side, name in enumerate(fixture[:2])
            }
            records.append(play_game(players, fixture, terms))
    return records


def play_all(
    entrants: Entrants,
    fixtures: Sequence[Fixture],
    terms: Terms,
    workers: int | Executor | None,
    progress: bool,
) -> list[Record]:
    """The records in the order of `fixtures`. After an Interrupt, those that were finished."""
    played: dict[Fixture, Record] = {}
    batches = _batches(entrants, deque(fixtures), terms, workers)
    try:
        with progress_bar(len(fixtures), "game", progress) as advance:
            for batch in batches:
                played |= {record.fixture: record for record in batch}
                advance(len(batch))
    except KeyboardInterrupt:
        batches.close()
        if not played:
            raise
    return [played[fixture] for fixture in fixtures if fixture in played]


def _batches(
    entrants: Entrants, waiting: deque[Fixture], terms: Terms, workers: int | Executor | None
) -> Generator[list[Record], None, None]:
    def take(count: int) -> list[Fixture]:
        return [waiting.popleft() for _ in range(min(count, len(waiting)))]

    loading.kernels(wait=entrants.need_engine)  # once here, rather than in every worker at once
    workers = 1 if sys.platform == "emscripten" else workers  # a browser has no processes
    cores = _core_count() if workers is None else workers
    start, games = time.monotonic(), 0
    while waiting and (workers is None or workers == 1):
        yield play_batch(entrants, take(1), terms)
        games, elapsed = games + 1, time.monotonic() - start
        if cores != 1 and elapsed > TRIAL_SECONDS and elapsed / games * len(waiting) > WORTH_SHARING_SECONDS:
            break
    if not waiting:
        return
    if isinstance(cores, int):
        import loky

        pool = loky.get_reusable_executor(cores, timeout=30, env={"OPENBLAS_NUM_THREADS": "1"})
        try:
            yield from _shared_out(
                lambda batch: pool.submit(play_batch, entrants, batch, terms), take, 2 * cores
            )
        except BaseException:
            pool.shutdown(kill_workers=True)  # one may be in an endless loop
            raise
    else:
        yield from _shared_out(
            lambda batch: cores.submit(play_batch, entrants, batch, terms), take, MOST_BATCHES_OUT
        )


def _core_count() -> int:
    import loky

    return int(loky.cpu_count())


def _shared_out(
    submit: Callable[[list[Fixture]], Future[list[Record]]],
    take: Callable[[int], list[Fixture]],
    most_out: int,
) -> Iterator[list[Record]]:
    """Keep the workers busy, with batches that grow until each is worth the cost of sending it."""
    out: set[Future[list[Record]]] = set()
    games, seconds = 0, 0.0
    try:
        while True:
            size = max(1, min(games, int(BATCH_SECONDS * games / max(seconds, 1e-6))))
            while len(out) < most_out and (batch := take(size)):
                out.add(submit(batch))
            if not out:
                return
            finished, out = wait(out, timeout=0.2, return_when=FIRST_COMPLETED)
            for records in (future.result() for future in finished):
                games += len(records)
                seconds += sum(effort.seconds for record in records for effort in record.efforts)
                yield records
    finally:
        for future in out:
            future.cancel()
