// Under the tree: the board at the node, its numbers, and the line of source that is being run.

import { createBoard } from "./board.js";
import { el, setShown } from "./dom.js";

export function createStepDetails() {
  const board = createBoard("The board at this node");
  const facts = el("div", { class: "rv-facts" });
  const source = el("pre", { class: "rv-source", tabindex: "0", role: "group", "aria-label": "Source code" });

  return {
    element: el("div", { class: "rv-details" }, board.element, el("div", {}, facts, source)),
    /** @param {import("./types.js").TreeState} state */
    update(state) {
      setShown(board.element, state.cells != null);
      if (state.cells) board.update({ cells: state.cells, last: state.current.split(" ").at(-1) });
      facts.replaceChildren(
        ...state.facts.map(([name, value]) => el("div", {}, el("span", {}, name), el("b", {}, value))),
      );
      setShown(source, state.source != null);
      if (!state.source) return;
      const { lines, running } = state.source;
      source.replaceChildren(
        ...lines.map((line, index) => el(index === running ? "mark" : "span", {}, `${line}\n`)),
      );
      requestAnimationFrame(() => {
        source.scrollTop = (source.querySelector("mark")?.offsetTop ?? 0) - source.clientHeight / 2;
      });
    },
  };
}
