"""Claims that a move left its side short of good moves."""

from reversi_edu.coach import features
from reversi_edu.coach.features import listed, span
from reversi_edu.coach.ideas import tactics, tempo
from reversi_edu.coach.review import ledger
from reversi_edu.coach.review.claims.claim import SOON, Drawing, Finding, counts_compared, missed
from reversi_edu.coach.tips import is_early
from reversi_edu.engine.solver import PLAIN_EMPTIES
from reversi_edu.rules.game import Game

CLEARLY_MORE, CLEARLY_MORE_MOVES = 2, 3


def broke_a_wall(best: Game, played: Game) -> Finding | None:
    start, move = played.start, played.moves[0]
    wall, opened = tempo.broken_wall(start, move), tempo.opened(start, move)
    if not wall or len(opened) < CLEARLY_MORE or tempo.broken_wall(start, best.moves[0]):
        return None
    if len(opened) <= len(tempo.opened(start, best.moves[0])):
        return None
    them = start.turn.opponent
    text = (
        f"{move} breaks through {them}'s wall {span(wall)}, and gives {them} new safe moves: "
        f"{listed(opened)}. {best.moves[0]} leaves the wall standing."
    )
    return Finding(text, Drawing(1, {"the wall": wall, "opened": opened}), Drawing(1, {"the wall": wall}))


def grabbed_discs(best: Game, played: Game) -> Finding | None:
    start, me = played.start, played.start.turn
    few, many = (len(start.flips(line.moves[0])) for line in (best, played))
    narrow, wide = (features.frontier_discs(line.positions[1], me) for line in (best, played))
    if not is_early(start) or many < few + CLEARLY_MORE or len(wide) <= len(narrow):
        return None
    if ledger.gap(ledger.legal_moves, best, played, 2) <= 0:
        return None
    text = (
        f"{played.moves[0]} flips {many} discs and leaves {me} a frontier of {len(wide)}. "
        f"{best.moves[0]} flips only {few}, and leaves a frontier of {len(narrow)}."
    )
    return Finding(text, *(Drawing(1, {f"{me}'s frontier": discs}) for discs in (wide, narrow)))


def poisoned_move(best: Game, played: Game) -> Finding | None:
    """It spoils a move that the best line soon uses; or the best move would have spoiled the reply."""
    start, me = played.start, played.start.turn
    for move in tempo.poisoned(start, played.positions[1], me):
        if move in best.moves[:SOON:2]:
            text = (
                f"{played.moves[0]} poisons {me}'s own good move {move}, which now flips along a second line."
            )
            flips = played.positions[1].with_turn(me).flips(move)
            return Finding(text, on_played=Drawing(1, {"poisoned": (move,), "it would flip": flips}))
    for reply in played.moves[1:2]:
        if reply in tempo.poisoned(start, best.positions[1], me.opponent) and reply not in best.moves[1:2]:
            text = (
                f"{played.moves[0]} leaves {me.opponent} the good move {reply}. {best.moves[0]} poisons it, "
                f"by making it flip along a second line."
            )
            poisoned = Drawing(1, {"poisoned": (reply,), "it would flip": best.positions[1].flips(reply)})
            unspoilt = Drawing(1, {"the reply": (reply,), "it flips": played.positions[1].flips(reply)})
            return Finding(text, unspoilt, poisoned)
    return None


def spent_a_free_move(best: Game, played: Game) -> Finding | None:
    start, move = played.start, played.moves[0]
    free = tempo.free_moves(start)
    if (
        move not in free
        or best.moves[0] in free
        or move in features.corners(start)
        or tempo.opened(start, move)
    ):
        return None
    text = (
        f"{move} is a free move: {start.turn.opponent} can neither play it nor take it away, so it "
        "could wait. "
        f"{best.moves[0]} keeps it in hand."
    )
    return Finding(text, Drawing(1, {"spent": (move,)}), Drawing(1, {"in hand": (move,)}))


def loud_move(best: Game, played: Game) -> Finding | None:
    start, them = played.start, played.start.turn.opponent
    few, many = (tempo.opened(start, line.moves[0]) for line in (best, played))
    if len(many) < len(few) + CLEARLY_MORE:
        return None
    text = (
        f"{played.moves[0]} is loud: it gives {them} the new safe moves {listed(many)}. "
        f"{best.moves[0]} gives {f'only {listed(few)}' if few else 'none'}."
    )
    return Finding(text, Drawing(1, {"opened": many}), Drawing(1, {"opened": few}))


def lost_a_tempo(best: Game, played: Game) -> Finding | None:
    is_worse_off = ledger.gap(tempo.safe_moves, best, played, 2) > 0
    return missed(tactics.tempo_gained)(best, played) if is_worse_off else None


def lost_safe_moves(best: Game, played: Game) -> Finding | None:
    plies = _clearest(tempo.safe_moves, best, played)
    return counts_compared(tempo.safe_moves, "safe move", best, played, plies) if plies else None


def long_frontier(best: Game, played: Game) -> Finding | None:
    plies = _clearest(features.frontier_discs, played, best)
    if not plies or not is_early(played.start):
        return None
    found = counts_compared(features.frontier_discs, "frontier disc", best, played, plies)
    return Finding(
        f"{found.text} A long frontier feeds the other side moves.", found.on_played, found.on_best
    )


def lost_mobility(best: Game, played: Game) -> Finding | None:
    gaps = {plies: ledger.gap(ledger.legal_moves, best, played, plies) for plies in (2, 4, 6)}
    lasting = [plies for plies in (2, 4) if gaps[plies] >= CLEARLY_MORE_MOVES and gaps[plies + 2] > 0]
    if played.start.empties <= PLAIN_EMPTIES or not lasting:
        return None
    if ledger.lead(ledger.legal_moves, played, lasting[0]) >= CLEARLY_MORE_MOVES:  # so it explains little
        return None
    return counts_compared(ledger.legal_moves, "move", best, played, lasting[0])


def _clearest(count: ledger.Count, ahead: Game, behind: Game) -> int:
    """The turn that best shows the first line's lasting gain in this count: a wide gap, and soon. Or 0."""
    if ledger.mean_lead(count, ahead) <= ledger.mean_lead(count, behind):
        return 0
    turns = range(2, min(ledger.PLIES, len(ahead.moves), len(behind.moves)) + 1, 2)
    gaps = {plies: ledger.gap(count, ahead, behind, plies) for plies in range(2, ledger.PLIES + 3, 2)}
    clear = [plies for plies in turns if gaps[plies] >= CLEARLY_MORE and gaps[plies + 2] > 0]
    # A side that is well ahead either way does not feel the difference.
    felt = [plies for plies in clear if ledger.lead(count, behind, plies) < CLEARLY_MORE_MOVES]
    return max(felt, key=lambda plies: gaps[plies] - plies / 2, default=0)
