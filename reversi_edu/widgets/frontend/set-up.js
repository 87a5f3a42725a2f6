// Placing discs freely. Python hears nothing until the position is played from.

import { squareNames } from "./board.js";
import { createButton, createMenu } from "./controls.js";
import { el } from "./dom.js";

/** @type {[string, string][]} */
const BRUSHES = [
  ["X", "Place black discs"],
  ["O", "Place white discs"],
  ["-", "Remove discs"],
];
/** @type {[string, string][]} */
const MOVERS = [
  ["X", "Black to move"],
  ["O", "White to move"],
];

/**
 * @param {import("./types.js").Send} send
 * @param {() => void} redraw
 */
export function createSetUp(send, redraw) {
  /** @type {string[]} */
  let cells = [];
  const brush = createMenu("What a click does", redraw);
  const mover = createMenu("Side to move", redraw);
  const clear = createButton("Clear", "minus", () => {
    cells.fill("-");
    redraw();
  });
  const done = createButton("Play from here", "play", () =>
    send("set_up", { board: `${cells.join("")} ${mover.element.value}` }),
  );
  const how = el("p", {}, "Click squares on the board. A second click takes the disc off.");
  const row = el("div", { class: "rv-row" }, brush.element, mover.element, clear.element, done.element);

  return {
    element: el("div", { class: "rv-stack" }, how, row),
    /** @param {import("./types.js").PlayState} state */
    begin(state) {
      cells = [...state.cells];
      brush.update(BRUSHES, "X");
      mover.update(MOVERS, state.turn === "black" ? "X" : "O");
    },
    /** @param {string} square */
    pick(square) {
      const index = squareNames(Math.sqrt(cells.length)).indexOf(square);
      cells[index] = cells[index] === brush.element.value ? "-" : brush.element.value;
      redraw();
    },
    view: () => ({ cells: cells.join("") }),
  };
}
