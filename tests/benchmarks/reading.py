"""Reading archives, with every move checked. Times are CPU seconds, which other work disturbs least."""

import statistics
import time
import tracemalloc

import reversi_edu as rv
from reversi_edu.formats.writing import games_text
from tests.benchmarks.measuring import row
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


def peak_bytes(data):
    tracemalloc.start()
    rv.read_games(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(work, small, large, unit):
    figures = f"{small:.2f} {unit} for 1,000 games, {large:.2f} {unit} for 10,000"
    row(work, figures, ratio=f"{large / small:.1f}", target="12 or less", met=large <= 12 * small)


def reading():
    games = [rv.Game(moves=random_game(n).moves, black=f"Player {n}", date="2024") for n in range(10_000)]
    for suffix in [*SUFFIXES, ".csv", ".wtb"]:
        small, large = archive(games[:1000], suffix), archive(games, suffix)
        assert list(rv.read_games(small)) == games[:1000]
        # Both are timed for equally long, or a quiet moment would favour the small one.
        rounds = [(cpu_seconds(small, repeats=10), cpu_seconds(large)) for _ in range(3)]
        quick, slow = map(statistics.median, zip(*rounds, strict=True))
        rate = len(games) / slow
        row(f"Read {suffix}", f"{rate:,.0f} games/s", target="2,000 or more", met=rate >= 2000)
        growth(f"Read {suffix}: time", quick, slow, "s")
        if suffix == ".pgn":
            growth(f"Read {suffix}: peak memory", peak_bytes(small) / 1e6, peak_bytes(large) / 1e6, "MB")
