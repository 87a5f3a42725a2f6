"""`reversi-edu review`."""

from reversi_edu.coach.review.notes import reviewed
from reversi_edu.coach.review.report import report_text
from reversi_edu.formats.reading import game_at


def print_review(source: str, number: int, size: int) -> None:
    game, count = game_at(source, number, size)
    if count > 1:
        print(f"Game {number:,} of {count:,}. Choose another with --game N.")
    print(report_text(game, reviewed(game, progress=True)))
