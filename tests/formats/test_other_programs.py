"""Games and boards as other programs save, share and print them."""

import json

import pytest

import reversi_edu as rv
from reversi_edu.formats.reading import games_in
from reversi_edu.rules.game import details_of
from tests.formats.samples import transcripts
from tests.strategies import BLACK_MUST_PASS, random_game

GAME = rv.Game.parse("f5d6c3d3c4")
BOARD = GAME.position
ROWS = [" ".join(BOARD.to_text()[first : first + 8]).replace("X", "*") for first in range(0, 64, 8)]
ANYWHERE = [
    '["f5", "d6", "c3", "d3", "c4"]',
    "('f5', 'd6', 'c3', 'd3', 'c4')",
    "[F5, D6, C3, D3, C4]",
    json.dumps(GAME.moves, indent=2),
    "f5 | d6 | c3 / d3 / c4",
    "F5 → D6 → C3 → D3 → C4",
    "f5->d6 --> c3 => d3 > c4",
    "f5→d6⇒c3➡️d3、c4",
    "1. F5 d6 2. C3 d3 3. C4 6-3",
]
IN_FILES = [
    "棋譜：f5d6c3d3c4",
    "【棋譜】f5d6c3d3c4",
    "棋譜：F5D6C3D3C4\n黒：太郎",
    '{"black": "Ada", "moves": ["f5", "d6", "c3", "d3", "c4"]}',
    "https://example.org/a1b2c3d4e5f6/view?m=f5d6c3d3c4",
    "Coups joués : f5 d6 c3 d3 c4",
    "Geteilt (https://example.org)\nDatum: Apr 11 09:12:00\n\nZugfolge: f5d6c3d3c4\n\nAda (B) 6:3 (W) Bo",
    "https://example.org/v/?kifu=f5d6c3d3c4&start_move=7",
    "http://example.org/view.php?id=a1b2&moves=F5%20D6%20C3+D3%2CC4",
    "https://example.org/#f5d6c3d3c4",
    "Look at my game: https://example.org/game/f5d6c3d3c4",
    "Look at my game https://example.org/game/f5d6c3d3c4",
    "moves = ['f5', 'd6', 'c3', 'd3', 'c4']",
]


@pytest.mark.parametrize("text", ANYWHERE)
def test_a_transcript_in_other_spellings(text):
    assert rv.Game.parse(text) == GAME


@pytest.mark.parametrize("source", [*ANYWHERE, *IN_FILES, list(GAME.moves), GAME.moves])
def test_a_game_in_other_spellings(source):
    assert rv.read_games(source) == (GAME,)


def test_a_closing_score_is_the_result():
    assert [rv.Game.parse("f5 d6 20-44", **given).result for given in ({}, {"result": "0-1"})] == [
        "20-44",
        "0-1",
    ]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("games", [["f5d6c3", "d3c5"], [["f5", "d6", "c3"], ["d3", "c5"]]])
def test_a_list_of_games(games, indent):
    assert transcripts(rv.read_games(json.dumps(games, indent=indent))) == ["f5d6c3", "d3c5"]


def test_a_link_with_no_moves():
    with pytest.raises(ValueError, match="a link with no moves in it; download"):
        rv.read_games("https://example.org/games/club.pgn")


def sensei(game, black):
    details = f"Black: {black}\nWhite: Bo\nTournament: Cup\nYear: 2026\nBlack disks: 27\nWhite disks: 37"
    return f"{game}\nRound: 3\n{details}\nNotes: f5 d6 was better\n"


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_othello_senseis_details_follow_the_moves(gap, line_end):
    games = rv.read_games((sensei("f5d6c3", "Ada") + gap + sensei("d3c5", "B2")).replace("\n", line_end))
    assert [(game.transcript, game.black) for game in games] == [("f5d6c3", "Ada"), ("d3c5", "B2")]
    assert list(details_of(games[0]).values()) == ["Ada", "Bo", "2026", "Cup", "27-37"]


def test_a_name_that_looks_like_moves():
    assert rv.read_games(sensei("f5d6", "c4d3"))[0].black == "c4d3"


@pytest.mark.parametrize("skipped", [0, 5])
def test_egaroucid(skipped):
    whole = rv.Game.parse(BLACK_MUST_PASS + "c5")
    game = rv.Game(whole.positions[skipped], whole.moves[skipped:])
    saved = {"black_player": "Ada", "white_player": "Bo", "black_discs": -1, "white_discs": -1, "memo": ""}
    for position, move in zip(game.positions, [None, *game.moves], strict=True):
        own, other = (int(f"{discs:064b}"[::-1], 2) for discs in position.bitboards(position.turn))
        policy = (
            63 - (8 * int(move[1]) - 8 + "abcdefgh".index(move[0])) if move not in (None, rv.PASS) else -1
        )
        board = {"board_player": own, "board_opponent": other, "player": int(position.turn is rv.WHITE)}
        saved.setdefault(str(64 - position.empties), board | {"policy": policy})
    (read,) = rv.read_games(json.dumps(saved, sort_keys=True))
    assert (read, read.black, read.result) == (game, "Ada", "")


def test_edaxs_pgn_gives_the_date_twice():
    record = (
        '[Event "?"]\n[Date "2026.??.??"]\n[Date "0.0.0"]\n[Black "Ada"]\n\n 1. f5 d6\n{Ada wins} 1-0\n\n'
    )
    assert [(game.black, game.date) for game in rv.read_games(record * 2)] == [("Ada", "2026.??.??")] * 2


def framed(edge="", beside=()):
    rows = (f"{edge}{n} {row} {n} {dict(beside).get(n, '')}" for n, row in enumerate(ROWS, 1))
    return "\n".join([f"{edge}  A B C D E F G H", *rows, f"{edge}  A B C D E F G H"])


PRINTED = [
    f"[8 {' '.join(row.replace(' ', '') for row in ROWS)} O]",
    f"BO[8 {BOARD.to_text()}]",
    "White (o) to play:\n" + framed().lower().replace("*", "x"),
    framed(beside={2: "O to move", 4: "*: discs =  6    moves =  8", 6: " empties = 55      ply = 6"}),
    framed(beside={1: "  Black: Ada     1 |  |  | 1", 4: "White's turn (O)    4 |  |()|##| 4"}),
    "|ada (1720.0 *) 05:00\n|bo (1720.0 O) 05:00\n|\n" + framed("| ") + "\n|\n|O to move\n",
]


@pytest.mark.parametrize("text", PRINTED)
def test_a_board_as_programs_print_it(text):
    assert rv.Position.parse(text) == rv.read_positions(text)[0] == BOARD
    assert rv.read_games(text) == (rv.Game(BOARD),)


@pytest.mark.parametrize("board", [BOARD.to_text(), str(BOARD), PRINTED[3]], ids=["line", "ours", "Edax's"])
@pytest.mark.parametrize("moves", [";F4F6", " f4 f6 7-4", "; 1. f4 f6", "\nf4f6", "\n\nMoves: f4\nf6"])
def test_a_board_and_then_moves(board, moves):
    moves = "\n" + moves.strip("; ") if "\n" in board else moves
    assert rv.read_games(board + moves) == (rv.Game.parse("f4f6", start=BOARD),)


def test_edaxs_text_gives_a_board_only_where_it_is_not_the_usual_one():
    whole = random_game(3)
    ending = rv.Game(whole.positions[40], whole.moves[40:])
    line = f"{ending.start.to_text()};{ending.transcript.upper()}"
    assert rv.read_games("\n".join([whole.transcript, line, GAME.transcript, line])) == (
        whole,
        ending,
        GAME,
        ending,
    )
    games = games_in(f"{line}\n\n{line[1:]}\n{line[:-2]}zz\n{line}")
    assert (len(games), len(games.skipped)) == (2, 2)
