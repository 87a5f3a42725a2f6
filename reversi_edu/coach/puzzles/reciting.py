"""The drill: playing a line of moves from memory."""

from dataclasses import dataclass, replace

from reversi_edu.coach.openings.names import name_of_position
from reversi_edu.coach.puzzles.choosing import MovePuzzle, until_my_turn
from reversi_edu.coach.puzzles.puzzle import Judgement
from reversi_edu.rules.game import Game
from reversi_edu.rules.symmetry import own_mirrors


@dataclass(frozen=True)
class Recite(MovePuzzle):
    move: str = ""  # all the moves of the line, both sides'

    @property
    def task(self) -> str:
        return f"Play {self.position.turn}'s moves from memory."

    def _line_after(self, move: str) -> Game | None:
        """The line, seen in whichever mirror makes it begin with `move`."""
        moves = Game.parse(self.move, start=self.position).moves
        fitting = (mirror for mirror in own_mirrors(self.position) if mirror[moves[0]] == move)
        return next((Game(self.position, [mirror[each] for each in moves]) for mirror in fitting), None)

    def judge(self, move: str) -> Judgement:
        if (line := self._line_after(move)) is None:
            name = name_of_position(self.position.play(move))
            text = f"{move} is the {name}, which is another line." if name else f"{move} leaves the line."
            return Judgement(False, text, Game(self.position, [move]))
        play, replies = until_my_turn(line)
        is_done = play == line
        answer = f" {self.position.turn.opponent} {replies}." if len(play.moves) > 1 else ""
        return Judgement(
            True, f"{move} is right.{answer} {'That is the whole line.' if is_done else 'Go on.'}", play
        )

    def sequel(self, judgement: Judgement) -> MovePuzzle | None:
        line = self._line_after(judgement.play.moves[0])
        rest = " ".join(line.moves[len(judgement.play.moves) :]) if line else ""
        return replace(self, position=judgement.play.position, move=rest) if rest else None

    def solution(self) -> str:
        return f"{self.move}."
