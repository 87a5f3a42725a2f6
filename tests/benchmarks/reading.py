"""Reading archives, with every move checked. Times are CPU seconds, which other work disturbs least."""

import statistics
import time
import tracemalloc

import reversi_edu as rv
from reversi_edu.formats.writing import games_text
from tests.benchmarks.measuring import row
from tests.benchmarks.problems import clone
from tests.formats.samples import SUFFIXES, wthor_file
from tests.strategies import random_game


def archive(games, suffix):
    if suffix == ".csv":
        return "\n".join(["id,moves", *(f"{n},{game.transcript}" for n, game in enumerate(games))]).encode()
    return wthor_file(games) if suffix == ".wtb" else games_text(games, suffix).encode()


def cpu_seconds(data, repeats=1):
    start = time.process_time()
    for _ in range(repeats):
        rv.read_games(data)
    return (time.process_time() - start) / repeats


def peak_megabytes(data):
    tracemalloc.start()
    rv.read_games(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def many_games():
    return [rv.Game(moves=random_game(n).moves, black=f"Player {n}", date="2024") for n in range(10_000)]


def reading():
    games = many_games()
    for suffix in [*SUFFIXES, ".csv", ".wtb"]:
        small, large = archive(games[:1000], suffix), archive(games, suffix)
        assert list(rv.read_games(small)) == games[:1000]
        # Both are timed for equally long, or a quiet moment would favour the small one.
        rounds = [(cpu_seconds(small, repeats=10), cpu_seconds(large)) for _ in range(3)]
        quick, slow = map(statistics.median, zip(*rounds, strict=True))
        row(suffix, f"{len(games) / slow:,.0f}", f"{quick:.2f} s", f"{slow:.2f} s", f"{slow / quick:.1f}")


def whole_archive():
    folder = clone("WTHOR", "MartinMSPedersen/othello-games") / "pgn/with_python_code"
    games = rv.read_games(pgn := b"\n".join(path.read_bytes() for path in sorted(folder.glob("*.pgn"))))
    for suffix, data in (".pgn", pgn), (".wtb", archive(games, ".wtb")):
        seconds = statistics.median(cpu_seconds(data) for _ in range(3))
        row(suffix, f"{len(games):,}", f"{seconds:.1f} s", f"{peak_megabytes(data):.0f} MB")


def reading_memory():
    games = many_games()
    small, large = (peak_megabytes(archive(some, ".pgn")) for some in (games[:1000], games))
    row(".pgn", f"{small:.2f} MB", f"{large:.2f} MB", f"{large / small:.1f}")
