"""A model solution to each exercise. Its docstring is the task."""

import random
from math import inf, log, sqrt

import reversi_edu as rv

DIRECTIONS = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]


# Random and greedy players


def flips(board, row, column, me):
    """The (row, column) of each disc that `me` would flip by playing there, in any order.

    `board` is a square grid of any size, holding 1 for Black, -1 for White and 0 for empty, and `me` is
    1 or -1. A square that is taken flips nothing. Leave the board as it is.
    """
    if board[row][column] != 0:
        return []
    inside = range(len(board))
    flipped = []
    for down, right in DIRECTIONS:
        line = []
        r, c = row + down, column + right
        while r in inside and c in inside and board[r][c] == -me:
            line.append((r, c))
            r, c = r + down, c + right
        if r in inside and c in inside and board[r][c] == me:  # my own disc closes the line
            flipped += line
    return flipped


def legal_moves(board, me):
    """The (row, column) of each square where `me` may play, in any order. With no move, an empty list."""
    inside = range(len(board))
    return [(row, column) for row in inside for column in inside if flips(board, row, column, me)]


def greedy(position):
    """The legal move that flips the most discs. Of equally good moves, any will do."""
    return max(position.legal_moves(), key=lambda move: len(position.flips(move)))


# Game trees and minimax


def count_leaves(position, depth):
    """The number of leaves in the game tree, `depth` plies deep.

    A pass is a move like any other, and a game that ends early is one leaf.
    """
    if depth == 0 or position.is_over:
        return 1
    return sum(count_leaves(position.play(move), depth - 1) for move in position.legal_moves())


def minimax(position, depth, evaluate):
    """(value, move): the best move, looking `depth` plies ahead, and its value for the side to move.

    `evaluate(position, me)` scores a position for `me`, finished games included. What one side
    gains the other loses. A pass is a move like any other.
    """
    if depth == 0 or position.is_over:
        return evaluate(position, position.turn), None
    best_value, best_move = -inf, None
    for move in position.legal_moves():
        their_value, _ = minimax(position.play(move), depth - 1, evaluate)
        value = -their_value  # their loss is my gain
        if value > best_value:
            best_value, best_move = value, move
    return best_value, best_move


# Alpha-beta


def leaves_seen(rows):
    """How many leaves alpha-beta looks at in a two-ply tree, going from left to right.

    MAX picks a row, then MIN picks a number in it. In [[3, 12, 8], [2, 4, 6], [14, 5, 1]] it sees 7.
    """
    seen, alpha = 0, -inf
    for row in rows:
        lowest = inf
        for leaf in row:
            seen += 1
            lowest = min(lowest, leaf)
            if lowest <= alpha:
                break  # MAX already has a row at least as good
        alpha = max(alpha, lowest)
    return seen


def alphabeta(position, depth, evaluate, alpha=-inf, beta=inf):
    """(value, move), as from minimax, but skipping every branch that cannot change the answer.

    The side to move is already sure of `alpha`, and its opponent can already hold it to `beta`.
    """
    if depth == 0 or position.is_over:
        return evaluate(position, position.turn), None
    best_value, best_move = -inf, None
    for move in position.legal_moves():
        their_value, _ = alphabeta(position.play(move), depth - 1, evaluate, -beta, -alpha)
        value = -their_value
        if value > best_value:
            best_value, best_move = value, move
        alpha = max(alpha, value)
        if alpha >= beta:
            break  # the opponent will never let the game come here
    return best_value, best_move


# The evaluation


def mobility(position, side):
    """The number of squares where `side` could place a disc, were it that side's turn. A pass is not one."""
    moves = position.with_turn(side).legal_moves()
    return len([move for move in moves if move != rv.PASS])


def stable_edges(position, side):
    """The squares, such as "a1", of the edge discs of `side` that are anchored to a corner, in any order.

    A disc is anchored if it is in a corner, or an unbroken run of its colour joins it to one along the edge.
    """
    columns, rows = "abcdefgh"[: position.size], "12345678"[: position.size]
    edges = [[column + row for column in columns] for row in (rows[0], rows[-1])]
    edges += [[column + row for row in rows] for column in (columns[0], columns[-1])]
    anchored = set()
    for edge in edges:
        for from_a_corner in (edge, reversed(edge)):
            for square in from_a_corner:
                if position.at(square) is not side:
                    break
                anchored.add(square)
    return anchored


def evaluation(position, me):
    """What a 6×6 position is worth to `me`, higher being better.

    Searching 2 plies, it must score at least 75% against the same search counting discs.
    """

    def worth(side):
        corners = sum(position.at(square) is side for square in ("a1", "f1", "a6", "f6"))
        return 10 * corners + mobility(position, side)

    return worth(me) - worth(me.opponent)


# Searching faster


def ordering(position):
    """All the legal moves of a 6×6 position, the most promising first.

    With this order, alpha-beta at depth 4 must evaluate at least 40% fewer positions than in reading order.
    """

    def promise(move):
        replies = len(position.play(move).legal_moves())
        return 10 * (move in ("a1", "f1", "a6", "f6")) - replies

    return sorted(position.legal_moves(), key=promise, reverse=True)


def deepening(position, budget, search):
    """Search to depth 1, then 2, then 3 and so on, and return the move that the deepest search found.

    `search(position, depth)` gives a result with `.move` and `.nodes`. Start another search only
    while the nodes of all the searches so far add up to less than `budget`.
    """
    depth, spent = 0, 0
    while spent < budget:
        depth += 1
        result = search(position, depth)
        spent += result.nodes
    return result.move


def cached(position, depth, evaluate):
    """(value, move), as from minimax, but with a table of the positions that it has already searched.

    When another order of moves leads to one of them, look the answer up. A position can be a dictionary key.
    """
    table = {}

    def search(position, depth):
        if depth == 0 or position.is_over:
            return evaluate(position, position.turn), None
        if (position, depth) not in table:
            values = {move: -search(position.play(move), depth - 1)[0] for move in position.legal_moves()}
            best_move = max(values, key=values.get)
            table[position, depth] = values[best_move], best_move
        return table[position, depth]

    return search(position, depth)


# Greedy against minimax


def interval(wins, games):
    """(low, high): a 95% interval for the true win rate, which is a share from 0 to 1.

    It reaches 1.96 standard errors either side of the rate seen. The standard error is
    the square root of rate × (1 − rate) / games.
    """
    rate = wins / games
    reach = 1.96 * sqrt(rate * (1 - rate) / games)
    return rate - reach, rate + reach


def different_games(games):
    """How many different games are in this list of `rv.Game`s. Two are the same if their moves are."""
    return len({game.moves for game in games})


def beat_greedy(position):
    """A move for a 6×6 position. It must score at least 70% against `rv.GreedyPlayer()`."""
    corners = {"a1", "f1", "a6", "f6"}

    def worth(move):
        replies = position.play(move).legal_moves()
        return 20 * (move in corners) - 20 * len(corners.intersection(replies)) - len(replies)

    return max(position.legal_moves(), key=worth)


# Beyond hand-written rules


def playout(position):
    """Play random legal moves, each as likely as the others, and return the position that ends the game."""
    while not position.is_over:
        position = position.play(random.choice(position.legal_moves()))
    return position


def ucb(wins, visits, parent_visits):
    """How much a move deserves the next play-out: its win rate, plus √(2 × ln(parent_visits) / visits).

    A move that has never been visited scores infinity, so that it is tried first.
    """
    if visits == 0:
        return inf
    return wins / visits + sqrt(2 * log(parent_visits) / visits)


def nudge(weights, features, target, rate):
    """The weights after one step of learning.

    The prediction is the sum of weight × feature, and the error is `target` minus the prediction.
    Each weight grows by rate × error × its own feature.
    """
    pairs = list(zip(weights, features, strict=True))
    error = target - sum(weight * feature for weight, feature in pairs)
    return [weight + rate * error * feature for weight, feature in pairs]


# The project


def beat_easy(position):
    """A move for a 6×6 position. It must score at least 80% against `rv.level("easy")`."""
    return rv.alphabeta(position, depth=2, evaluate=rv.Evaluation()).move


def beat_medium(position):
    """A move for a 6×6 position. It must score at least 60% against `rv.level("medium")`."""
    depth = 8 if position.empties <= 6 else 3  # near the end there are few moves, so look further
    return rv.alphabeta(position, depth, evaluate=rv.Evaluation()).move
