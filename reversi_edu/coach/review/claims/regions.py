"""Claims that a move cost the last word in a region."""

from reversi_edu.coach import features
from reversi_edu.coach.features import Squares, listed
from reversi_edu.coach.ideas import regions
from reversi_edu.coach.review import ledger
from reversi_edu.coach.review.claims.claim import SOON, Drawing, Finding, opening_of
from reversi_edu.engine.solver import PLAIN_EMPTIES
from reversi_edu.evaluation.scores import counted
from reversi_edu.rules.game import Game

LARGEST_KEPT = 5  # squares; a larger region is seldom shut for long


def lost_access(best: Game, played: Game) -> Finding | None:
    """In one line a side is shut out of an odd region, and its opponent moves last there."""
    me = played.start.turn
    for line, other, keeper in ((played, best, me.opponent), (best, played, me)):
        for ply, position in enumerate(line.positions[: SOON + 1]):
            for region in regions.kept_regions(position, keeper):
                is_kept = ply and len(region) <= LARGEST_KEPT and regions.last_mover(line, region) is keeper
                if is_kept and regions.last_mover(other, region) is keeper.opponent:
                    text = (
                        f"After {opening_of(line, ply)}, {keeper.opponent} cannot play in "
                        f"{_named(region)}, so "
                        f"{keeper} keeps it for last. After {other.moves[0]}, {keeper.opponent} moves "
                        "last there."
                    )
                    drawing = Drawing(ply, {f"shut to {keeper.opponent}": region})
                    return Finding(text, drawing) if line is played else Finding(text, on_best=drawing)
    return None


def lost_parity(best: Game, played: Game) -> Finding | None:
    start, me = played.start, played.start.turn
    odd, even = (features.region_of(start, line.moves[0]) for line in (best, played))
    if not (best.is_over and played.is_over) or len(odd) % 2 == 0 or len(even) % 2 == 1:
        return None
    more, fewer = (len(regions.last_moves(line, me)) for line in (best, played))
    if more <= fewer:
        return None
    text = (
        f"{played.moves[0]} opens an even region, of {len(even)} squares; {best.moves[0]} is in an odd one. "
        f"So {me} moves last in {counted(fewer, 'region')}, instead of {more}."
    )
    return Finding(text, Drawing(0, {"even region": even}), Drawing(0, {"odd region": odd}))


def lost_the_last_move(best: Game, played: Game) -> Finding | None:
    me = played.start.turn
    if ledger.last_move_lead(best) <= ledger.last_move_lead(played):
        return None
    for region in sorted(regions.last_moves(best, me), key=len, reverse=True):
        if regions.last_mover(played, region) is me.opponent:
            text = (
                f"After {played.moves[0]}, {me.opponent} moves last in {_named(region)}. After "
                f"{best.moves[0]}, {me} does."
            )
            drawings = (Drawing(0, {f"{side} moves last": region}) for side in (me.opponent, me))
            return Finding(text, *drawings)
    return None


def miscounted(best: Game, played: Game) -> Finding | None:
    me = played.start.turn
    if played.start.empties > PLAIN_EMPTIES or not (best.is_over and played.is_over):
        return None
    if best.position.final_score(me) <= played.position.final_score(me):
        return None
    text = (
        f"With {played.start.empties} squares left, it can be counted. {me} has "
        f"{played.start.count(me)} discs. "
        f"Played: {regions.swings_text(played)}. Best: {regions.swings_text(best)}."
    )
    return Finding(text, *(Drawing(len(line.moves), is_numbered=True) for line in (played, best)))


def _named(region: Squares) -> str:
    if len(region) == 1:
        return f"the hole at {region[0]}"
    return f"the region {listed(region)}" if len(region) <= 4 else f"the large region at {region[0]}"
