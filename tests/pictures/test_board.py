from hypothesis import given

import reversi_edu as rv
from reversi_edu.pictures.board import DISC_COLORS, LAST_MOVE, centre
from tests.pictures.svg_reading import drawn, texts
from tests.reference import Grid, name
from tests.strategies import WIPE_OUT, positions


def centres(circles):
    return [(int(circle.get("cx")), int(circle.get("cy"))) for circle in circles]


@given(positions())
def test_each_disc_is_drawn_on_its_square(position):
    for symbol, (face, _) in DISC_COLORS.items():
        circles = drawn(position).findall(f".//{{*}}g[@fill='{face}']/{{*}}circle")
        assert centres(circles) == [centre(name(*square)) for square in Grid.of(position).squares(symbol)]


def test_a_game_shows_its_last_move_and_result():
    svg = drawn(rv.Game.parse(WIPE_OUT))
    assert centres(svg.findall(f".//{{*}}circle[@fill='{LAST_MOVE}']")) == [centre("c7")]
    assert "Game over: Black wins 13–0" in texts(svg)
