"""The board's Open, Save and Set up: games coming in as text, and going out as text."""

from base64 import b64decode
from collections.abc import Sequence
from typing import Any

from reversi_edu.coach.report import title_of
from reversi_edu.evaluation.scores import counted
from reversi_edu.formats.reading import Games, games_in
from reversi_edu.formats.writing import games_text
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.game import Game, details_of
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import SIZES
from reversi_edu.widgets.history import with_forced_pass
from reversi_edu.widgets.session import Session

MOST_PROBLEMS_SHOWN = 5


class Shelf:
    """Nothing here touches the kernel's files: the browser uploads and downloads."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._games: Sequence[Game] = ()
        self._place = 0
        self._problem = ""
        self._saved = ""
        self._set_ups = 0  # counted, so that the browser can tell that one was accepted

    @property
    def is_on_the_board(self) -> bool:
        line = self._session.history.line
        return bool(self._games) and with_forced_pass(self._games[self._place]) == line

    def open(self, text: str = "", upload: str | None = None, name: str = "the text") -> None:
        """`upload` is a file's bytes, in base 64."""
        try:
            games = self._read(text if upload is None else b64decode(upload), name)
        except ValueError as error:
            self._problem = str(error)
            return
        if games:
            self._games = games
            self.choose(0)
        bad = games.skipped
        self._problem = "\n".join(bad[:MOST_PROBLEMS_SHOWN])
        if bad and games:
            self._problem = f"{counted(len(bad), 'game')} could not be read:\n{self._problem}"

    def _read(self, content: str | bytes, name: str) -> Games:
        """A bare transcript does not give its board's size, so try this board's first."""
        ours = self._session.position.size
        first = games_in(content, name, size=ours)
        others = (games_in(content, name, size=size) for size in SIZES if size != ours)
        return first or next(filter(None, others), first)

    def choose(self, place: int) -> None:
        if 0 <= place < len(self._games):
            self._place = place
            self._session.load(self._games[place], paused=True)  # or the computer would add to it

    def leaf(self, stride: int) -> None:
        self.choose(self._place + stride)

    def save(self, suffix: str) -> None:
        line, seats = self._session.history.line, self._session.seats
        is_named = line.black or line.white or self.is_on_the_board
        names = {} if is_named else {"black": seats.label(BLACK), "white": seats.label(WHITE)}
        try:
            game = Game(line.start, line.moves, **details_of(line) | names)
            self._saved, self._problem = games_text([game], suffix), ""
        except ValueError as error:
            self._saved, self._problem = "", str(error)

    def set_up(self, board: str) -> None:
        position = Position.parse(board)
        if position.is_over:
            self._problem = "Neither side can move on this board. Add or change some discs."
        else:
            self._session.load(Game(position))
            self._problem, self._set_ups = "", self._set_ups + 1

    def tidy(self) -> None:
        self._problem = self._saved = ""

    def state(self) -> dict[str, Any]:
        return {
            "count": len(self._games),
            "place": self._place,
            "title": title_of(self._games[self._place]) if self._games else "",
            "problem": self._problem,
            "saved": self._saved,
            "setUps": self._set_ups,
        }
