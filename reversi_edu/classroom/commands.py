"""`reversi-edu tournament` and `reversi-edu try`."""

from argparse import Namespace
from pathlib import Path

import loky

from reversi_edu.arena.contests import checked_games, fixtures_of
from reversi_edu.arena.referee import Terms
from reversi_edu.checks import whole_number
from reversi_edu.classroom.contest import Plan, checked_rounds, prepared_umpire, run_tournament
from reversi_edu.classroom.games import Conditions
from reversi_edu.classroom.outputs import REPORT, feedback_of, result_text
from reversi_edu.classroom.submissions import Submission, read_folder, read_submission
from reversi_edu.pictures.table import text_table
from reversi_edu.rules.game import Game

LEAST_MEGABYTES, MOST_SECONDS = 100, 3600
SHOWN_PLACES = 20


def tournament(options: Namespace) -> int:
    conditions, folder = _conditions(options), Path(options.out).expanduser()
    submissions, others = read_folder(Path(options.submissions).expanduser())
    plan = Plan(
        conditions,
        checked_games(options.games),
        checked_rounds(options.rounds, len(submissions)),
        options.ladder,
    )
    workers = (
        loky.cpu_count() if options.workers is None else whole_number("--workers", options.workers, 1, 1024)
    )
    if others:
        print(f"Left out, as not .py or .ipynb files: {', '.join(others)}")
    print(
        f"{len(submissions)} players, {f'{plan.rounds} Swiss rounds' if plan.rounds else 'round robin'}",
        flush=True,
    )
    rows = run_tournament(submissions, plan, folder, workers).rows()
    print(text_table([[str(cell) for cell in row[1:7]] for row in rows[: SHOWN_PLACES + 1]]))
    print(f"The full standings, the games and the replays are in {folder / REPORT}")
    return 0


def try_out(options: Namespace) -> int:
    """Exits with 1 if the player forfeits a game."""
    conditions, path = _conditions(options), Path(options.file).expanduser()
    if not path.is_file():
        raise ValueError(f"there is no file {path}")
    student, levels = read_submission(path), [Submission.of_level(name) for name in ("easy", "medium")]
    umpire, games = prepared_umpire([student, *levels], conditions), []
    for fixture in fixtures_of([(student.name, level.name) for level in levels], 2):
        games.append(played := umpire.play(fixture))
        result = result_text(played, Game.parse(played.record.transcript, conditions.terms.size))
        print(f"{fixture.black} (Black) against {fixture.white} (White): {result}", flush=True)
    print(f"\n{feedback_of(games).get(student.name, '')}".rstrip())
    forfeits = sum(record.forfeits[record.side_of(student.name)] for record, _ in games)
    print(
        f"{forfeits} of {len(games)} games were forfeited."
        if forfeits
        else "No forfeits: it is ready to hand in."
    )
    return int(forfeits > 0)


def _conditions(options: Namespace) -> Conditions:
    if not 0 < options.seconds_per_move <= MOST_SECONDS:
        raise ValueError(
            f"--seconds-per-move must be above 0 and at most {MOST_SECONDS}, not {options.seconds_per_move}"
        )
    terms = Terms.checked(options.size, options.seed, options.opening_plies)
    return Conditions(
        terms,
        options.seconds_per_move,
        whole_number("--memory-mb", options.memory_mb, LEAST_MEGABYTES, 2**20),
    )
