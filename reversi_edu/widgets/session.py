"""Everything that happens at the playing board, with no widget in sight."""

import time
from typing import Any

from reversi_edu.checks import brief
from reversi_edu.engine import loading
from reversi_edu.engine.deepening import Limits, thinking
from reversi_edu.evaluation.scores import value_text
from reversi_edu.levels import NAMED_TERMS, expert_search
from reversi_edu.players import Player
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import IllegalMove, Position
from reversi_edu.rules.squares import PASS
from reversi_edu.search.player import plays_its_search
from reversi_edu.search.result import SearchResult
from reversi_edu.widgets.history import History
from reversi_edu.widgets.job import Job, Trouble
from reversi_edu.widgets.printing import Printout
from reversi_edu.widgets.seats import Seats
from reversi_edu.widgets.tracebacks import traceback_text
from reversi_edu.widgets.why import Decision, WhyPanel

QUICK_HINT_DEPTH = 3  # while the engine is being compiled
PACE = 0.5  # the least time, in seconds, that a move stays on the board before the computer replies


class Session:
    """One board's game, players and background thinking. The caller holds a lock round each call."""

    def __init__(self, game: Game, seats: Seats) -> None:
        self.history = History(game)
        self.seats = seats
        self.printout = Printout()
        self.why = WhyPanel()
        self.revision = 0  # goes up with each change, so that a click on an older board can be told
        self.paused = False
        self.notice = ""  # the answer to the last click, if it needs one
        self.hint: str | None = None
        self.trouble: Trouble | None = None
        self._home = game.start
        self._job: Job[Any] | None = None
        self._changed()

    @property
    def position(self) -> Position:
        return self.history.game.position

    @property
    def activity(self) -> str:
        """One of "over", "waiting" (for a person), "hinting", "thinking" and "paused"."""
        if self.position.is_over:
            return "over"
        if self.position.turn in self.seats.humans:
            return "hinting" if self._wants_hint else "waiting"
        return "paused" if self.paused and not self._stepping else "thinking"

    @property
    def undo_stops(self) -> list[Color]:
        """Undo and Redo go to a person's turn. Between two computers they go move by move."""
        return self.seats.humans or [BLACK, WHITE]

    # What a person can do

    def click(self, square: str, revision: int) -> None:
        if revision != self.revision:
            return
        if self.activity in ("thinking", "paused"):
            self.notice = (
                f"It is {self.position.turn}'s turn, which {self.seats.label(self.position.turn)} plays."
            )
            return
        try:
            self.history.play(square)
        except IllegalMove as error:
            self.notice = f"{str(error).replace('the game', 'The game')}."
        else:
            self.history.forget_undone_games()
            self._changed(paused=False)

    def undo(self) -> None:
        if self.history.can_undo(self.undo_stops):
            self.history.undo(self.undo_stops)
            self._travelled()

    def redo(self) -> None:
        if self.history.can_redo():
            self.history.redo(self.undo_stops)
            self._travelled()

    def go_to(self, ply: int) -> None:
        if 0 <= ply <= len(self.history.line.moves):
            self.history.go_to(ply)
            self._travelled()

    def new_game(self, size: int) -> None:
        """Start again: from where the board was first set up, if that has this size."""
        self.load(Game(self._home if size == self._home.size else Position.start(size)))

    def load(self, game: Game, *, paused: bool = False) -> None:
        self.history.begin(game)
        self._changed(paused=paused)

    def seat(self, black: str, white: str) -> None:
        if black in self.seats.labels and white in self.seats.labels:
            self.seats.chosen = {BLACK: black, WHITE: white}
            self._changed(paused=self.history.is_rewound or (self.paused and not self.seats.humans))

    def ask_for_hint(self) -> None:
        if self.activity == "waiting":
            self._wants_hint, self.notice = True, ""

    def pause(self) -> None:
        """Stop the thinking. If a user's player was in the middle of it, say where."""
        where = self._job.whereabouts() if self._job and self.seats.is_guest(self.position.turn) else ""
        self._changed(paused=True)
        if where:
            self.trouble = Trouble(f"{self.seats.label(self.position.turn)} was stopped here:", where)

    def resume(self) -> None:
        self._changed(paused=False)

    def step(self) -> None:
        if self.activity != "thinking":
            self._changed(paused=True)
            self._stepping = True

    # Thinking

    def tick(self) -> None:
        """Start the thinking that is due, or take its answer. The browser asks for this while it waits."""
        self.why.tick()
        if self.activity not in ("thinking", "hinting"):
            return
        if self._job is None:
            self._job = self._start_thinking()
        if self._job.done and (self._wants_hint or self._stepping or time.monotonic() >= self._reply_after):
            job, self._job = self._job, None
            self._take_answer(job)

    def leave(self) -> None:
        """Nobody is looking any more."""
        self.stop_thinking()
        self.why.stop()

    def stop_thinking(self) -> None:
        """Drop the job, and so its answer. The next tick starts another if one is due."""
        if self._job is not None:
            self._job.stop()
            self._job = None

    def _start_thinking(self) -> Job[Any]:
        position = self.position
        if self._wants_hint:
            return Job(lambda: _hint(position))
        player = self.seats.player(self.history.game)
        label = self.seats.label(position.turn)
        return Job(lambda: _decide(player, label, position), self.printout)

    def _take_answer(self, job: Job[Any]) -> None:
        who = "The hint" if self._wants_hint else self.seats.label(self.position.turn)
        if job.error is not None:
            self._fail(f"{who} raised {type(job.error).__name__}.", traceback_text(job.error))
        elif self._wants_hint:
            self._wants_hint, self.hint, self.notice = False, job.answer.move, _hint_text(job.answer)
        else:
            self._play(job.answer)

    def _play(self, decision: Decision) -> None:
        before = self.history.game
        try:
            self.history.play(decision.move)
        except IllegalMove as error:
            advice = "\nIs a return statement missing?" if decision.move is None else ""
            title = f"{decision.player} returned {brief(decision.move)}, which is not a legal move."
            self._fail(title, f"{error}{advice}")
        else:
            self.why.remember(before, decision)
            self._changed(paused=self.paused)

    def _fail(self, title: str, detail: str) -> None:
        self._changed(paused=True)
        self.trouble = Trouble(title, detail)

    def _travelled(self) -> None:
        # A computer that moved in the middle of the line would wipe out the moves after it.
        self._changed(paused=self.history.is_rewound or not self.seats.humans)

    def _changed(self, *, paused: bool = False) -> None:
        """The board or a player has changed, so all that was under way is stale."""
        self.stop_thinking()
        self.revision += 1
        self.paused = paused
        self.notice = ""
        self.hint = self.trouble = None
        self._wants_hint = self._stepping = False
        just_passed = self.history.game.moves[-1:] == (PASS,)
        self._reply_after = time.monotonic() + PACE * (2 if just_passed else 1)


def _decide(player: Player, label: str, position: Position) -> Decision:
    if plays_its_search(player):
        result = player.search(position)
        return Decision(label, result.line[0], result, player.evaluation_for(position.size))
    return Decision(label, player(position))


def _hint(position: Position) -> SearchResult:
    if loading.is_ready():
        return expert_search(position)
    with thinking(position, NAMED_TERMS, Limits(QUICK_HINT_DEPTH)) as thought:
        return thought.best()


def _hint_text(result: SearchResult) -> str:
    if not result.exact:
        return f"Hint: {result.move} looks best, {result.depth} plies ahead."
    return f"Hint: with perfect play, {result.move} {value_text(result.value) if result.value else 'draws'}."
