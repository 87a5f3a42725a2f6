"""From the solver's yes-or-no answers to a result, a margin and a line of perfect play."""

from collections.abc import Iterator
from contextlib import contextmanager

from reversi_edu.engine.evaluation_fields import fields_for, unscaled
from reversi_edu.engine.kernels.endgame import next_bar
from reversi_edu.engine.run import Run
from reversi_edu.engine.team import Team
from reversi_edu.engine.workspace import CERTAIN, INFINITY, LEARNED, NO_MOVE, VALUES
from reversi_edu.evaluation.learned import LearnedEvaluation
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import NAMES

# These count empty squares.
GUESS_FROM = 12
REHEARSE_FROM = 22
TEAM_FROM = 16
# A selective solve costs a small part of a certain one. It finds the margin, or nearly, and leaves
# the table full of good moves to try first.
REHEARSAL_CAUTION = 1


class Solver:
    """Margins, from one table. While it works, the one being proved is from `lower` to `upper`."""

    def __init__(self, run: Run, threads: int = 1) -> None:
        self._run = run
        self._team = Team(run, threads) if threads > 1 and run.is_compiled else None
        self.lower, self.upper = -64, 64

    def margin(self, position: Position) -> int:
        """The exact margin. In a long solve, who wins is settled first."""
        self._know_nothing(position)
        guess = self._guess(position)
        if _is_worth_rehearsing(position):
            guess = self.likely_margin(position, guess, REHEARSAL_CAUTION)
            self._settle_result(position, guess)
        while self.lower < self.upper:
            guess = self._narrow(position, guess)
        return self.lower

    def result(self, position: Position) -> int:
        """1 if the side to move wins, 0 for a draw, and -1 if it loses."""
        self._know_nothing(position)
        guess = self._guess(position)
        if _is_worth_rehearsing(position):
            guess = self._ask(position, 1 if guess > 0 else -1, REHEARSAL_CAUTION)
        self._settle_result(position, guess)
        return (self.lower > 0) - (self.upper < 0)

    def likely_margin(self, position: Position, guess: float, caution: int) -> int:
        """The margin, if ProbCut was right in all that it left out."""
        lower, upper, margin = -64, 64, 2 * round(guess / 2)
        while lower < upper:
            bar = next_bar(lower, upper, margin)
            margin = self._ask(position, bar, caution)
            lower, upper = (margin, upper) if margin > bar else (lower, margin)
        return lower

    def line(self, position: Position, margin: int, *, in_reading_order: bool) -> tuple[str, ...]:
        """Perfect play to the end, from a position whose margin is known.

        Of equally good moves it is quickest to take the table's, but that depends on what came before.
        """
        line = []
        while moves := position.legal_moves():
            first = () if in_reading_order else self.likely_line(position, 1)
            *others, last = dict.fromkeys((*first, *moves))
            keeping = (move for move in others if self._ask(position.play(move), 1 - margin) <= -margin)
            line.append(next(keeping, last))
            position, margin = position.play(line[-1]), -margin
        return tuple(line)

    def likely_line(self, position: Position, most_plies: int = 128) -> tuple[str, ...]:
        """The table's moves from here, as far as it has them."""
        moves = position.legal_moves()
        if not moves or not most_plies:
            return ()
        square = self._run.call(self._run.kernels.proving_move, position)
        if len(moves) > 1 and square == NO_MOVE:
            return ()
        move = NAMES[square] if len(moves) > 1 else moves[0]
        return (move, *self.likely_line(position.play(move), most_plies - 1))

    def _know_nothing(self, position: Position) -> None:
        self.lower, self.upper = -(position.size**2), position.size**2

    def _guess(self, position: Position) -> int:
        if position.size != 8 or position.empties < GUESS_FROM:
            return 0
        run = self._run
        run.fields.caution = CERTAIN
        value = unscaled(
            run.call(run.kernels.search, position, (position.empties - 10) // 2, 0, -INFINITY, INFINITY)
        )
        return 2 * round(max(-64, min(value, 64)) / 2)

    def _settle_result(self, position: Position, guess: int) -> None:
        while self.lower <= 0 <= self.upper and self.lower < self.upper:
            self._narrow(position, 2 if guess > 0 else 0)

    def _narrow(self, position: Position, guess: int) -> int:
        bar = next_bar(self.lower, self.upper, guess)
        margin = self._ask(position, bar)
        self.lower, self.upper = (margin, self.upper) if margin > bar else (self.lower, margin)
        return margin

    def _ask(self, position: Position, bar: int, caution: int = CERTAIN) -> int:
        run = self._run
        run.set({"caution": caution, "root_empties": position.empties})
        if self._team and position.empties >= TEAM_FROM:
            margin = self._team.prove(position, bar)
        else:
            margin = run.call(run.kernels.prove, position, bar)
        run.check()
        return margin


def _is_worth_rehearsing(position: Position) -> bool:
    return position.size == 8 and position.empties >= REHEARSE_FROM


@contextmanager
def solving(run: Run, threads: int = 1) -> Iterator[Solver]:
    """The solver orders its moves by the learned evaluation, whichever the run has."""
    before = {name: getattr(run.fields, name) for name in ("evaluation", "reply_cost", "caution")}
    changed = () if before["evaluation"] == LEARNED else (VALUES,)
    run.set(fields_for(LearnedEvaluation(), Position.start()))
    run.forget(*changed)
    try:
        yield Solver(run, threads)
    finally:
        run.set(before)
        run.forget(*changed)
