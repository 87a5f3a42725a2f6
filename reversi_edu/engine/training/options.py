"""What the commands share."""

import argparse
from pathlib import Path

from reversi_edu.support import files

CORES = 2


def parser_for(module: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python -m reversi_edu.{module}", description=description)
    parser.add_argument("out", type=_new_file, help="the file to write; it must not exist yet")
    return parser


def at_least_one(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)


def show_progress(done: int, total: int, things: str) -> None:
    print(f"\r{done} of {total} {things}", end="", flush=True)


def write(out: Path, content: bytes) -> None:
    files.save(out, content, out.suffix.lower(), overwrite=False)
    print(f"\nWrote {out}.")


def _new_file(text: str) -> Path:
    """Checked now, and not after an hour's work."""
    if Path(text).exists() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text} must be a new file in a folder that exists")
    return Path(text)
