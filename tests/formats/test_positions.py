import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reversi_edu as rv
from reversi_edu.formats.reading import games_in
from tests.strategies import BLACK_MUST_PASS, games, positions

SMALL = rv.Position.start(4)
LINE = SMALL.to_text()


@settings(max_examples=50)
@given(st.lists(positions(), min_size=1, max_size=3))
def test_boards_read_back(boards):
    text = "\n".join(board.to_text() for board in boards)
    assert list(rv.read_positions(text)) == boards
    assert list(games_in(text)) == [rv.Game(board) for board in boards]
    assert rv.read_positions(str(boards[0])) == (boards[0],)


@settings(max_examples=30)
@given(games())
def test_a_printed_game_reads_back(game):
    if game.start == rv.Position.start(game.start.size):
        assert games_in(str(game)) == (game,)
    else:
        assert games_in(str(game)) in [(), (game,)]


def test_scores_comments_and_titles():
    stuck = rv.Game.parse(BLACK_MUST_PASS).position
    text = f"Problems\n% f5d6\n{LINE}; B1:+2; a2 : −4; --:-127;\n\n.....w*..bO..... b % easy\n"
    text += f"{stuck.to_text()};PS:-6"
    problems = rv.read_positions(text.encode("utf-16"))
    assert problems == (SMALL, SMALL, stuck)
    assert problems.scores == ({"b1": 2, "a2": -4}, {}, {rv.PASS: -6})


def test_a_diagram_below_a_title():
    assert rv.read_positions("Puzzle 1\nBlack to move\n. . . .\n. O X .\n. X O .\n. . . .") == (SMALL,)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINE[1:], "this text has 15"),
        (LINE[:-2], "who moves"),
        (LINE + "; B1:", "cannot read the score"),
        (LINE + "; A1:+2", "not a legal move"),
        (LINE + "; B1:+20", "16 squares"),
    ],
)
def test_a_bad_board_is_raised_or_listed(bad, cause):
    text = f"{LINE}\n{bad}\n{LINE}; B1:0"
    with pytest.raises(ValueError, match=rf"the text, position 2 \(line 2\): .*{cause}"):
        rv.read_positions(text)
    problems = rv.read_positions(text, skip_bad=True)
    assert (problems, problems.scores, len(problems.skipped)) == ((SMALL, SMALL), ({}, {"b1": 0}), 1)


def test_games_are_not_boards():
    with pytest.raises(ValueError, match=r"use rv\.read_games"):
        rv.read_positions("f5d6c3")
