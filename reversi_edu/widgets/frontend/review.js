// The review widget.

import { widgetRoot } from "./dom.js";
import { connect } from "./kernel.js";
import { createReviewPanel } from "./review-panel.js";

/** @type {import("@anywidget/types").Render<{state: import("./types.js").ReviewState}>} */
function render({ model, el: host }) {
  const kernel = connect(model, draw);
  const panel = createReviewPanel(kernel.send);
  const root = widgetRoot("rv-reviews", "Review of a game");

  function draw() {
    const state = model.get("state");
    panel.update(state);
    root.dataset.activity = kernel.isAlive() ? "waiting" : "lost";
    kernel.waitForAnswer(state.busy);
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
