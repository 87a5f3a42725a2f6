"""The playing board's "Why?" panel: the position now, and the computer's last choice."""

from dataclasses import dataclass, replace
from typing import Any

from reversi_edu.evaluation.scores import Evaluate, counted
from reversi_edu.evaluation.weighted import Evaluation
from reversi_edu.rules.game import Game, rewound
from reversi_edu.rules.squares import PASS
from reversi_edu.search.result import SearchResult
from reversi_edu.search.run import MAX_DEPTH, checked_depth
from reversi_edu.widgets.inspection import Inspection, Subject
from reversi_edu.widgets.inspection_state import inspection_state, plies


@dataclass(frozen=True)
class Decision:
    """A computer's move. Only our own searching players can show the search behind it."""

    player: str
    move: str
    result: SearchResult | None = None
    evaluate: Evaluate | None = None


class WhyPanel:
    def __init__(self) -> None:
        self.is_open = False
        self._depth = 2
        self._evaluate = Evaluation()
        self._decisions: dict[Game, Decision] = {}  # by the game just after each
        self._decision: Decision | None = None
        self._inspections = {"now": Inspection(), "last": Inspection()}

    def remember(self, before: Game, decision: Decision) -> None:
        after = before.play(decision.move)
        self._decisions[after] = replace(decision, move=after.moves[-1])

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open

    def set_depth(self, depth: int) -> None:
        self._depth = checked_depth(depth)

    def compare(self, which: str, first: str, second: str) -> None:
        self._inspections[which].compare(first, second)

    def stop(self) -> None:
        for inspection in self._inspections.values():
            inspection.stop()

    def follow(self, game: Game) -> None:
        """Turn to this game's position."""
        self._inspections["now"].look_at(
            Subject(game.position, self._depth, self._evaluate) if self.is_open else None
        )
        self._inspections["last"].look_at(self._last_choice(game) if self.is_open else None)

    def tick(self) -> None:
        for inspection in self._inspections.values():
            inspection.tick()

    def _last_choice(self, game: Game) -> Subject | None:
        """The newest disc, or the one before it if a person has replied: whichever a computer placed."""
        placed = [ply for ply, move in enumerate(game.moves) if move != PASS]
        for ply in reversed(placed[-2:]):
            if decision := self._decisions.get(rewound(game, ply + 1)):
                self._decision, position = decision, game.positions[ply]
                if decision.result and decision.evaluate is not None:
                    depth = MAX_DEPTH if decision.result.exact else decision.result.depth
                    return Subject(position, depth, decision.evaluate, decision.move, decision.result)
                return Subject(position, self._depth, self._evaluate, decision.move)
        return None

    def state(self) -> dict[str, Any] | None:
        if not self.is_open:
            return None
        now, last = self._inspections["now"], self._inspections["last"]
        state = {"now": inspection_state(now), "last": None}
        if last.subject and self._decision:
            title = f"Why did {last.subject.position.turn} play {self._decision.move}?"
            state["last"] = inspection_state(last) | {
                "title": title,
                "search": _account(self._decision, last),
            }
        return state


def _account(decision: Decision, inspection: Inspection) -> str:
    """What the player really did, including when chance chose for it."""
    result, analysis = decision.result, inspection.analysis
    if result is None:
        return f"Only the code of {decision.player} knows. This is what a search makes of its move."
    reach = "to the end of the game" if result.exact else plies(result.depth)
    work = f"{decision.player} searched {reach} and {counted(result.nodes, 'node')}."
    if analysis is None:
        return work
    if result.value < analysis.value:
        best = " ".join(next(iter(analysis.candidates.values())).play.moves)
        return f"{work} Its best line was {best}, but it plays some moves by chance, and this was one."
    return f"{work} Its best line is {' '.join(result.line)}."
