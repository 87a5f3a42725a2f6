"""`rv.review`: a game gone over, move by move."""

from collections.abc import Callable, Sequence

from reversi_edu.checks import brief
from reversi_edu.coach import report
from reversi_edu.coach.review import Note, reviewed
from reversi_edu.diagrams import diagram, side_by_side
from reversi_edu.pictures.svg import paragraph
from reversi_edu.pictures.table import html_table
from reversi_edu.rules.game import Game
from reversi_edu.widgets import assets
from reversi_edu.widgets.base import LiveWidget
from reversi_edu.widgets.reviewing import Reviewing


class ReviewBoard(LiveWidget):
    """The widget that `rv.review` returns."""

    _esm = assets.script("review.js")
    _css = assets.styles("puzzle.css", "review.css")

    def __init__(self, game: Game, notes: Sequence[Note]) -> None:
        self._reviewing = Reviewing(game, notes)
        super().__init__()
        self._publish()

    @property
    def game(self) -> Game:
        return self._reviewing.game

    @property
    def notes(self) -> tuple[Note, ...]:
        """One for each disc placed, with `.position`, `.played`, `.best`, `.loss` and `.exact`."""
        return tuple(self._reviewing.notes)

    def _actions(self) -> dict[str, Callable[..., None]]:
        review = self._reviewing
        return {"review": review.act, "puzzle": review.practise, "tick": review.tick, "leave": review.stop}

    def _publish(self) -> None:
        self.state = self._reviewing.state()

    def _picture_html(self) -> str:
        note = self._reviewing.note
        boards = side_by_side(
            diagram(note.position, f"Played: {note.played}", marks={note.played: "red"}),
            diagram(note.position, f"Best: {note.best}", marks={note.best: "blue"}),
        )
        verdict = f"{report.headline(note)} {note.reason.text if note.reason else ''}"
        return (
            f"{paragraph(report.title_of(self.game))}"
            f"{report.graph_of(self.notes)._repr_html_()}{html_table(report.tally(self.notes))}"
            f"{paragraph(verdict)}{boards._repr_html_()}{paragraph(report.caveat(self.notes))}"
        )

    def __repr__(self) -> str:
        return f"<review: {report.title_of(self.game)}>"


def review(game: Game, *, progress: bool = True) -> ReviewBoard:
    """Set each move of a game against the best one, and say why the mistakes were mistakes.

    >>> note = rv.review(rv.Game.parse("b1c1", size=4)).notes[1]
    >>> note.played, note.best, note.exact, note.loss > 0
    ('c1', 'a1', True, True)
    """
    if not isinstance(game, Game):
        advice = "; rv.read_games(text or path)[0] gives one" if isinstance(game, str | Sequence) else ""
        raise ValueError(f"game must be one Game, not {brief(game)}{advice}")
    return ReviewBoard(game, reviewed(game, progress))
