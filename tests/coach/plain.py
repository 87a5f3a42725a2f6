"""Slow and obvious: what the coach's claims are checked against."""

from functools import cache

import reversi_edu as rv

SQUARES = [column + row for row in "12345678" for column in "abcdefgh"]
CORNERS = {"a1", "h1", "a8", "h8"}


def placements(position):
    return [move for move in position.legal_moves() if move != rv.PASS]


@cache
def margin(position):
    if not position.is_over:
        return max(margins(position).values())
    lead = position.count(position.turn) - position.count(position.turn.opponent)
    return lead + position.empties * ((lead > 0) - (lead < 0))


def margins(position):
    return {move: -margin(position.play(move)) for move in position.legal_moves()}


X_SQUARES = {"b2": "a1", "g2": "h1", "b7": "a8", "g7": "h8"}


def neighbours(square):
    return [
        each
        for each in SQUARES
        if 0 < max(abs(ord(a) - ord(b)) for a, b in zip(each, square, strict=True)) < 2
    ]


def safe_moves(position, side):
    mine, theirs = position.with_turn(side), position.with_turn(side.opponent)
    return [
        move
        for move in placements(mine)
        if not any(position.at(corner) is None for corner in CORNERS & set(neighbours(move)))
        and CORNERS & set(mine.play(move).legal_moves()) <= set(theirs.legal_moves())
    ]


def frontier(position, side):
    discs = [square for square in SQUARES if position.at(square) is side]
    return [disc for disc in discs if any(position.at(each) is None for each in neighbours(disc))]
