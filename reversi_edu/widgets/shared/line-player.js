// A board that plays out a line of moves, and can be stepped back through it.

import { createBoard } from "./board.js";
import { createButton } from "./controls.js";
import { el, setShown, setText } from "./dom.js";
import { createKey } from "./key.js";

const MOVE_MS = 900;

/**
 * @param {string} label
 * @param {(square: string, isAtEnd: boolean) => void} [onPick]
 */
export function createLinePlayer(label, onPick) {
  /** @type {import("./types.js").Frame[]} */
  let frames = [];
  /** What the last board has besides its discs. @type {Partial<import("./types.js").BoardView>} */
  let ending = {};
  let place = 0;
  let timer = 0;
  /** @type {number | undefined} */
  let from;

  const board = createBoard(label, (square) => onPick?.(square, place === frames.length - 1));
  const back = createButton("Back", "back", () => goTo(place - 1));
  const forward = createButton("Forward", "forward", () => goTo(place + 1));
  const caption = el("p", { class: "rv-caption" });
  const key = createKey();
  for (const { element } of [back, forward]) element.classList.add("rv-icon-only");

  /** @param {number} next @param {boolean} goOn */
  function goTo(next, goOn = false) {
    clearTimeout(timer);
    place = next;
    if (goOn && place < frames.length - 1) timer = setTimeout(() => goTo(place + 1, true), MOVE_MS);
    draw();
  }

  function draw() {
    const isAtEnd = place === frames.length - 1;
    board.update({ ...frames[place], ...(isAtEnd ? ending : {}) });
    setText(caption, frames[place].caption);
    key.update(frames[place].key ?? []);
    back.enable(place > 0);
    forward.enable(!isAtEnd);
    for (const { element } of [back, forward]) setShown(element, frames.length > 1);
  }

  const steps = el("div", { class: "rv-steps" }, back.element, caption, forward.element);
  return {
    element: el("div", { class: "rv-replay" }, board.element, steps),
    /**
     * A new line starts after its first move, or after `from` moves. The same line again keeps its place.
     * @param {import("./types.js").Frame[]} next
     * @param {{ending?: Partial<import("./types.js").BoardView>, autoplay?: boolean, from?: number}} options
     */
    update(next, options = {}) {
      const discs = (/** @type {typeof next} */ line) => line.map((frame) => frame.cells).join();
      const isNew = discs(next) !== discs(frames) || options.from !== from;
      from = options.from;
      frames = next;
      ending = options.ending ?? {};
      if (isNew) goTo(Math.min(options.from ?? 1, frames.length - 1), options.autoplay);
      else draw();
    },
    /** The row of buttons below the board. */
    steps,
    /** For whoever shows frames that have one to place. */
    key: key.element,
    playOut: () => goTo(0, true),
    close: () => clearTimeout(timer),
  };
}
