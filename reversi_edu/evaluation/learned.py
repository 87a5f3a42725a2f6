"""The evaluation that taught itself: pattern tables learned by self-play, in `engine/training.py`."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reversi_edu.evaluation import patterns
from reversi_edu.evaluation.explanation import Explanation, Term
from reversi_edu.rules.color import Color
from reversi_edu.rules.position import Position, checked_position
from reversi_edu.rules.squares import NAMES

TABLES_FILE = Path(__file__).with_name("learned.npz")
TABLES_VERSION = 1


@cache
def learned_tables() -> NDArray[np.int8]:
    """All the stages' tables, end to end."""
    with np.load(TABLES_FILE, allow_pickle=False) as stored:
        if stored["version"] != TABLES_VERSION:
            raise ValueError(f"{TABLES_FILE.name} has version {stored['version']}, not {TABLES_VERSION}")
        tables: NDArray[np.int8] = stored["tables"].ravel()
    return tables


class LearnedEvaluation:
    """An estimate, in discs, of the margin by which `me` will win an 8×8 game.

    >>> evaluate, position = rv.LearnedEvaluation(), rv.Game.parse("f5d6c3").position
    >>> explanation = evaluate.explain(position, rv.BLACK)
    >>> explanation.total == evaluate(position, rv.BLACK), explanation.terms[0].name
    (True, 'corner a1–c3')
    """

    def __call__(self, position: Position, me: Color) -> float:
        sign = _sign(position, me)
        total = patterns.pattern_sum(
            *position.bitboards(position.turn), learned_tables().data, [0] * patterns.LANES
        )
        return float(sign * total / patterns.UNITS_PER_DISC)

    def explain(self, position: Position, me: Color) -> Explanation:
        """The same value, with a term for each group of squares, and one for having the move."""
        sign, numbers = _sign(position, me), [0] * patterns.LANES
        discs = position.bitboards(position.turn)
        patterns.read_groups(*discs, numbers)
        tables = learned_tables().data[patterns.stage_start(*discs) :]

        def term(name: str, place: int, squares: tuple[str, ...]) -> Term:
            worth = sign * tables[place] / patterns.UNITS_PER_DISC
            return Term(name, 1, worth, 0, squares, (), worth)

        terms = []
        for group, number in zip(patterns.GROUPS, numbers, strict=False):
            squares = tuple(NAMES[square] for square in sorted(group.squares))
            ends = sorted(set(squares) - {"b2", "g2", "b7", "g7"}) if group.shape == "edge" else squares
            terms.append(term(f"{group.shape} {ends[0]}–{ends[-1]}", group.table_start + number, squares))
        return Explanation(me, "", (*terms, term("the move", patterns.tempo_place(*discs), ())))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LearnedEvaluation)

    def __hash__(self) -> int:
        return hash(LearnedEvaluation)

    def __repr__(self) -> str:
        return "LearnedEvaluation()"


def check_learned_size(size: int) -> None:
    if size != 8:
        raise ValueError(f"the learned evaluation is for 8×8, not {size}×{size}; use rv.Evaluation()")


def _sign(position: Position, me: Color) -> int:
    """The tables speak for the side to move."""
    check_learned_size(checked_position(position).size)
    position.bitboards(me)  # refuses anything but a colour
    return 1 if position.turn is me else -1
