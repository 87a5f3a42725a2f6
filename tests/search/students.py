"""Searches as students write them: right in several ways, and wrong in several."""

import copy
from math import inf


def plain_negamax(position, depth, evaluate):
    if depth == 0 or position.is_over:
        return evaluate(position, position.turn), None
    return max(
        (-plain_negamax(copy.deepcopy(position).play(move), depth - 1, evaluate)[0], move)
        for move in position.legal_moves()
    )


def negamax(order=lambda position: position.legal_moves(), cached=False, swap=True):
    def search(position, depth, evaluate):
        cache = {}

        def value(position, depth, alpha, beta):
            if depth == 0 or position.is_over:
                return evaluate(position, position.turn), None
            key = position, depth, alpha, beta
            if cached and key in cache:
                return cache[key]
            best = -inf, None
            for move in order(position):
                window = (-beta, -alpha) if swap else (-alpha, -beta)
                score = -value(position.play(move), depth - 1, *window)[0]
                best = max(best, (score, move), key=lambda pair: pair[0])
                alpha = max(alpha, score)
                if alpha >= beta:
                    break
            cache[key] = best
            return best

        return value(position, depth, -inf, inf)

    return search


def fewest_replies_first(position):
    return sorted(position.legal_moves(), key=lambda move: len(position.play(move).legal_moves()))
