"""`rv.play`: the playing board. It passes the browser's messages to a `Session`, and its state back."""

from collections.abc import Callable
from typing import Any

import traitlets

from reversi_edu.players import Player
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.game import Game, as_game, details_of, starting_position
from reversi_edu.rules.position import Position
from reversi_edu.widgets import assets
from reversi_edu.widgets.base import LiveWidget
from reversi_edu.widgets.play_state import play_state
from reversi_edu.widgets.reviewing import Reviewing
from reversi_edu.widgets.seats import Seats
from reversi_edu.widgets.session import Session
from reversi_edu.widgets.shelf import Shelf


class PlayBoard(LiveWidget):
    """The widget that `rv.play` returns. Its traits `game` and `show_moves` can be read, set and observed."""

    _esm = assets.script("play.js")
    _css = assets.styles("play.css", "inspection.css", "puzzle.css", "review.css")

    game = traitlets.Any()
    show_moves = traitlets.Bool(True).tag(sync=True)

    def __init__(self, session: Session, show_moves: bool) -> None:
        self._session = session
        self._shelf = Shelf(session)
        self._reviewing: Reviewing | None = None
        super().__init__(show_moves=show_moves)
        self._publish()

    def _actions(self) -> dict[str, Callable[..., None]]:
        session, shelf, reviewing = self._session, self._shelf, self._reviewing
        return {
            "click": session.click,
            "undo": session.undo,
            "redo": session.redo,
            "go_to": session.go_to,
            "new_game": session.new_game,
            "seat": session.seat,
            "hint": session.ask_for_hint,
            "pause": session.pause,
            "resume": session.resume,
            "step": session.step,
            "tick": self._tick,
            "leave": self._leave,
            "why": session.why.set_open,
            "depth": session.why.set_depth,
            "compare": session.why.compare,
            "open": shelf.open,
            "choose": shelf.choose,
            "leaf": shelf.leaf,
            "save": shelf.save,
            "set_up": shelf.set_up,
            "tidy": shelf.tidy,
            "show_review": self._show_review,
            "review": reviewing.act if reviewing else _too_late,
            "puzzle": reviewing.practise if reviewing else _too_late,
        }

    def _tick(self) -> None:
        (self._reviewing or self._session).tick()

    def _leave(self) -> None:
        self._session.leave()
        if self._reviewing:
            self._reviewing.stop()

    def _can_review(self) -> bool:
        line = self._session.history.line
        return bool(line.transcript) and (line.is_over or self._shelf.is_on_the_board)

    def _show_review(self, is_shown: bool) -> None:
        self._leave()
        # In a game that was opened, nobody knows which side is the learner's.
        learners = () if self._shelf.is_on_the_board else self._session.seats.humans
        is_shown = is_shown and self._can_review()
        self._reviewing = Reviewing(self._session.history.line, learners=learners) if is_shown else None

    def _publish(self) -> None:
        self._send_state()
        self.game = self._session.history.game  # last, because it runs the user's observers

    def _send_state(self) -> None:
        self._session.why.follow(self._session.history.game)
        self.state = play_state(self._session, self._shelf.is_on_the_board) | {
            "shelf": self._shelf.state(),
            "canReview": self._can_review(),
            "review": self._reviewing.state() if self._reviewing else None,
        }

    @traitlets.validate("game")
    def _load(self, proposal: Any) -> Game:
        """Setting `board.game` puts that game on the board."""
        game = as_game("board.game", proposal["value"])
        with self._lock:
            shown = self._session.history.game
            if (game, details_of(game)) != (shown, details_of(shown)):
                self._show_review(False)
                self._session.load(game)
                self._send_state()
            return self._session.history.game

    def _picture_html(self) -> str:
        return self._session.history.game._repr_html_()

    def close(self) -> None:
        with self._lock:
            self._leave()
        super().close()

    def __repr__(self) -> str:
        seats = self._session.seats
        return f"<Reversi board: {seats.label(BLACK)} (Black) against {seats.label(WHITE)} (White)>"


def _too_late(**details: object) -> None:
    """A click on a review that has since been closed."""


def play(
    black: str | Player = "human",
    white: str | Player = "medium",
    size: int = 8,
    *,
    start: Position | Game | None = None,
    seed: int | None = None,
    show_moves: bool = True,
) -> PlayBoard:
    """A board to play on. Make it the last line of a cell, or put it in an ipywidgets layout.

    Each side is "human", a level's name, or any function `player(position) -> move`. `start` is a
    position or a game to go on from. `seed` makes the levels repeat their choices. `show_moves`
    puts dots on the legal moves. The board's `.game` is the game so far.

    >>> board = rv.play(white="easy", start=rv.Game.parse("f5d6"))
    >>> board.game.transcript
    'f5d6'
    """
    game = Game(Position.start(size)) if start is None else as_game("start", start)
    starting_position(game.start, size)  # refuses a size that the start contradicts
    return PlayBoard(Session(game, Seats(black, white, seed)), bool(show_moves))
