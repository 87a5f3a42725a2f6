"""How strong the levels are, how quickly they answer, and how much their games vary."""

import time

import reversi_edu as rv
from tests.benchmarks.measuring import row


def make(name, seed):
    others = {"random": rv.RandomPlayer(seed=seed), "greedy": rv.GreedyPlayer()}
    return others.get(name) or rv.level(name, seed=seed)


def contest(name, rival, games):
    points, slowest, played = 0, 0, set()
    for seed in range(games):
        side = (rv.BLACK, rv.WHITE)[seed % 2]
        players = {side: make(name, seed), side.opponent: make(rival, seed + games)}
        game = rv.Game()
        while not game.is_over:
            start, mover = time.perf_counter(), game.position.turn
            game = game.play(players[mover](game.position))
            slowest = max(slowest, time.perf_counter() - start if mover is side else 0)
        points += 0.5 if game.winner is None else game.winner is side
        played.add(game)
    figures = f"scores {points / games:.0%}; slowest reply {slowest:.3f} s; {len(played)} different games"
    row(f"{name.title()} against {rival}, {games} games", figures)


def levels():
    rv.perft(rv.Position.start(), 1)  # so that no reply waits for the compiler
    contest("easy", "random", 400)
    contest("easy", "greedy", 400)
    contest("medium", "easy", 200)
    contest("hard", "medium", 200)
    contest("expert", "hard", 20)
