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
