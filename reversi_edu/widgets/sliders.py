"""A slider for each weight of an `Evaluation`."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import ipywidgets

from reversi_edu.evaluation.scores import Evaluate
from reversi_edu.evaluation.weighted import PHASES, Evaluation, phase_of
from reversi_edu.rules.position import Position


class WeightSliders(ipywidgets.VBox):  # type: ignore[misc]
    """They show the weights for the phase of the position on the board, and change those or all three."""

    def __init__(self, on_change: Callable[[Evaluation], None]) -> None:
        self._on_change = on_change
        self._evaluation = self._original = Evaluation()
        self._phase = 0
        self._sliders: dict[str, ipywidgets.FloatSlider] = {}
        self._title, self._code = ipywidgets.HTML(), ipywidgets.HTML()
        self._all_phases = ipywidgets.Checkbox(True, description="Shift all phases", indent=False)
        self._all_phases.layout.width = "auto"
        reset = ipywidgets.Button(description="Reset weights", layout={"width": "auto"})
        reset.on_click(lambda _button: on_change(self._original))
        columns = "repeat(auto-fill, minmax(min(250px, 100%), 1fr))"
        self._grid = ipywidgets.GridBox(layout={"grid_template_columns": columns})
        heading = ipywidgets.HBox([self._title, self._all_phases, reset], layout={"flex_flow": "row wrap"})
        super().__init__([heading, self._grid, self._code], layout={"max_width": "800px"})
        self.add_class("rv-sliders")

    def show(self, evaluate: Evaluate, position: Position) -> None:
        self.layout.display = None if isinstance(evaluate, Evaluation) else "none"
        if not isinstance(evaluate, Evaluation):
            return
        self._evaluation = evaluate
        self._phase = phase_of(*position.bitboards(position.turn), position.size)
        if list(evaluate.weights) != list(self._sliders):
            self._original = evaluate
            self._sliders = {name: self._slider(name, weights) for name, weights in evaluate.weights.items()}
            self._grid.children = list(self._sliders.values())
        for name, slider in self._sliders.items():
            weight = evaluate.weights[name][self._phase]
            if not slider.min <= weight <= slider.max:
                slider.min, slider.max = -2 * abs(weight), 2 * abs(weight)
            slider.value = weight
        self._title.value = f"<b>Weights in the {PHASES[self._phase]}</b>"
        self._code.value = f"<code>.evaluation</code> is <code>{escape(repr(evaluate))}</code>"

    def _slider(self, name: str, weights: tuple[float, ...]) -> ipywidgets.FloatSlider:
        reach = max(20, 2 * max(map(abs, weights)))
        step = 1 if all(isinstance(weight, int) for weight in weights) else 0.05
        slider = ipywidgets.FloatSlider(
            weights[self._phase],
            min=-reach,
            max=reach,
            step=step,
            description=name,
            readout_format=".0f" if step == 1 else ".2f",
        )
        slider.layout.width, slider.tooltip = "auto", name
        slider.observe(partial(self._slide, name), "value")
        return slider

    def _slide(self, name: str, change: Any) -> None:
        weights, slider = list(self._evaluation.weights[name]), change["owner"]
        # `show` moves the sliders too, and that must not count as tuning.
        if change["new"] != weights[self._phase] and slider.min <= weights[self._phase] <= slider.max:
            # The phases move together and keep their differences, so moving a slider back undoes it.
            shift = change["new"] - weights[self._phase]
            for phase in range(len(PHASES)) if self._all_phases.value else [self._phase]:
                weights[phase] = round(weights[phase] + shift, 6)
            self._on_change(self._evaluation.with_weights(**{name: weights}))
