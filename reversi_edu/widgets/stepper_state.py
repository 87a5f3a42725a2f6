"""What the browser is told about a stepper: only the nodes that are unfolded. See `frontend/types.d.ts`."""

import inspect
import textwrap
from typing import Any

from reversi_edu.pictures.tree_layout import BOX_HEIGHT, ROW_HEIGHT, Box, lay_out
from reversi_edu.rules.position import Position, cells_of
from reversi_edu.search.trees.narration import inequality, node_sentence, sentence
from reversi_edu.search.trees.tree import SearchTree, Step
from reversi_edu.search.trees.view import boxes
from reversi_edu.widgets.stepper import Stepper
from reversi_edu.widgets.tracebacks import traceback_text


def stepper_state(stepper: Stepper) -> dict[str, Any]:
    tree, index, step = stepper.tree, stepper.index, stepper.tree.steps[stepper.index]
    root = boxes(tree, index, stepper.unfolded().__contains__, running_bounds=not stepper.quiz)
    width, height = lay_out(root)
    picked = next((box for box in root.walk() if box.line == stepper.picked), None)
    node = stepper.node_at(picked.line) if picked else step.node
    asking, marks = stepper.asking, stepper.marks.values()
    gives_it_away = (
        asking is not None and tree.steps[index + 1].kind == "return"
    )  # α or β is often the answer
    return {
        "summary": tree.summary,
        "note": "" if tree.is_traced and tree.error is None else tree.note,
        "traceback": traceback_text(tree.error) if tree.error else "",
        "depth": tree.depth,
        "step": index,
        "lastStep": stepper.last,
        "nodes": [_node(box) for box in root.walk()],
        "layout": {"width": width, "height": height, "row": ROW_HEIGHT, "box": BOX_HEIGHT},
        "sides": [tree.side(0), tree.side(1)],
        "current": " ".join(node.line),
        "pickedStep": node.entered if picked and node.entered <= stepper.last and not stepper.quiz else None,
        "sentence": node_sentence(tree, node, index, picked.state)
        if picked
        else sentence(tree, index, spoilers=not stepper.quiz),
        "cutOff": step.kind == "cut off" and not picked,
        "cells": cells_of(node.position) if isinstance(node.position, Position) else None,
        "facts": [
            ["Line", " ".join(node.line) or "the root"],
            ["To move", tree.side(node.ply)],
            *([] if picked or gives_it_away else _facts(tree, step, stepper.quiz)),
        ],
        "source": None if picked else _source(step),
        "canQuiz": not tree.is_traced,
        "quiz": stepper.quiz,
        "question": {"text": asking.text, "choices": asking.choices} if asking else None,
        "feedback": stepper.feedback,
        "tally": f"{sum(marks)} of {len(marks)} right" if marks else "",
    }


def _node(box: Box) -> dict[str, Any]:
    return {
        "id": " ".join(box.line),
        "title": box.title,
        "label": box.label,
        "state": box.state,
        "x": round(box.x),
        "width": box.width,
        "line": "best" if box.on_best_line else "path" if box.on_path else "",
        "open": False if box.is_folded else True if box.children else None,
    }


def _facts(tree: SearchTree, step: Step, is_quiz: bool) -> list[list[str]]:
    own = "Your " if tree.is_traced else ""
    numbers = {f"{own}α": step.alpha, f"{own}β": step.beta}
    if step.kind == "back up" and step.child:
        numbers[f"Backed up from {step.child.move}"] = step.child.value
    if step.kind in ("leaf", "return", "score"):
        numbers["Value"] = step.node.value
    elif not is_quiz:
        numbers["Best so far"] = step.best
    facts = [[name, tree.text(number)] for name, number in numbers.items() if number is not None]
    return [*facts, ["Cut-off", inequality(tree, step)]] if step.kind == "cut off" else facts


def _source(step: Step) -> dict[str, Any] | None:
    """The function being run, and which of its lines."""
    if step.code is None:
        return None
    try:
        lines, first = inspect.getsourcelines(step.code)
    except OSError:  # typed at a prompt, so there is no file to read
        return None
    return {"lines": textwrap.dedent("".join(lines)).splitlines(), "running": step.line_number - first}
