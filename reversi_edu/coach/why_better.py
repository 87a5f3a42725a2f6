"""Plain words for why one move beats another. Every figure in them is a count at the end of a line."""

from reversi_edu.coach.analysis import Candidate
from reversi_edu.evaluation.explanation import Term
from reversi_edu.evaluation.scores import counted, is_result, value_text
from reversi_edu.rules.color import Color

NOUNS = {
    "corners": "corner",
    "x_squares": "X-square",
    "c_squares": "C-square",
    "edges": "edge disc",
    "mobility": "move",
    "frontier": "frontier disc",
    "stability": "stable disc",
    "discs": "disc",
    "parity": "odd region",
}


def why_better(better: Candidate, worse: Candidate, unit: str = "point") -> str:
    """One or two sentences. `better` must be worth at least as much as `worse`."""
    me = better.explanation.me
    if better.value == worse.value:
        return f"{better.move} and {worse.move} are equally good for {me}: each {_worth(better, unit)}."
    verdict = f"For {me}, {better.move} {_worth(better, unit)} and {worse.move} {_worth(worse, unit)}."
    if not better.explanation.phase or not worse.explanation.phase:  # a finished game, or a plain function
        return verdict
    pairs = sorted(
        zip(better.explanation.terms, worse.explanation.terms, strict=True),
        key=lambda pair: pair[1].contribution - pair[0].contribution,
    )
    gains = [(ours, theirs) for ours, theirs in pairs if ours.contribution > theirs.contribution]
    reasons = [reason for pair in gains if (reason := _reason(better.move, worse.move, me, *pair))][:2]
    if len(reasons) == 2 and all(reason.startswith(f"{better.move} ") for reason in reasons):
        reasons = [f"{reasons[0]}, and {reasons[1].removeprefix(f'{better.move} ')}"]
    when = "By the end of their lines, " if len(better.play.moves) > 1 else ""
    return f"{verdict} {when}{'; '.join(reasons)}." if reasons else verdict


def how_sure(better: Candidate, worse: Candidate, doubt: float | None, unit: str) -> str:
    """Nothing if either line reaches the end of the game, or the search's error is not known."""
    gap = better.value - worse.value
    if doubt is None or not gap or better.play.is_over or worse.play.is_over:
        return ""
    verdict = ", so it could go either way" if gap <= doubt else ""
    return f"Here such a gap is out by {counted(max(1, round(doubt)), unit)} on average{verdict}."


def _worth(candidate: Candidate, unit: str) -> str:
    if is_result(candidate.value):
        return value_text(candidate.value)
    units = unit if abs(candidate.value) == 1 else f"{unit}s"
    return "draws" if candidate.play.is_over else f"scores {value_text(candidate.value)} {units}"


def _reason(better: str, worse: str, me: Color, good: Term, bad: Term) -> str | None:
    """The side whose count does most for the better move, in this term."""
    my_gain, their_loss = good.weight * (good.mine - bad.mine), good.weight * (bad.theirs - good.theirs)
    if max(my_gain, their_loss) <= 0:
        return None  # the counts are no better: the lines end in different phases
    is_mine = my_gain >= their_loss
    if good.name == "corners" and good.weight > 0:
        if is_mine:
            gained = _only_in(good.my_squares, bad.my_squares)
            return f"{better} takes a corner" if gained == better else f"{better} gains {gained}"
        return f"{worse} would give up {_only_in(bad.their_squares, good.their_squares)}"
    side, kept, instead = (me, good.mine, bad.mine) if is_mine else (me.opponent, good.theirs, bad.theirs)
    amount = counted(kept, NOUNS[good.name]) if good.name in NOUNS else f"{kept:g} for “{good.name}”"
    return f"{better} leaves {side} {amount} instead of {instead:g}"


def _only_in(squares: tuple[str, ...], others: tuple[str, ...]) -> str:
    return " and ".join(square for square in squares if square not in others)
