"""What the browser is told about an inspection. `types.d.ts` describes the same fields."""

from dataclasses import asdict
from math import tanh
from typing import Any

from reversi_edu.coach.analysis import Analysis, Candidate
from reversi_edu.coach.why_better import how_sure, why_better
from reversi_edu.evaluation.explanation import Explanation
from reversi_edu.evaluation.scores import is_result, value_text
from reversi_edu.evaluation.terms import empty_regions, is_odd
from reversi_edu.rules.bitboards import empty_squares
from reversi_edu.rules.color import BLACK
from reversi_edu.rules.position import Position, cells_of
from reversi_edu.rules.squares import PASS, names
from reversi_edu.widgets.inspector.inspection import Inspection

DEPTHS = range(1, 9)  # those that the menu offers
BAR_SCALE = {"point": 200, "disc": 16}  # a lead of this many fills most of the evaluation bar


def inspection_state(inspection: Inspection) -> dict[str, Any]:
    subject, analysis = inspection.subject, inspection.analysis
    depth = subject.depth if subject else 1
    return {
        "busy": inspection.is_busy,
        "trouble": asdict(inspection.trouble) if inspection.trouble else None,
        "depth": str(depth),
        "depths": [[str(each), f"{plies(each)} ahead"] for each in sorted({*DEPTHS, depth})],
        "found": _findings(analysis, inspection.compared) if analysis else None,
    }


def plies(depth: int) -> str:
    return "1 ply" if depth == 1 else f"{depth} plies"


def _findings(analysis: Analysis, compared: list[Candidate]) -> dict[str, Any]:
    me = analysis.position.turn
    ranked = sorted(compared, key=lambda candidate: -candidate.value)
    if len({candidate.move for candidate in compared}) == 2:
        better, worse = ranked
        doubt = how_sure(better, worse, analysis.doubt, analysis.unit)
        reason = f"{why_better(better, worse, analysis.unit)} {doubt}".rstrip()
    else:
        reason = f"{me} has no other move." if len(analysis.candidates) == 1 else ""
    return {
        "me": str(me),
        "opponent": str(me.opponent),
        "value": value_text(analysis.value),
        "blackShare": round(
            50 + 50 * tanh((analysis.value if me is BLACK else -analysis.value) / BAR_SCALE[analysis.unit]), 1
        ),
        "moves": [
            {"move": move, "value": value_text(candidate.value), "isBest": candidate.value == analysis.value}
            for move, candidate in analysis.candidates.items()
        ],
        "now": _terms(analysis.now, analysis.position),
        "compared": [_candidate(candidate) for candidate in compared],
        "reason": reason,
    }


def _candidate(candidate: Candidate) -> dict[str, Any]:
    play = candidate.play
    return {
        "move": candidate.move,
        "line": " ".join(play.moves),
        "cells": cells_of(play.position),
        "order": {move: number for number, move in enumerate(play.moves, 1) if move != PASS},
        "terms": _terms(candidate.explanation, play.position),
    }


def _terms(explanation: Explanation, position: Position) -> dict[str, Any]:
    me, rows = explanation.me, []
    for term in explanation.terms:
        marks = {
            square: _mark(f"for-{me.opponent}".lower(), f"counts for {me.opponent}")
            for square in term.their_squares
        }
        for square in term.my_squares:
            marks[square] = (
                _mark("both", "counts for both")
                if square in marks
                else _mark(f"for-{me}".lower(), f"counts for {me}")
            )
        if term.name == "parity":
            marks = _with_regions(marks, position)
        rows.append(
            {
                "name": term.name,
                "counts": f"({term.mine:.4g}−{term.theirs:.4g})".replace("-", " −")
                if explanation.phase
                else "",
                "weight": value_text(term.weight).removeprefix("+") if explanation.phase else "",
                "text": value_text(term.contribution),
                "size": 0 if is_result(term.contribution) else max(-1e9, min(term.contribution, 1e9)),
                "marks": marks,
            }
        )
    return {"rows": rows, "total": value_text(explanation.total), "phase": explanation.phase}


def _mark(kind: str, label: str) -> dict[str, str]:
    return {"kind": kind, "label": label}


def _with_regions(marks: dict[str, dict[str, str]], position: Position) -> dict[str, dict[str, str]]:
    """Every empty region, labelled odd or even, whether it counts for a side or not."""
    labelled = {}
    for region in empty_regions(empty_squares(*position.bitboards(BLACK), position.size)):
        word = "odd" if is_odd(region) else "even"
        for square in names(region):
            mark = marks.get(square, _mark("neither", "counts for neither"))
            labelled[square] = {
                "kind": mark["kind"],
                "label": f"{word} region, {mark['label']}",
                "text": word,
            }
    return labelled
