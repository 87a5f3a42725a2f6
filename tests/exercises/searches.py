"""Searches as students write them. Each option is one choice of style, or one bug."""

import random
from math import inf

import reversi_edu as rv


def reading(position, evaluate):
    return position.legal_moves()


def backwards(position, evaluate):
    return position.legal_moves()[::-1]


def shuffled(position, evaluate):
    return random.sample(position.legal_moves(), len(position.legal_moves()))


def fewest_replies(position, evaluate):
    return sorted(position.legal_moves(), key=lambda move: len(position.play(move).legal_moves()))


def best_first(position, evaluate):
    return sorted(position.legal_moves(), key=lambda move: -evaluate(position.play(move), position.turn))


def worst_first(position, evaluate):
    return best_first(position, evaluate)[::-1]


ORDERS = [reading, backwards, shuffled, fewest_replies, best_first, worst_first]


def negamax(order=reading, hard=False, strict=False, key=None, bounds=True, table=None, bug=None):
    """Alpha-beta. With a `key` it keeps a table, which is a new one for each search unless one is given."""

    def search(position, depth, evaluate):
        known, root_depth = {} if table is None else table, depth

        def value(position, depth, alpha, beta):
            moves = position.legal_moves()
            if depth == 0 or not moves or (bug == "pass ends" and moves == (rv.PASS,)):
                return evaluate(position, position.turn), None
            if key and key(position, depth) in known:
                low, high, move = known[key(position, depth)]
                if low >= beta or low == high:
                    return low, move
                if high <= alpha:
                    return high, move
            best, best_move, first_alpha = alpha if hard else -inf, None, alpha
            for move in order(position, evaluate):
                window = {"unswapped": (-alpha, -beta), "same window": (alpha, beta)}.get(
                    bug, (-beta, -alpha)
                )
                score = -value(position.play(move), depth - 1, *window)[0]
                if score > best or (bug == ">=" and score == best):
                    best, best_move = score, move
                if bug != "root alpha" or depth < root_depth:
                    alpha = max(alpha, best)
                if bug != "no break" and (alpha > beta if strict else alpha >= beta):
                    best = beta if hard else best
                    break
            if key:
                low = -inf if bounds and best <= first_alpha else best
                known[key(position, depth)] = low, inf if bounds and best >= beta else best, best_move
            return best, best_move

        return value(position, depth, -inf, inf)

    return search


def max_min(order=reading, prunes=True, strict=False, start=inf, bug=None):
    def search(position, depth, evaluate):
        me = rv.BLACK if bug == "for Black" else position.turn

        def value(position, depth, alpha, beta):
            if depth == 0 or (position.is_over and bug != "no end"):
                return evaluate(position, position.turn if bug == "mover's view" else me), None
            maximising = position.turn is me or bug == "both maximise"
            best, best_move = -start if maximising else start, None
            for move in order(position, evaluate):
                plies = 0 if bug == "no countdown" or (bug == "free pass" and move == rv.PASS) else 1
                score, _ = value(position.play(move), depth - plies, alpha, beta)
                if (score > best if maximising else score < best) or (bug == ">=" and score == best):
                    best, best_move = score, move
                alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
                may_cut = prunes and (maximising or bug != "only MAX cuts")
                if bug == "early return" or (may_cut and (alpha > beta if strict else alpha >= beta)):
                    break
            return best, move if bug == "last move" else best_move

        return value(position, depth, -inf, inf)

    return search


def rebuilding(search):
    return lambda position, depth, evaluate: search(rv.Position.parse(position.to_text()), depth, evaluate)


def with_depth(position, depth):
    return position, depth


def without_depth(position, depth):
    return position


def without_turn(position, depth):
    return position.to_text()[:-2], depth


def remembering(key, table=None):
    """Minimax with a table."""

    def search(position, depth, evaluate):
        known = {} if table is None else table

        def value(position, depth):
            if key(position, depth) not in known:
                if depth == 0 or position.is_over:
                    known[key(position, depth)] = evaluate(position, position.turn), None
                else:
                    moves = position.legal_moves()
                    known[key(position, depth)] = max(
                        (-value(position.play(m), depth - 1)[0], m) for m in moves
                    )
            return known[key(position, depth)]

        return value(position, depth)

    return search


def principal_variation(position, depth, evaluate, alpha=-inf, beta=inf):
    """It tests each later move with a null window, and searches it again only if it is better."""
    if depth == 0 or position.is_over:
        return evaluate(position, position.turn), None
    best_move = None
    for move in position.legal_moves():
        after = position.play(move)
        score = -principal_variation(after, depth - 1, evaluate, -alpha - 1 if best_move else -beta, -alpha)[
            0
        ]
        if best_move and alpha < score < beta:
            score = -principal_variation(after, depth - 1, evaluate, -beta, -alpha)[0]
        if score > alpha:
            alpha, best_move = score, move
        if alpha >= beta:
            break
    return alpha, best_move


def deepening_with_best_first(position, depth, evaluate):
    best = None

    def order(at, evaluate):
        return sorted(at.legal_moves(), key=lambda move: at != position or move != best)

    for plies in range(1, depth + 1):
        value, best = negamax(order)(position, plies, evaluate)
    return value, best


def two_functions(position, depth, evaluate):
    """As in Russell and Norvig, with a loop of its own at the root. It scores finished games itself."""
    me = position.turn

    def max_value(position, depth, alpha, beta):
        if position.is_over or depth == 0:
            return position.final_score(me) if position.is_over else evaluate(position, me)
        for child in [position.play(move) for move in position.legal_moves()]:
            alpha = max(alpha, min_value(child, depth - 1, alpha, beta))
            if alpha >= beta:
                return beta
        return alpha

    def min_value(position, depth, alpha, beta):
        if position.is_over or depth == 0:
            return position.final_score(me) if position.is_over else evaluate(position, me)
        for child in [position.play(move) for move in position.legal_moves()]:
            beta = min(beta, max_value(child, depth - 1, alpha, beta))
            if beta <= alpha:
                return alpha
        return beta

    best, best_move = -inf, None
    for move in position.legal_moves():
        if (value := min_value(position.play(move), depth - 1, best, inf)) > best:
            best, best_move = value, move
    return [float(best), best_move.upper()]
