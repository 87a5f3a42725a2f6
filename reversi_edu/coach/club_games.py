"""An endless supply of games like a club's: a named opening, then sound play with a slip now and then."""

import random
from collections.abc import Iterator

from reversi_edu.coach.ideas.tempo import safe_moves
from reversi_edu.coach.openings.names import named_lines
from reversi_edu.players.basic import Player
from reversi_edu.rules.position import Position
from reversi_edu.rules.symmetry import mirrored, own_mirrors

SLIP_CHANCE = 0.12  # of playing any safe move, which is also what makes the games differ


def club_games(player: Player, seed: int | str, empties: range) -> Iterator[list[Position]]:
    """Of each game, the positions with so many empty squares and a choice of moves."""
    chance, openings = random.Random(seed), list(named_lines().values())
    while True:
        position = mirrored(chance.choice(openings).position, chance.choice(own_mirrors(Position.start())))
        positions = []
        while position.empties >= empties.start and not position.is_over:
            if position.empties in empties and len(position.legal_moves()) > 1:
                positions.append(position)
            slips = safe_moves(position, position.turn) if chance.random() < SLIP_CHANCE else ()
            position = position.play(chance.choice(slips) if slips else player(position))
        yield positions
