import random
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reversi_edu as rv
from reversi_edu.formats.reading import games_in
from tests.formats.samples import FULL, GAMES, transcripts
from tests.strategies import BLACK_MUST_PASS, WIPE_OUT, random_game


@pytest.mark.parametrize(
    "text",
    [
        "F5F6E6F4E3",
        "1.f5 f6 2.e6 f4 3.e3",
        "f5 f6\ne6 f4\ne3",  # e6 f4 is also how a game may begin
        "1. f5 f6\n\n2. e6 f4\n\n3. e3\n",
        "f5\r\nf6\r\ne6\r\nf4\r\ne3",
        "f5\rf6\re6\rf4\re3",
        "My game, against Bo\n-----\nf5, f6, e6, f4, e3",
        "2024-01-05\nf5;f6;e6;f4;e3",
        "Class B2 final\nf5-f6-e6–f4—e3",
        "ｆ５\u00a0ｆ６\u3000ｅ６ｆ４ｅ３",
        'moves\n"f5f6e6f4e3"',
        "Game 1: f5f6e6f4e3",
        "```text\nf5f6e6f4e3\n```",
        "f5f6e6 # a remark\n# White: thinks\nf4e3\n\nSent from my phone",
    ],
)
def test_one_game_as_people_type_it(text):
    assert transcripts(rv.read_games(text)) == ["f5f6e6f4e3"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("f5d6c3\nd3c5", ["f5d6c3", "d3c5"]),  # legal when joined, too
        ("f5d6\nf5f6\nf5f4", ["f5d6", "f5f6", "f5f4"]),
        ("f5d6\nd3c5\ne6f4", ["f5d6", "d3c5", "e6f4"]),
        ("1. f5d6c3\n2. f5f6e6", ["f5d6c3", "f5f6e6"]),
        ("f5\nd6\nc3\n\nf5\nf6", ["f5d6c3", "f5f6"]),
        ("1. f5 d6\n2. c3\n1. f5 f6\n2. e6", ["f5d6c3", "f5f6e6"]),
        ("f5 d6\n1-0\nf5 f6\n0-1", ["f5d6", "f5f6"]),
        ("Game 1\nf5d6\nGame 2\nc4", ["f5d6", "c4"]),
        (f"{WIPE_OUT}\npass\nd3", [WIPE_OUT, "d3"]),
    ],
)
def test_several_games(text, expected):
    assert transcripts(rv.read_games(text)) == expected


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([2, 4, 8, 20, 80, 120]), st.sampled_from(["\n", "\n\n"]))
def test_games_wrapped_at_any_width(seed, width, gap):
    games = [random_game(seed + n) for n in range(3)]
    assert list(rv.read_games(gap.join(textwrap.fill(g.transcript, width) for g in games) + "\n")) == games


def test_short_games_one_on_a_line_are_never_joined():
    chance = random.Random(0)
    games = [random_game(seed, empties=chance.randint(50, 57)) for seed in range(500)]
    assert transcripts(rv.read_games("\n".join(transcripts(games)))) == transcripts(games)


def test_details_and_a_final_score():
    first, second = rv.read_games(f"# Black: Ada\nWhite: Bo\n{WIPE_OUT} 13-0\nf5d6")
    assert (first.black, first.white, first.result, second.black) == ("Ada", "Bo", "13-0", "")


def test_details_both_above_and_below_one_game():
    (game,) = rv.read_games("Black: Ada\n\nf5d6\nDate: 2026")
    assert (game.black, game.date) == ("Ada", "2026")


def test_a_result_below_a_game_is_that_games():
    assert [game.result for game in rv.read_games("f5d6c3\nResult: 1-0\n\nf5f6e6")] == ["1-0", ""]


def test_a_slip_where_a_line_begins_does_not_split_the_game():
    games = games_in(f"{FULL[:80]}\nd4{FULL[82:]}")
    assert (games, len(games.skipped)) == ((), 1)


def test_passes():
    assert rv.read_games(BLACK_MUST_PASS + "PA")[0].moves[-1] == rv.PASS
    assert rv.read_games(WIPE_OUT + " pass pass") == (rv.Game.parse(WIPE_OUT),)


@pytest.mark.parametrize("bad", ["f5a1", "a1b2c3", "f5d6zz", "not a game", FULL[:50] + "x" + FULL[50:]])
@pytest.mark.parametrize("good", [FULL, "f5d6c3"])
def test_a_bad_line_costs_only_itself(good, bad):
    games = games_in(f"{good}\n{bad}\n{good}")
    assert transcripts(games) == [good, good]
    assert [message[:28] for message in games.skipped] == ["the text, game 2 (line 2): m"]


@pytest.mark.parametrize("slip", ["a1", "f5", "zz", "d9"])
def test_a_slip_in_a_wrapped_game_is_that_games(slip):
    games = games_in(f"f5\nd6\nc3\n{slip}\nc4\nf4")
    assert games == ()
    assert [message[:36] for message in games.skipped] == ["the text, game 1 (lines 1–6): move 4"]


def test_small_boards_need_their_size():
    with pytest.raises(rv.IllegalMove, match="read them with size=6"):
        rv.read_games("c2b4c5d2")
    assert rv.read_games("c2b4c5d2", size=6) == (rv.Game.parse("c2b4c5d2", 6),)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("heading", ["game_moves", "Züge"])
def test_a_table(delimiter, heading):
    rows = [
        ["Our games"],
        [],
        ["id", "winner", heading],
        *(["a1b2ff", "1", g.transcript] for g in GAMES),
        [""] * 3,
    ]
    games = rv.read_games("\n".join(map(delimiter.join, rows)))
    assert (list(games), games[0].result) == (GAMES, "1")


def test_bad_rows():
    games = games_in('id,moves,black\n1,f5a1,A\n2,"f5, d6",B\n3,,C\n4,f5,d6,D\n5,f5d6')
    assert [(game.transcript, game.black) for game in games] == [("f5d6", "B")]
    for message, cause in zip(games.skipped, ["a1 flips", "no moves", "quotation", "cut short"], strict=True):
        assert cause in message


def test_the_table_that_a_match_saves(tmp_path):
    result = rv.tournament({"=Zoë, A": rv.RandomPlayer(), "b": rv.GreedyPlayer()}, games=2, size=6, seed=0)
    result.save(tmp_path / "games.csv")
    games = rv.read_games(tmp_path / "games.csv")
    assert games == result.games
    assert {games[0].black, games[0].white} == {"=Zoë, A", "b"}
    assert games[0].result == f"{games[0].position.count(rv.BLACK)}-{games[0].position.count(rv.WHITE)}"
