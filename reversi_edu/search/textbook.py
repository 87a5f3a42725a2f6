"""Minimax and alpha-beta, as a textbook would print them.

Each returns a position's value for `me`, with the line of play that leads to that value.
`me` is MAX, who wants the value high; the opponent is MIN. A pass is a move like any other.
"""

from math import inf

from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position

Outcome = tuple[float, tuple[str, ...]]  # a value, and the moves that lead to it


def minimax_search(position: Position, depth: int, me: Color, evaluate: Evaluate) -> Outcome:
    """What `position` is worth to `me` if both sides look `depth` plies ahead."""
    if position.is_over:
        return position.final_score(me), ()
    if depth == 0:
        return evaluate(position, me), ()
    moves = position.legal_moves()
    maximising = position.turn is me
    best, best_line = (-inf if maximising else inf), moves[:1]
    for move in moves:
        value, line = minimax_search(position.play(move), depth - 1, me, evaluate)
        if value > best if maximising else value < best:
            best, best_line = value, (move, *line)
    return best, best_line


def alphabeta_search(
    position: Position, depth: int, me: Color, evaluate: Evaluate, alpha: float = -inf, beta: float = inf
) -> Outcome:
    """Minimax, given that MAX is already sure of `alpha` and MIN is already sure of `beta`."""
    if position.is_over:
        return position.final_score(me), ()
    if depth == 0:
        return evaluate(position, me), ()
    moves = position.legal_moves()
    maximising = position.turn is me
    best, best_line = (-inf if maximising else inf), moves[:1]
    for move in moves:
        value, line = alphabeta_search(position.play(move), depth - 1, me, evaluate, alpha, beta)
        if value > best if maximising else value < best:
            best, best_line = value, (move, *line)
        if maximising:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break  # a cut-off: good play need never come here
    return best, best_line
