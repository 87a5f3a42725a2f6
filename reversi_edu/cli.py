"""The `reversi-edu` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from reversi_edu import __version__
from reversi_edu.course.handing_out import copy_lessons, export_assignments

DEFAULT_FOLDER = "~/reversi-lessons"


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")):
        arguments.insert(0, "open")
    lab_options = []
    if arguments[0] == "open" and not {"-h", "--help"} & set(arguments):
        ours = 2 if arguments[1:] and not arguments[1].startswith("-") else 1
        arguments, lab_options = arguments[:ours], arguments[ours:]
        for option, value in pairwise(lab_options):
            if (option == "--no-browser" or "=" in option) and not value.startswith("-"):
                sys.exit(f"reversi-edu: put the folder first: reversi-edu open {value} {option}")
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal may not have every letter of a name
    try:
        _run(options, lab_options)
    except (ValueError, OSError) as error:
        sys.exit(f"reversi-edu: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted." + " The same command goes on from here." * (options.command == "tournament"))


def _run(options: argparse.Namespace, lab_options: list[str]) -> None:
    match options.command:
        case "open":
            _open_lab(_hand_out("lessons", copy_lessons, options.folder), lab_options)
        case "lessons":
            _hand_out("lessons", partial(copy_lessons, solutions=options.solutions), options.folder)
        case "assignments":
            _hand_out("assignments", export_assignments, options.folder)
        case "site":
            from reversi_edu.course.site import build_site

            build_site(folder := Path(options.folder).expanduser().absolute())
            print(f'Put {folder} on any web server. To try it here: python -m http.server -d "{folder}"')
        case "review":
            _review(Path(options.file), options.game, options.size)
        case "tournament" | "try":
            from reversi_edu.classroom import commands

            sys.exit(commands.try_out(options) if options.command == "try" else commands.tournament(options))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="reversi-edu",
        description="Learn Reversi and adversarial search in Jupyter. With no command, runs `open`.",
    )
    parser.add_argument("--version", action="version", version=f"reversi-edu {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    opening = commands.add_parser(
        "open",
        help="copy the lessons and open the first in JupyterLab",
        epilog="Options after DIR, such as --no-browser or --port=8888, go to JupyterLab.",
    )
    opening.add_argument(
        "folder", metavar="DIR", nargs="?", default=DEFAULT_FOLDER, help="default: %(default)s"
    )
    lessons = commands.add_parser("lessons", help="only copy the lessons; files already there are kept")
    lessons.add_argument("folder", metavar="DIR")
    lessons.add_argument("--solutions", action="store_true", help="the teacher's copy, with the answers")
    assignments = commands.add_parser("assignments", help="make an nbgrader course of the coding lessons")
    assignments.add_argument("folder", metavar="DIR")
    site = commands.add_parser("site", help="build the lessons as a web site that needs nothing installed")
    site.add_argument("folder", metavar="DIR")
    review = commands.add_parser("review", help="set each move of a game against the best one")
    review.add_argument("file", metavar="FILE", help="a transcript, PGN, GGF, SGF or WTHOR file")
    review.add_argument("--game", metavar="N", type=int, default=1, help="which game (default: the first)")
    review.add_argument("--size", type=int, default=8, help="the board of a bare transcript (default: 8)")

    tournament = commands.add_parser("tournament", help="play a class's submissions against one another")
    tournament.add_argument("submissions", metavar="SUBMISSIONS", help="a folder of .py files and notebooks")
    tournament.add_argument(
        "--out", metavar="DIR", required=True, help="for the results; the same DIR resumes"
    )
    tournament.add_argument("--games", type=int, default=2, help="for each pairing (default: %(default)s)")
    tournament.add_argument(
        "--rounds", type=int, help="Swiss rounds, or 0 for a round robin (default: by class size)"
    )
    tournament.add_argument(
        "--ladder", action="store_true", help="also play each submission against the levels"
    )
    tournament.add_argument("--workers", type=int, help="games played at once (default: one for each core)")
    trial = commands.add_parser("try", help="try one submission under the tournament's conditions")
    trial.add_argument(
        "file", metavar="FILE", help="a .py file or a notebook that defines choose_move(position)"
    )
    for command in (tournament, trial):
        command.add_argument(
            "--seconds-per-move", metavar="S", type=float, default=1.0, help="default: %(default)s"
        )
        command.add_argument(
            "--memory-mb",
            metavar="MB",
            type=int,
            default=1024,
            help="enforced on Linux only (default: %(default)s)",
        )
        command.add_argument("--size", type=int, default=8, help="4, 6 or 8 (default: %(default)s)")
        command.add_argument(
            "--opening-plies", metavar="N", type=int, help="random moves that start each game"
        )
        command.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    return parser


def _hand_out(what: str, write: Callable[[Path], dict[Path, bool]], name: str) -> Path:
    """Write the files, say what was done, and return the first."""
    folder = Path(name).expanduser().absolute()
    try:
        written = write(folder)
    except OSError as error:
        cause = "it is a file, not a folder" if folder.is_file() else error.strerror or str(error)
        sys.exit(f"reversi-edu: cannot put the {what} in {folder}: {cause}")
    print(f"Your {what} are in {folder}")
    for path, is_new in written.items():
        print(f"  {path.name}: {'copied' if is_new else 'already there, so left as it is'}", flush=True)
    return next(iter(written))


def _review(path: Path, number: int, size: int) -> None:
    from reversi_edu.coach.report import report_text
    from reversi_edu.coach.review import reviewed
    from reversi_edu.formats.reading import game_at

    game, count = game_at(path, number, size)
    if count > 1:
        print(f"Game {number:,} of {count:,}. Choose another with --game N.")
    print(report_text(game, reviewed(game, progress=True)))


def _open_lab(notebook: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers, where Lab would refuse to start
        options = ["--allow-root", *options]
    os.chdir(notebook.parent)
    # The default URL makes the address that Lab prints open the lesson too, not only the browser it starts.
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={notebook.parent}",
            f"--LabApp.default_url=/lab/tree/{notebook.name}",
            *options,
        ]
    )
