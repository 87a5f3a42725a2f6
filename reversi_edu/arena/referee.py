"""Playing one game, the same way wherever it runs."""

import random
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from reversi_edu.chance import settled
from reversi_edu.checks import brief, whole_number
from reversi_edu.players import Player
from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS, checked_size
from reversi_edu.search.player import plays_its_search


class Fixture(NamedTuple):
    """A game to be played. Games 0 and 1 of a pairing share an opening, as do 2 and 3, and so on."""

    black: str
    white: str
    number: int


@dataclass(frozen=True)
class Terms:
    """What all the games of a contest have in common."""

    size: int
    seed: int
    opening_plies: int

    @staticmethod
    def checked(size: int, seed: int | None, opening_plies: int | None) -> "Terms":
        size = checked_size(size)
        plies = {4: 2, 6: 6, 8: 8}[size] if opening_plies is None else opening_plies
        return Terms(size, settled(seed), whole_number("opening_plies", plies, 0, size**2 // 2))

    def opening(self, fixture: Fixture) -> Game:
        """Random moves that leave a game to play. Every pairing gets the same openings."""
        chance = random.Random(f"opening {self.seed} {fixture.number // 2}")
        while True:
            game = Game(Position.start(self.size))
            while len(game.moves) < self.opening_plies and not game.is_over:
                game = game.play(chance.choice(game.position.legal_moves()))
            if not game.is_over:
                return game

    def game_seed(self, fixture: Fixture) -> int:
        return random.Random(f"game {self.seed} {fixture.number}").getrandbits(32)


class Effort(NamedTuple):
    """What one side spent on a game. Forced passes are played for it, and not counted."""

    moves: int = 0
    seconds: float = 0
    nodes: int = 0

    def plus(self, other: "Effort") -> "Effort":
        return Effort(self.moves + other.moves, self.seconds + other.seconds, self.nodes + other.nodes)


class Record(NamedTuple):
    """A game that has been played. Each pair holds Black's figure, then White's."""

    fixture: Fixture
    transcript: str
    discs: tuple[int, int]
    efforts: tuple[Effort, Effort]
    forfeits: tuple[bool, bool] = (False, False)

    def side_of(self, name: str) -> int:
        return 0 if name == self.fixture.black else 1

    def margin(self, name: str) -> int:
        """The lead in discs. A forfeited game has none."""
        side = self.side_of(name)
        return 0 if any(self.forfeits) else self.discs[side] - self.discs[1 - side]

    def points(self, name: str) -> float:
        if any(self.forfeits):
            return 0 if self.forfeits[self.side_of(name)] else 1
        margin = self.margin(name)
        return 0.5 if margin == 0 else float(margin > 0)


def seed_everything(seed: int) -> None:
    """A student's player may use either library's shared random numbers."""
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def play_game(players: Mapping[str, Player], fixture: Fixture, terms: Terms) -> Record:
    sides = [players[fixture.black], players[fixture.white]]
    seed_everything(terms.game_seed(fixture))
    opening = terms.opening(fixture)
    position, transcript, efforts = opening.position, opening.transcript, [Effort(), Effort()]
    while moves := position.legal_moves():
        if moves == (PASS,):
            position = position.play(PASS)
            continue
        side = 0 if position.turn is BLACK else 1
        try:
            move, effort = _ask(sides[side], position)
            position = position.play(move)
        except Exception as error:
            error.add_note(f"while {brief(fixture[side])} was choosing a move in this position:\n{position}")
            raise
        transcript += move.strip().lower()
        efforts[side] = efforts[side].plus(effort)
    return Record(
        fixture, transcript, (position.count(BLACK), position.count(WHITE)), (efforts[0], efforts[1])
    )


def _ask(player: Player, position: Position) -> tuple[str, Effort]:
    start = time.perf_counter()
    if plays_its_search(player):
        result = player.search(position)
        return result.line[0], Effort(1, time.perf_counter() - start, result.nodes)
    return player(position), Effort(1, time.perf_counter() - start)
