"""A name must not carry codes to the terminal."""

import re

import pytest

import reversi_edu as rv
from reversi_edu.formats.reading import games_in

NAME = "Zoë\x1b[2J\r\x07\x9b\u202e\ud800"


def player(position):
    return position.legal_moves()[0]


player.__name__ = NAME
SHOWN = {
    "board": lambda: rv.play(black="human", white=player, size=4),
    "opened game": lambda: rv.play(start=rv.Game.parse("b1", size=4, black=NAME, white=NAME)),
    "match": lambda: rv.match(player, rv.GreedyPlayer(), games=4, size=4, progress=False),
    "tournament": lambda: rv.tournament({NAME: player, "b": player}, games=2, size=4, progress=False),
    "review": lambda: rv.review(rv.Game.parse("b1c1", size=4, black=NAME)),
    "mistakes": lambda: rv.mistakes(rv.Game.parse("b1c1", size=4, black=NAME, white=NAME), progress=False),
    "search": lambda: rv.AlphaBetaPlayer(depth=1, evaluate=player),
    "picture": lambda: rv.diagram(rv.Position.start(), NAME),
    "skipped": lambda: games_in("(;GM[2];B[\x1b[2J])", NAME),
}


@pytest.mark.parametrize("thing", SHOWN)
def test_no_repr_passes_on_a_control_character(thing):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\ud800]", repr(SHOWN[thing]()))
