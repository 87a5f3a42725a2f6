"""One sentence for each step of a search, and the question that a quiz asks before it."""

from dataclasses import dataclass
from math import isfinite

from reversi_edu.evaluation.scores import counted
from reversi_edu.search.trees.tree import Node, SearchTree, Step
from reversi_edu.search.trees.view import bound_text


def name(tree: SearchTree, node: Node) -> str:
    return node.move or ("A" if tree.holds_numbers else "the root")


def role(node: Node) -> str:
    return "MAX" if node.is_max else "MIN"


def inequality(tree: SearchTree, step: Step) -> str:
    assert step.alpha is not None
    assert step.beta is not None
    return f"α = {tree.text(step.alpha)} {'≥' if step.alpha >= step.beta else '<'} β = {tree.text(step.beta)}"


def sentence(tree: SearchTree, index: int, *, spoilers: bool = True) -> str:
    """What happens at this step. Without `spoilers` it does not say which value is best so far."""
    step = tree.steps[index]
    node, here = step.node, name(tree, step.node)
    value = tree.text(node.value or 0)
    match step.kind:
        case "enter":
            moves = counted(len(node.position.legal_moves()), "move")
            return (
                f"At {here}, {tree.side(node.ply)} has {moves} to try, and wants the {_extreme(node)} value."
            )
        case "leaf" if tree.holds_numbers:
            return f"The leaf {here} is worth {value}."
        case "leaf" if node.position.is_over:
            return f"After {here} the game is over: {tree.side(0)} {value if node.value else 'draws'}."
        case "leaf":
            return f"The depth has run out, so {here} is evaluated: {value} for {tree.side(0)}."
        case "back up":
            return _back_up(tree, index, spoilers)
        case "cut off":
            return (
                f"Cut-off, because {inequality(tree, step)}: {'MIN' if node.is_max else 'MAX'} can do "
                f"at least as well elsewhere, so the search skips {', '.join(node.skipped)}."
            )
        case "return" if node.parent is None:
            return f"The search returns {value}, and the best line is {' '.join(tree.best_line)}."
        case "return":
            bound = (
                ""
                if node.lower == node.upper
                else f", which is only a bound: {bound_text(tree, node, index)}"
            )
            return f"{role(node)} at {here} backs up the {_extreme(node)} value it saw, {value}{bound}."
        case "play":
            return f"{tree.name} plays {here} for {tree.side(node.ply - 1)}, reaching ply {node.ply}."
        case "score":
            other_side = (
                ""
                if step.best == node.value
                else f" It asked for the other side, and got {tree.text(step.best or 0)}."
            )
            return f"{tree.name} evaluates {here}: {value} for {tree.side(0)}.{other_side}"
    return tree.note


def _extreme(node: Node) -> str:
    return "highest" if node.is_max else "lowest"


def _back_up(tree: SearchTree, index: int, spoilers: bool) -> str:
    step = tree.steps[index]
    assert step.child is not None
    news = f"{name(tree, step.node)} gets {tree.text(step.child.value or 0)} back from {step.child.move}"
    news = news[0].upper() + news[1:] if step.node.parent is None else news
    if not spoilers:
        return f"{news}."
    if not step.improved:
        return f"{news}, which is no better for {role(step.node)} than {tree.text(step.best or 0)}."
    letter, bound = ("α", step.alpha) if step.node.is_max else ("β", step.beta)
    window = f", so {letter} is now {tree.text(bound)}" if bound is not None and bound == step.best else ""
    return f"{news}, the best for {role(step.node)} here so far{window}."


def node_sentence(tree: SearchTree, node: Node, index: int, state: str) -> str:
    """What is known of a node that the student picked, in the given state."""
    where = " ".join(node.line) or name(tree, node).capitalize()
    proved = bound_text(tree, node, index)
    meanings = {
        "future": "has not been reached",
        "pruned": "was not searched, so it has no value",
        "missed": "was not searched to the full depth, and its value could change the answer",
        "needless": "was searched without need: what came before it had already settled the choice",
        "active": "is still being searched",
    }
    if state in meanings:
        return f"{where} {meanings[state]}."
    if not proved or proved.startswith("("):
        return f"{where} was visited, but nothing was proved about its value at depth {tree.depth}."
    return f"{where}: its value for {tree.side(0)} is {proved}."


@dataclass(frozen=True)
class Question:
    text: str
    choices: list[str]
    answer: str
    reason: str


def question(tree: SearchTree, index: int) -> Question | None:
    """What a quiz asks before it shows the step after this one, if anything."""
    if index + 1 >= len(tree.steps):
        return None
    step, following = tree.steps[index], tree.steps[index + 1]
    node, here = step.node, name(tree, step.node)
    values = sorted({child.value or 0 for child in node.children})
    if following.kind == "return" and len(values) > 1:
        answer, choices = tree.text(node.value or 0), list(dict.fromkeys(map(tree.text, values)))
        reason = f"{role(node)} takes the {_extreme(node)} value, {answer}."
        return Question(f"Which value does {role(node)} back up from {here}?", choices, answer, reason)
    has_window = step.alpha is not None and step.beta is not None and isfinite(step.alpha - step.beta)
    if step.kind == "back up" and following.kind != "return" and has_window:
        cuts = following.kind == "cut off"
        reason = f"{inequality(tree, step)}, so {here} {'cuts off' if cuts else 'goes on'}."
        choices = ["Cut off", "Go on"]
        return Question(
            f"Does {here} cut off now, or go on to its next move?", choices, choices[not cuts], reason
        )
    return None
