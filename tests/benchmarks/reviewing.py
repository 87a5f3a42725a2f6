"""How long a review takes, and each lesson."""

import statistics

import nbformat
from nbclient import NotebookClient

import reversi_edu as rv
from reversi_edu.course.handing_out import lesson_files
from tests.benchmarks.measuring import row, seconds


def reviews():
    games = [
        game for game in rv.match("medium", "hard", games=14, seed=0).games if len(game.transcript) == 120
    ]
    times = [seconds(lambda game=game: rv.review(game, progress=False)) for game in games[:10]]
    median = statistics.median(times)
    ours = f"median {median:.1f} s, slowest {max(times):.1f} s"
    row(
        f"Review 60 moves, {len(times)} games of medium against hard",
        ours,
        target="about 10 s",
        met=median <= 10,
    )


def lessons():
    rv.solve(rv.Position.start(4))  # compiles the engine, which is done once after installing
    times = {path.stem: seconds(NotebookClient(nbformat.read(path, 4)).execute) for path in lesson_files()}
    slowest = sorted(times, key=times.get, reverse=True)[:3]
    ours = f"median {statistics.median(times.values()):.0f} s; " + ", ".join(
        f"{name} {times[name]:.0f} s" for name in slowest
    )
    row("Run a lesson in a new kernel", ours, target="about 30 s", met=max(times.values()) <= 30)
