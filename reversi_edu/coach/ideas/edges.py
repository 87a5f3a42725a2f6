"""Fights for a corner: along an edge, and along a diagonal."""

from dataclasses import dataclass

from reversi_edu.coach import features
from reversi_edu.coach.features import Squares
from reversi_edu.rules.color import Color
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position


@dataclass(frozen=True)
class Attack:
    """An X-square that offers the corner beside it, so as to win the far corner of `edge`."""

    x_square: str
    edge: Squares  # from the corner that is offered

    @property
    def offered(self) -> str:
        return self.edge[0]

    @property
    def prize(self) -> str:
        return self.edge[-1]


def wedge(position: Position, move: str) -> Squares:
    """If `move` wedges: the gap that it plays into, with the opponent's disc at each end.

    In a gap of odd length, the side that goes in first also fills it.
    """
    for edge in features.edges(position.size):
        for gap in features.runs(edge, [square for square in edge if position.at(square) is None]):
            first, last = edge.index(gap[0]), edge.index(gap[-1])
            if move in gap and len(gap) % 2 == 1 and first > 0 and last + 1 < len(edge):
                ends = position.at(edge[first - 1]), position.at(edge[last + 1])
                if ends == (position.turn.opponent,) * 2 and gap.index(move) == len(gap) // 2:
                    return edge[first - 1 : last + 2]
    return ()


def unbalanced_edges(position: Position, side: Color) -> list[Squares]:
    """Those that `side` fills but for both corners and one C-square. Each runs from that square's end."""
    shape = [None, None, *[side] * (position.size - 3), None]
    return [edge for edge in _both_ways(position) if list(map(position.at, edge)) == shape]


def unbalanced_attack(position: Position, move: str) -> Attack | None:
    """If the corner is taken, the attacker wedges on the C-square beside it."""
    edges = unbalanced_edges(position, position.turn.opponent)
    return next((attack for attack in _attacks(position, move) if attack.edge in edges), None)


def stoner_trap(line: Game) -> Attack | None:
    """Whether the line opens with one.

    An X-square takes a whole diagonal. The next move attacks the far corner along the edge. To flip that
    disc is to flip the X-square too, which gives the attacker a corner all the same.
    """
    if len(line.moves) < 3 or not diagonal_taken(line.start, line.moves[0]):
        return None
    attacks = _attacks(line.start, line.moves[0])
    return next((attack for attack in attacks if _springs(attack, line.positions[2], line.moves[2])), None)


def sets_a_stoner_trap(position: Position, move: str) -> bool:
    """Whether it threatens one, whatever defence there may be."""
    if not diagonal_taken(position, move):
        return False
    again = position.play(move).with_turn(position.turn)
    return any(
        _springs(attack, again, threat) for attack in _attacks(position, move) for threat in attack.edge
    )


def _springs(attack: Attack, position: Position, threat: str) -> bool:
    if threat not in attack.edge[1:-1] or threat not in position.legal_moves():
        return False
    me, after = position.turn, position.play(threat)
    defences = [move for move in attack.edge if threat in after.flips(move)]
    is_attacked = attack.prize in features.corners_on_offer(after.with_turn(me))
    return is_attacked and bool(defences) and all(attack.x_square in after.flips(move) for move in defences)


def diagonals_held(position: Position, side: Color) -> list[Squares]:
    """The long diagonals with an empty corner, on which every disc is `side`'s."""
    return [
        diagonal
        for diagonal in features.diagonals(position.size)
        if None in (position.at(diagonal[0]), position.at(diagonal[-1]))
        and side.opponent not in map(position.at, diagonal)
    ]


def diagonal_taken(position: Position, move: str) -> Squares:
    """If `move` is an X-square whose corner cannot be taken, because the whole diagonal is the mover's."""
    is_x_square = move in features.x_squares(position) and not features.corners_opened(position, move)
    held = diagonals_held(position.play(move), position.turn) if is_x_square else []
    return next((diagonal for diagonal in held if move in diagonal), ())


def diagonal_cut(position: Position, move: str) -> Squares:
    """If `move` gets a disc back on a diagonal that the opponent holds, and so reaches its corner."""
    me, after = position.turn, position.play(move)
    before, now = (set(features.corners_on_offer(each.with_turn(me))) for each in (position, after))
    for diagonal in diagonals_held(position, me.opponent):
        if diagonal not in diagonals_held(after, me.opponent) and set(diagonal) & (now - before):
            return diagonal
    return ()


def _both_ways(position: Position) -> list[Squares]:
    return [edge[::way] for edge in features.edges(position.size) for way in (1, -1)]


def _attacks(position: Position, move: str) -> list[Attack]:
    corner = features.corner_beside(position, move) if move in features.x_squares(position) else None
    return [Attack(move, edge) for edge in _both_ways(position) if edge[0] == corner]
