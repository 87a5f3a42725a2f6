from collections import Counter

import pytest

import reversi_edu as rv
from reversi_edu.coach.openings.archive import Archive
from reversi_edu.coach.openings.names import named_lines, opening_text
from tests.strategies import random_game

FILES, RANKS = "abcdefgh", "12345678"
TURNS = [  # the four that leave the start as it is
    lambda f, r: (f, r),
    lambda f, r: (r, f),
    lambda f, r: (7 - f, 7 - r),
    lambda f, r: (7 - r, 7 - f),
]


def turned(game, turn):
    places = (turn(FILES.index(move[0]), RANKS.index(move[1])) for move in game.moves if move != rv.PASS)
    return rv.Game.parse("".join(FILES[f] + RANKS[r] for f, r in places))


def test_every_line_is_named_in_every_symmetry():
    assert len(named_lines()) >= 60
    for name, line in named_lines().items():
        assert {rv.opening(turned(line, turn)) for turn in TURNS} == {name}


@pytest.mark.parametrize(
    ("moves", "name"),
    [
        ("", None),
        ("f5", None),
        ("f5d6", "Perpendicular"),
        ("f5f6", "Diagonal"),
        ("f5f4", "Parallel"),
        ("f5d6c3d3", "Perpendicular"),
        ("f5d6c3d3c4g5", "Tiger"),
        ("f5d6c4d3c3", "Tiger"),  # by another order of moves
    ],
)
def test_the_longest_line_gives_the_name(moves, name):
    assert rv.opening(rv.Game.parse(moves)) == name


def test_a_small_board_has_no_openings_and_text_is_no_game():
    assert rv.opening(random_game(0, size=6)) is None
    with pytest.raises(ValueError, match="must be a Position or a Game"):
        rv.opening("f5d6")


def test_the_board_and_the_review_say_where_the_game_left_its_line():
    game = rv.Game.parse("f5d6c3d3c4g5g6")
    words = "Opening: Tiger. White left the named lines at move 6 (g5)."
    assert opening_text(game) == rv.play("human", "human", start=game).state["opening"] == words
    assert rv.review(game).state["found"]["opening"] == words


@pytest.mark.parametrize("size", [4, 6])
def test_an_archive_counts_as_a_plain_walk_through_its_games_does(size):
    """Late positions have no symmetry of their own, and small boards have many passes."""
    games = [random_game(seed % 30, size) for seed in range(45)]
    archive = Archive(games)
    assert any(rv.PASS in game.moves for game in games)
    for game in games[:30] if size == 6 else ():
        for position, move in list(zip(game.positions, game.moves, strict=False))[12:]:
            if move != rv.PASS:
                record = archive.records(position)[move]
                assert record.games == games.count(game)
                assert record.score == (0.5 if game.winner is None else game.winner is position.turn)
    first = archive.records(games[0].start)
    wins = Counter(game.winner for game in games)
    assert {record.games for record in first.values()} == {45}
    assert next(iter(first.values())).score == pytest.approx((wins[rv.BLACK] + wins[None] / 2) / 45)


def test_mirrors_and_transpositions_are_counted_together():
    tiger, other_order = rv.Game.parse("f5d6c3d3c4f4"), rv.Game.parse("f5d6c4d3c3b3")
    archive = Archive([*(turned(tiger, turn) for turn in TURNS), other_order])
    records = archive.records(tiger.positions[5])
    assert (records["f4"].games, records["b3"].games, records["g5"].games) == (4, 1, 0)
    assert records["f4"].score is None  # none was finished
