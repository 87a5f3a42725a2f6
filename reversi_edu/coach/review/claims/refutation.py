"""When no idea fits: how the opponent answers, move by move, and what that wins."""

from reversi_edu.coach import features
from reversi_edu.coach.ideas import tempo
from reversi_edu.coach.review import ledger
from reversi_edu.coach.review.claims.claim import SOON, Drawing, Finding, after
from reversi_edu.evaluation.scores import counted
from reversi_edu.rules.game import Game
from reversi_edu.rules.position import Position
from reversi_edu.rules.squares import PASS

PRIZES: dict[str, ledger.Count] = {
    "corner": ledger.corners_held,
    "stable disc": Position.stable,
    "safe move": tempo.safe_moves,
    "move": ledger.legal_moves,
}


def refutation(best: Game, played: Game) -> Finding:
    plies = after(played, SOON)
    steps = ", ".join(_step(played.positions[ply], played.moves[ply]) for ply in range(1, plies))
    text = " ".join(
        filter(
            None,
            [
                "No one idea explains it.",
                steps and f"After {played.moves[0]}, {steps}.",
                _prize(best, played),
            ],
        )
    )
    return Finding(text, *(Drawing(after(line, SOON), is_numbered=True) for line in (played, best)))


def _step(position: Position, move: str) -> str:
    if move == PASS:
        return f"{position.turn} must pass"
    if move in features.corners(position):
        return f"{position.turn} takes the corner {move}"
    return f"{position.turn} {'must play' if len(position.legal_moves()) == 1 else 'plays'} {move}"


def _prize(best: Game, played: Game) -> str:
    them = played.start.turn.opponent
    if best.is_over and played.is_over:
        gets, instead = (line.position.count(them) for line in (played, best))
        return f"{them} ends with {counted(gets, 'disc')}, and after {best.moves[0]} with {instead}."
    for noun, count in PRIZES.items():
        gain = ledger.gap(count, best, played, SOON)
        if gain > 0:
            return f"By then {them} is {counted(gain, noun)} better off than after {best.moves[0]}."
    return f"What {them} gains shows only later: play both lines out."
