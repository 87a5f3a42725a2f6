"""`different_games`: how much evidence a list of games really holds."""

from itertools import groupby

from reversi_edu.exercises.answers import read_number
from reversi_edu.exercises.boards import random_game
from reversi_edu.exercises.mistakes import Bug, Case, Suspect
from reversi_edu.exercises.quiz import Quiz
from reversi_edu.exercises.student import Student
from reversi_edu.rules.color import BLACK
from reversi_edu.rules.game import Game

REPEATS = Bug("repeats counted", "A game counts once, however often it was played. A set drops repeats.")
NEIGHBOURS = Bug("only neighbours compared", "A repeat may come anywhere later in the list.")
ONLY_ONCE = Bug("repeated games dropped", "A game that was played twice still counts as one.")
BY_ENDING = Bug(
    "compared by the ending", "Different games can end alike, even on the same board. Compare moves."
)

TWINS = (
    "c4b4a3d2d3d4c1b1a1",
    "d3d2c1b4c4d4a3b1a1",
)  # the same moves in another order, and the same last position


def _case(transcripts: list[str]) -> Case:
    games = [Game.parse(transcript, size=4) for transcript in transcripts]
    return Case((games,), setup=f"games = [rv.Game.parse(moves, size=4) for moves in {transcripts}]")


def check_different_games(student: Student) -> str:
    a, b, c = (random_game(4, seed).transcript for seed in range(3))
    lists = [[a], [a, a], [a, b], [a, b, a], [*TWINS], [c, c, b, a, b, c], [a, *TWINS, b, *TWINS, c]]
    suspects = [
        Suspect(REPEATS, len),
        Suspect(NEIGHBOURS, lambda games: len(list(groupby(games)))),
        Suspect(ONLY_ONCE, lambda games: sum(games.count(game) == 1 for game in games)),
        Suspect(BY_ENDING, lambda games: len({game.position for game in games})),
        Suspect(BY_ENDING, lambda games: len({game.position.count(BLACK) for game in games})),
        Suspect(BY_ENDING, lambda games: len({game.winner for game in games})),
    ]
    return Quiz(list(map(_case, lists)), read_number, lambda games: len(set(games)), suspects).check(student)
