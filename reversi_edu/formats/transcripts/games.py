"""Reading and writing a file of transcripts."""

from collections.abc import Iterator
from functools import partial

from reversi_edu.formats import boards
from reversi_edu.formats.shared.game_details import LABELS, details_line, labelled_details, read_details
from reversi_edu.formats.shared.one_by_one import Entry, lines_from
from reversi_edu.formats.shared.replaying import Written, moves_in
from reversi_edu.formats.shared.spotting import UNREADABLE
from reversi_edu.formats.transcripts.details import lines_with_details
from reversi_edu.formats.transcripts.grouping import COLUMN_WIDTH, grouped
from reversi_edu.formats.transcripts.lines import Line
from reversi_edu.rules.game import Game, details_of
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

_KEYS = {label: label for label in LABELS}


def entries(text: str, size: int) -> Iterator[Entry[Written]]:
    start = Position.start(size)
    for lines in grouped(lines_with_details(text), start):
        yield Entry(partial(_game, lines, start), lines_from(lines[0].number, lines[-1].number))


def _game(lines: list[Line], usual: Position) -> Written:
    first, last = lines[0], lines[-1]
    if not (first.text or first.board):
        raise ValueError("these names have no moves with them")
    start = boards.problem(first.board).position if first.board else usual
    labelled = first.details | (last.details if last.is_last else {})
    details = labelled_details(read_details(labelled, _KEYS)) if labelled else {}
    is_read = first is last and UNREADABLE not in first.moves
    moves = first.moves if is_read else moves_in("\n".join(line.text for line in lines), start)
    return Written(start, moves, details, is_size_assumed=not first.board)


def written(game: Game) -> str:
    """One line. Edax reads it as far as the moves go, so any details follow them."""
    could_be_part_of_a_game = len(game.moves) <= COLUMN_WIDTH
    comment = details_line(details_of(game)) or "Game" * could_be_part_of_a_game
    moves = written_bare(game).strip() + PASS * (game.moves[-1] == PASS)
    return f"{moves} # {comment}\n" if comment else f"{moves}\n"


def written_bare(game: Game) -> str:
    """Only the squares: NBoard skips nothing."""
    size = game.start.size
    if game.start != Position.start(size):
        cause = "starts from a set-up position"
    elif size != 8:
        cause = f"is on a {size}×{size} board"
    elif not game.moves:
        cause = "has no moves"
    else:
        return f"{game.transcript}\n"
    raise ValueError(f"{cause}, which a transcript cannot show; save it as .pgn, .ggf or .sgf")
