"""Which lines of a transcript file belong together: a line may be a whole game, or part of one.

Nothing marks the end of a game, so the rules decide. Lines are joined while their moves stay legal,
and are parted again if each of them is a game by itself.
"""

from collections.abc import Iterable, Iterator

from reversi_edu.formats import boards
from reversi_edu.formats.shared.replaying import position_after
from reversi_edu.formats.transcripts.lines import Line
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

COLUMN_WIDTH = 2  # a scoresheet has one or two moves on each line


class Draft:
    """The lines that seem to make one game, so far."""

    def __init__(self, start: Position, line: Line) -> None:
        self.start, self.lines, self.squares = start, [line], set(line.moves)
        self._position = _start_of(line, start)
        self._replayed = 0  # lines are replayed only when it matters, which for most files is never

    def position(self) -> Position | None:
        """Where the game stands, or None once it has gone wrong."""
        for line in self.lines[self._replayed :]:
            self._position = self._position and position_after(self._position, line.moves)
        self._replayed = len(self.lines)
        return self._position

    def take(self, line: Line) -> bool:
        """Add `line`, unless it begins another game."""
        if line.is_headed or self.lines[-1].is_last or line.details.keys() & self.lines[0].details.keys():
            return False
        if len(self.squares.intersection(line.moves) - {PASS}) >= 3:
            return False  # no slip of the hand plays three squares again
        position = self.position()
        if position and (after := position_after(position, line.moves)):
            self._position, self._replayed = after, self._replayed + 1
        elif self._is_another_game(line, position):
            return False
        self.lines.append(line)
        self.squares.update(line.moves)
        return True

    def _is_another_game(self, line: Line, position: Position | None) -> bool:
        """Whether a line that cannot follow is another game, rather than a mistake in this one."""
        first = self.lines[0]
        if position and position.is_over:
            return set(line.moves) != {PASS}
        if len(self.lines) == 1 and line.moves[:1] == first.moves[:1]:
            return True
        if len(self.lines) > 1 and _is_column([first, line]):
            return line.is_set_apart and self._is_game(line.moves)
        if self._is_game(line.moves[:3]):
            return True
        stands_alone = len(self.lines) == 1 and not _is_column([first])
        return stands_alone and position is not None and not _nearly_follows(position, line.moves)

    def _is_game(self, moves: list[str]) -> bool:
        return position_after(self.start, moves) is not None

    def games(self) -> list[list[Line]]:
        """One game, or one for each line if that is how they read."""
        if len(self.lines) == 1 or self.lines[0].board or (_is_column(self.lines) and self.position()):
            return [self.lines]
        if all(self._is_game(line.moves) for line in reversed(self.lines)):
            return [[line] for line in self.lines]
        return [self.lines]


def grouped(lines: Iterable[Line], start: Position) -> Iterator[list[Line]]:
    """The lines of each game."""
    draft = None
    for line in lines:
        if draft is None or not draft.take(line):
            yield from draft.games() if draft else ()
            draft = Draft(start, line)
    yield from draft.games() if draft else ()


def _start_of(line: Line, usual: Position) -> Position | None:
    try:
        return boards.problem(line.board).position if line.board else usual
    except ValueError:
        return None


def _nearly_follows(position: Position, moves: list[str]) -> bool:
    """Whether the first of `moves` is legal, or is the only thing wrong with several."""
    if position_after(position, moves[:1]):
        return True
    return len(moves) > 3 and any(
        position_after(position, [fix, *moves[1:]]) for fix in position.legal_moves()
    )


def _is_column(lines: list[Line]) -> bool:
    return all(len(line.moves) <= COLUMN_WIDTH for line in lines)
