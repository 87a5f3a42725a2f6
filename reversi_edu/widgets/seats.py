"""Who may sit at the board: a person, one of the levels, or a player that the user passed in."""

from reversi_edu.chance import Chance
from reversi_edu.checks import brief, name_of
from reversi_edu.engine.loading import has_numba, is_ready
from reversi_edu.levels import LEVELS, Level
from reversi_edu.players import Player
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position

HUMAN = "human"


class Seats:
    """The choices in the two menus, and which of them each side has now."""

    def __init__(self, black: str | Player, white: str | Player, seed: int | None) -> None:
        self._seed = Chance(seed).seed
        self._guests: dict[str, Player] = {}
        self.labels = {HUMAN: "Human"} | {name: name.title() for name in LEVELS}
        if not has_numba():
            self.labels["expert"] = "Expert (weaker without Numba)"
        self.chosen = {BLACK: self._admit(BLACK, black), WHITE: self._admit(WHITE, white)}

    @property
    def humans(self) -> list[Color]:
        return [side for side, choice in self.chosen.items() if choice == HUMAN]

    def label(self, side: Color) -> str:
        return self.labels[self.chosen[side]]

    def player(self, game: Game) -> Player:
        """The computer player who is to move in `game`."""
        choice = self.chosen[game.position.turn]
        if choice in self._guests:
            return self._guests[choice]
        # A seed for each move, so that Undo and New game leave a seeded opponent's replies the same.
        return Level(choice, None if self._seed is None else self._seed * 1000 + len(game.moves))

    def is_preparing(self, side: Color) -> bool:
        """Whether this side's player is waiting for the compiler."""
        player = self._guests.get(self.chosen[side]) or Level(self.chosen[side], None)
        return getattr(player, "_needs_compiler", False) and not is_ready()

    def is_guest(self, side: Color) -> bool:
        return self.chosen[side] in self._guests

    def _admit(self, side: Color, player: object) -> str:
        if isinstance(player, str) and player.strip().lower() in (HUMAN, *LEVELS):
            return player.strip().lower()
        argument = str(side).lower()
        if isinstance(player, Position | Game):
            raise ValueError(
                f"{argument} is a player; to start from a position or a game, use rv.play(start=…)"
            )
        if isinstance(player, type):
            raise ValueError(f"{argument} is the class {player.__name__}; make one, with {player.__name__}()")
        if not callable(player):
            names = ", ".join(map(repr, (HUMAN, *LEVELS)))
            raise ValueError(
                f"{argument} must be {names} or a function player(position), not {brief(player)}"
            )
        choice = f"guest-{argument}"
        label = name_of(player).replace("<lambda>", "Your function")
        self._guests[choice] = player
        self.labels[choice] = f"{label} (2)" if label in self.labels.values() else label
        return choice
