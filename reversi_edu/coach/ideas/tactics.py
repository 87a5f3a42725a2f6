"""Each function looks for one tactic in the first move of a line of good play, and says what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from reversi_edu.coach import features
from reversi_edu.coach.features import Squares, listed, span
from reversi_edu.coach.ideas import edges, regions, tempo
from reversi_edu.evaluation.scores import counted
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position


@dataclass(frozen=True)
class Sighting:
    text: str
    lit: Mapping[str, Squares]  # what to point at, by its name
    ply: int = 1  # where in the line it is best seen


Tactic = Callable[[Game], Sighting | None]


def quiet_move(line: Game) -> Sighting | None:
    start, move = line.start, line.moves[0]
    if not tempo.is_quiet(start, move):
        return None
    text = (
        f"{_move_in(line)} is quiet: it flips only inside discs, and gives {start.turn.opponent} no "
        "new safe move."
    )
    return Sighting(text, {"quiet flips": start.flips(move)})


def tempo_gained(line: Game) -> Sighting | None:
    if not tempo.gains_a_tempo(line):
        return None
    me, them = line.start.turn, line.start.turn.opponent
    had, has = (tempo.safe_moves(line.positions[ply], them) for ply in (0, 2))
    mine = tempo.safe_moves(line.positions[2], me)
    text = (
        f"{_move_in(line)} gains a tempo. After the reply, {line.moves[1]}, {them} is down from "
        f"{counted(len(had), 'safe move')} to {len(has) or 'none'}, and {me} has {len(mine)}."
    )
    return Sighting(text, {f"safe for {me}": mine, f"safe for {them}": has}, 2)


def wedge(line: Game) -> Sighting | None:
    move = line.moves[0]
    gap = edges.wedge(line.start, move)
    edge = next((each for each in features.edges(line.start.size) if gap and set(gap) <= set(each)), ())
    corner = next((each for each in line.moves[2::2] if each in edge[:1] + edge[-1:]), None)
    if corner is None:
        return None
    text = f"{_move_in(line)} wedges between {gap[0]} and {gap[-1]}, and goes on to win the corner {corner}."
    return Sighting(text, {"the wedge": gap, "the corner": (corner,)})


def unbalanced_attack(line: Game) -> Sighting | None:
    attack = edges.unbalanced_attack(line.start, line.moves[0])
    if attack is None or (attack.offered in line.moves[1::2] and attack.prize not in line.moves[::2]):
        return None
    me, discs = line.start.turn, attack.edge[2:-1]
    text = (
        f"{_move_in(line)} attacks the unbalanced edge {span(discs)}. If {me.opponent} takes "
        f"{attack.offered}, {me} can wedge on {attack.edge[1]} and win {attack.prize}."
    )
    return Sighting(text, {"unbalanced edge": discs, "wedge, then corner": (attack.edge[1], attack.prize)})


def stoner_trap(line: Game) -> Sighting | None:
    attack = edges.stoner_trap(line)
    if attack is None:
        return None
    text = (
        f"{_move_in(line)} sets a Stoner trap. Next {line.moves[2]} attacks the corner {attack.prize}, and "
        f"to flip that disc is to flip {attack.x_square} too, which gives up {attack.offered}."
    )
    lit = {"the trap": (attack.x_square, line.moves[2]), "one is lost": (attack.offered, attack.prize)}
    return Sighting(text, lit, 3)


def diagonal(line: Game) -> Sighting | None:
    start, move = line.start, line.moves[0]
    if held := edges.diagonal_taken(start, move):
        corner = features.corner_beside(start, move)
        if corner not in line.moves[1:4:2]:
            text = (
                f"{_move_in(line)} holds the whole diagonal {span(held)}, so {start.turn.opponent} "
                f"cannot take {corner} yet."
            )
            return Sighting(text, {"the diagonal": held})
    cut = edges.diagonal_cut(start, move)
    if corners := [each for each in cut[:1] + cut[-1:] if each in line.moves[2::2]]:
        text = f"{_move_in(line)} cuts the diagonal {span(cut)}, and so reaches {listed(corners)}."
        return Sighting(text, {"the diagonal": cut})
    return None


def swindle(line: Game) -> Sighting | None:
    """One that is played now, or that this move prepares."""
    ply, pair = next(regions.swindles(line, line.start.turn), (0, ()))
    if not pair or ply > 2 or (ply and not _needs_preparing(line.start, pair)):
        return None
    me, verb = line.start.turn, "prepares" if ply else "is"
    text = (
        f"{_move_in(line)} {verb} a swindle: after {pair[0]}, {me.opponent} cannot play {pair[1]}, "
        f"so {me} gets both."
    )
    return Sighting(text, {f"both for {me}": pair}, ply + 1)


def counting(line: Game) -> Sighting | None:
    """An ending in which another move flips more at once."""
    start, move = line.start, line.moves[0]
    greediest = max(features.placements(start), key=lambda each: len(start.flips(each)), default=move)
    if not line.is_over or len(start.flips(greediest)) <= len(start.flips(move)):
        return None
    return Sighting(f"{greediest} flips more at once, but count on. {regions.count_text(line)}", {})


def _needs_preparing(position: Position, pair: Squares) -> bool:
    is_a_region = set(features.region_of(position, pair[0])) == set(pair)
    return is_a_region and not (pair[0] in position.legal_moves() and regions.is_a_swindle(position, pair[0]))


def _move_in(line: Game) -> str:
    return f"{line.start.turn}'s {line.moves[0]}"
