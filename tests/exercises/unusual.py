"""Solutions that differ from the model ones, and are right."""

from functools import cache
from itertools import product
from math import hypot, inf, log

import numpy as np

import reversi_edu as rv
from tests.exercises import searches, solutions
from tests.exercises.searches import ORDERS, backwards, best_first, max_min, negamax, remembering, with_depth


@cache
def cached_by_python(position, depth, evaluate):
    if depth == 0 or position.is_over:
        return evaluate(position, position.turn), None
    return max(
        (-cached_by_python(position.play(m), depth - 1, evaluate)[0], m) for m in position.legal_moves()
    )


def legal_by_trying(board, me):
    """It writes on the board, but puts it back."""
    legal = np.zeros_like(board)
    for row, column in np.argwhere(board == 0):
        legal[row, column] = len(solutions.flips(board, row, column, me))
        board[row, column] = me
        board[row, column] = 0
    return np.argwhere(legal)


def every_stable_edge_disc(position, side):
    ends = "a1" + "abcdefgh"[position.size - 1] + str(position.size)
    return [square.upper() for square in position.stable(side) if set(square) & set(ends)]


def wilson(wins, games):
    reach = 1.96 * hypot((wins * (games - wins) / games) ** 0.5, 0.98)
    return np.array([wins + 1.9208 - reach, wins + 1.9208 + reach]) / (games + 3.8416)


def deepening_from_zero(position, budget, search):
    for depth in range(60):
        result = search(position, depth=depth)
        budget -= result.nodes
        if budget < 0:
            break
    return result.move


def recursive_playout(position):
    return (
        position
        if position.is_over
        else recursive_playout(position.play(np.random.choice(position.legal_moves())))
    )


def nudge_in_place(weights, features, target, rate):
    weights -= rate * (weights @ features - target) * features
    return weights


RIGHT = {
    "flips from a generator": ("flips", lambda *call: (list(cell) for cell in solutions.flips(*call)[::-1])),
    "legal moves in an array": ("legal_moves", legal_by_trying),
    "greedy with random ties": ("greedy", rv.GreedyPlayer(random_ties=True)),
    "rv.minimax": ("minimax", rv.minimax),
    "minimax with MAX and MIN": ("minimax", max_min(backwards, prunes=False)),
    "minimax that takes the last of equals": ("minimax", max_min(prunes=False, bug=">=")),
    "rv.alphabeta": ("alphabeta", rv.alphabeta),
    "MAX and MIN with >": ("alphabeta", max_min(backwards, strict=True)),
    "fail-hard in two functions": ("alphabeta", searches.two_functions),
    "fail-hard with >": ("alphabeta", negamax(hard=True, strict=True)),
    "sorted by evaluate": ("alphabeta", negamax(best_first)),
    "shuffled": ("alphabeta", negamax(searches.shuffled)),
    "a table of bounds": ("alphabeta", negamax(key=with_depth)),
    "a table kept between calls": ("alphabeta", negamax(key=with_depth, table={})),
    "on a rebuilt position": ("alphabeta", searches.rebuilding(solutions.alphabeta)),
    "a table on a rebuilt position": ("cached", searches.rebuilding(solutions.cached)),
    "null windows": ("alphabeta", searches.principal_variation),
    "deepening inside": ("alphabeta", searches.deepening_with_best_first),
    "alpha-beta with a table": ("cached", negamax(best_first, key=with_depth)),
    "a table that outlives the search": ("cached", remembering(with_depth, table={})),
    "functools.cache": ("cached", cached_by_python),
    "more stable discs": ("stable_edges", every_stable_edge_disc),
    "rv.Evaluation": ("evaluation", rv.Evaluation()),
    "fewest replies": ("ordering", lambda position: searches.fewest_replies(position, None)),
    "deepening from 0": ("deepening", deepening_from_zero),
    "Wilson's interval": ("interval", wilson),
    "games in a set": ("different_games", lambda games: len(set(games))),
    "a play-out by NumPy": ("playout", recursive_playout),
    "1.41 for the root of 2": (
        "ucb",
        lambda w, n, total: w / n + 1.41 * (log(total) / n) ** 0.5 if n else inf,
    ),
    "a nudge in place": ("nudge", nudge_in_place),
    "a built-in player": ("beat_greedy", rv.CarefulGreedyPlayer()),
}

# Failing hard with > cuts off only at the last ply, and scoring moves to sort them undoes that.
STYLES = [
    style
    for style in product(ORDERS, (False, True), (False, True), (None, with_depth))
    if not (style[0] in (best_first, searches.worst_first) and style[1] and style[2])
]
