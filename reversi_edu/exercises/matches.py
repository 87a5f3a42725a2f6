"""The exercises that are judged by playing: `evaluation`, and the players that must beat a rival."""

from dataclasses import dataclass

from reversi_edu.arena.referee import Fixture, Terms, play_game
from reversi_edu.exercises.answers import read_move, read_number
from reversi_edu.exercises.boards import sample
from reversi_edu.exercises.mistakes import Bug, Case, Mistake
from reversi_edu.exercises.moves import illegal_move
from reversi_edu.exercises.search_cases import disc_lead
from reversi_edu.exercises.student import Student
from reversi_edu.levels import level
from reversi_edu.players import AlphaBetaPlayer, GreedyPlayer, Player
from reversi_edu.rules.color import BLACK, WHITE, Color
from reversi_edu.rules.position import Position

TERMS = Terms.checked(size=6, seed=0, opening_plies=None)  # the games of rv.match(…, size=6, seed=0)
HOPELESS = 0.25

ME_IGNORED = Bug("wrong point of view", "Score the position for me, who need not be the side to move.")
UPSIDE_DOWN = Bug("wrong sign", "It loses so often that it may be trying to. Is higher better for me?")


@dataclass(frozen=True)
class Challenge:
    rival_name: str
    rival: Player
    games: int
    needed: float  # a share of the points; a draw is half a win
    advice: str

    def check(self, student: Student) -> str:
        """The student's function is the player."""

        def player(position: Position) -> str:
            case = Case((position,), position)
            move = student.ask(case, read_move)
            if move not in position.legal_moves():
                raise illegal_move(student.name, case, move)
            return move

        return self.judge(self.points(player))

    def points(self, player: Player) -> list[float]:
        players, sides = {"you": player, "rival": self.rival}, [("you", "rival"), ("rival", "you")]
        fixtures = [Fixture(*sides[number % 2], number) for number in range(self.games)]
        return [play_game(players, fixture, TERMS).points("you") for fixture in fixtures]

    def judge(self, points: list[float], bug: Bug | None = None) -> str:
        score = sum(points) / self.games
        finding = (
            f"It scored {100 * score:.3g}% against {self.rival_name}, and needs {self.needed:.0%}: "
            f"{points.count(1)} won, {points.count(0.5)} drawn and {points.count(0)} lost, on 6×6."
        )
        if score < self.needed:
            raise Mistake(finding, bug or Bug("too weak", self.advice))
        return finding


GREEDY = Challenge(
    "the greedy player",
    GreedyPlayer(),
    60,
    0.70,
    "Take corners, offer none, and leave the opponent few moves.",
)
EASY = Challenge(
    "the easy level", level("easy"), 60, 0.80, "Look at the opponent's replies before you choose."
)
MEDIUM = Challenge(
    "the medium level",
    level("medium"),
    40,
    0.60,
    "It looks two plies ahead with a good evaluation. Look further.",
)
DISC_COUNT = Challenge(
    "the disc count",
    AlphaBetaPlayer(2, disc_lead),
    60,
    0.75,
    "Discs matter little until the end. Try corners and mobility, and take the opponent's from your own.",
)


def check_evaluation(student: Student) -> str:
    def evaluate(position: Position, me: Color) -> float:
        return student.ask(Case((position, me), position), read_number)

    # Two plies on, the side to move is always `me`, so the games alone would not show this bug.
    positions = sample(6, games=2)
    values = [(evaluate(position, BLACK), evaluate(position, WHITE)) for position in positions]
    if all(black == white for black, white in values) and len(set(values)) > 1:
        position, (value, _) = next(pair for pair in zip(positions, values, strict=True) if pair[1][0])
        finding = f"It gives Black and White the same value on every board tried. Here both get {value:g}."
        raise Mistake(finding, ME_IGNORED, Case((position, WHITE), position))
    points = DISC_COUNT.points(AlphaBetaPlayer(2, evaluate))
    return DISC_COUNT.judge(points, UPSIDE_DOWN if sum(points) < HOPELESS * len(points) else None)
