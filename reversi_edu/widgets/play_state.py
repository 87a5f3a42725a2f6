"""What the browser is told about a session. `frontend/types.d.ts` describes the same fields."""

from dataclasses import asdict
from typing import Any

from reversi_edu.rules.color import BLACK, WHITE
from reversi_edu.rules.game import Game, last_placed
from reversi_edu.rules.position import cells_of, outcome
from reversi_edu.rules.squares import PASS
from reversi_edu.widgets.frames import legal_state, side_name
from reversi_edu.widgets.session import Session


def play_state(session: Session, was_opened: bool) -> dict[str, Any]:
    """A game that `was_opened` from a file was not played by those in the seats."""
    history, seats, position = session.history, session.seats, session.position
    line, game = history.line, history.game
    return {
        "revision": session.revision,
        "activity": session.activity,
        "cells": cells_of(position),
        "turn": side_name(position.turn),
        "legal": legal_state(position) if session.activity in ("waiting", "hinting") else {},
        "last": last_placed(game),
        "hint": session.hint,
        "winner": side_name(position.winner) if position.winner else None,
        "score": {side_name(side): position.count(side) for side in (BLACK, WHITE)},
        "seats": {side_name(side): choice for side, choice in seats.chosen.items()},
        "choices": [list(choice) for choice in seats.labels.items()],
        "status": _status(session, was_opened),
        "story": _story(game),
        "passed": PASS in game.moves[-2:],
        "notice": session.notice,
        "trouble": asdict(session.trouble) if session.trouble else None,
        "printed": session.printout.text,
        "moves": list(line.moves),
        "firstMover": side_name(line.start.turn),
        "ply": history.ply,
        "transcript": line.transcript,
        "canUndo": history.can_undo(session.undo_stops),
        "canRedo": history.can_redo(),
        "why": session.why.state(),
    }


def _status(session: Session, was_opened: bool) -> str:
    """Whose turn it is, or the result."""
    position, humans = session.position, session.seats.humans
    if position.is_over:
        result = outcome(position)
        is_yours = humans == [position.winner] and not was_opened
        return f"You win! {result}" if is_yours else result[0].upper() + result[1:]
    if session.activity == "thinking" and session.seats.is_preparing(position.turn):
        return f"{position.turn} is preparing, first time only"
    if session.activity == "thinking":
        return f"{position.turn} is thinking"
    if session.activity == "hinting":
        return "Looking for a hint"
    if session.activity == "paused":
        return f"Paused, {position.turn} to move"
    return f"Your move, {position.turn}" if len(humans) == 1 else f"{position.turn} to move"


def _story(game: Game) -> str:
    """The last disc placed, and a pass just before or after it."""
    recent = list(zip(game.positions, game.moves, strict=False))[-2:]
    if PASS not in game.moves[-2:]:
        recent = recent[-1:]
    return " ".join(
        f"{position.turn} had no move and passed."
        if move == PASS
        else f"{position.turn} played {move}, flipping {len(position.flips(move))}."
        for position, move in recent
    )
