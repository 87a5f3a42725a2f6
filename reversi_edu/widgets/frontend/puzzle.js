// The puzzle widget.

import { widgetRoot } from "./dom.js";
import { connect } from "./kernel.js";
import { createPuzzlePanel } from "./puzzle-panel.js";

/** @type {import("@anywidget/types").Render<{state: import("./types.js").PuzzleState}>} */
function render({ model, el: host }) {
  const kernel = connect(model, draw);
  const panel = createPuzzlePanel(kernel.send);
  const root = widgetRoot("rv-puzzles", "Reversi puzzle");

  function draw() {
    const state = model.get("state");
    panel.update(state);
    root.dataset.activity = kernel.isAlive() ? state.status : "lost";
    kernel.waitForAnswer(state.status === "busy");
  }

  root.append(kernel.report, panel.element);
  host.append(root);
  draw();
  return () => {
    panel.close();
    kernel.close();
  };
}

export default { render };
