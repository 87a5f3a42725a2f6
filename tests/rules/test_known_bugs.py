"""Games and boards that other Othello programs got wrong."""

import re

import pytest

import reversi_edu as rv
from reversi_edu.widgets.history import History
from tests.strategies import shared_cases, shared_text

SYMBOL = {rv.BLACK: "X", rv.WHITE: "O"}


def games_of(given):
    if "board" in given:
        return [rv.Game(rv.Position.parse(given["board"]))]
    if "file" in given:
        return [rv.Game.parse(" ".join(re.findall(r"\b[BW]\[(\w+)\]", shared_text(given["file"]))))]
    games = [rv.Game.parse(text) for text in given.get("accept") or [given["transcript"]]]
    if "undo" not in given and "action" not in given:
        return games
    history = History(games[0])
    for _ in range(given.get("undo", 99)):
        history.undo(SYMBOL)
    while "action" in given and history.can_redo():
        history.redo(SYMBOL)
    # The board plays a forced pass itself; the case describes the moment before it.
    moves = history.game.moves
    return [rv.Game(moves=moves[:-1] if moves[-1:] == (rv.PASS,) else moves)]


def exact(position, me):
    score = rv.alphabeta(position, 2 * position.empties + 1).value
    margin = abs(score) - rv.WIN if score else 0
    return margin if (score > 0) == (position.turn is me) else -margin


def official(position):
    black = 32 + exact(position, rv.BLACK) // 2
    return [black, 64 - black]


def passes(game):
    return [
        [60 - position.empties, SYMBOL[position.turn]]
        for position, move in zip(game.positions, game.moves, strict=False)
        if move == rv.PASS
    ]


FACTS = {
    "black": lambda game: game.position.count(rv.BLACK),
    "white": lambda game: game.position.count(rv.WHITE),
    "finished": lambda game: game.is_over,
    "to_move": lambda game: None if game.is_over else SYMBOL[game.position.turn],
    "must_pass": lambda game: game.position.legal_moves() == (rv.PASS,),
    "board": lambda game: game.position.to_text()[:64],
    "passes": passes,
    "legal": lambda game: sorted(game.position.legal_moves()),
    "legal_after_pass": lambda game: sorted(game.position.play(rv.PASS).legal_moves()),
    "last_move_flips": lambda game: sorted(game.positions[-2].flips(game.moves[-1])),
    "official": lambda game: official(game.position),
    "value_for_side_to_move": lambda game: exact(game.position, game.position.turn),
    "exact_value_for_mover": lambda game: {
        move: exact(game.position.play(move), game.position.turn) for move in game.position.legal_moves()
    },
}


@pytest.mark.parametrize("number", range(18))
def test_case(number):
    cases = shared_cases()
    assert len(cases) == 18
    given, expected = cases[number]["input"], cases[number]["expected"]
    for game in games_of(given):
        for fact in expected.keys() - {"note", "reject", "never_flipped"}:
            assert FACTS[fact](game) == expected[fact], fact
        for side, symbol in SYMBOL.items() if "never_flipped" in expected else []:
            assert set(game.position.stable(side)) <= set(expected["never_flipped"][symbol])
    for text in given.get("reject", []):
        with pytest.raises(rv.IllegalMove, match=expected.get("reject", "move ")[:6]):
            rv.Game.parse(given.get("transcript", "") + text)
