// The moves so far, in two columns. Each is a button that shows the board after it.

import { capitalised, el, focusWidgetOf } from "./dom.js";

/** @param {(ply: number) => void} onPick */
export function createMoveList(onPick) {
  const element = el("div", { class: "rv-moves", role: "group", "aria-label": "Moves" });
  let drawn = "";

  element.addEventListener("keydown", (event) => {
    const buttons = [...element.querySelectorAll("button")];
    /** @type {Record<string, number | undefined>} */
    const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -2, ArrowDown: 2, Home: -999, End: 999 };
    const stride = strides[event.key];
    if (stride === undefined) return;
    event.preventDefault();
    const index = buttons.findIndex((button) => button.matches(":focus")) + stride;
    buttons[Math.min(Math.max(index, 0), buttons.length - 1)]?.focus();
  });

  /** @param {string} move @param {number} ply @param {import("./types.js").Side} side */
  function moveButton(move, ply, side) {
    const label = `${capitalised(side)} ${move}, ply ${ply}`;
    const button = el(
      "button",
      { type: "button", "aria-label": label, "data-side": side, tabindex: "-1" },
      move,
    );
    button.classList.toggle("rv-pass", move === "pass");
    button.addEventListener("click", () => onPick(ply));
    return button;
  }

  return {
    element,
    /** @param {import("./types.js").PlayState} state */
    update({ moves, firstMover, ply }) {
      if (drawn === JSON.stringify([moves, firstMover, ply])) return;
      drawn = JSON.stringify([moves, firstMover, ply]);
      const skipped = firstMover === "white" ? 1 : 0;
      const buttons = moves.map((move, i) => moveButton(move, i + 1, (i + skipped) % 2 ? "white" : "black"));
      const cells = [...(skipped && moves.length ? [el("span")] : []), ...buttons];
      const rowNumber = (/** @type {number} */ i) => el("span", { "aria-hidden": "true" }, `${i / 2 + 1}.`);
      const hadFocus = element.contains(document.activeElement);
      if (hadFocus) focusWidgetOf(element);
      element.replaceChildren(...cells.flatMap((cell, i) => (i % 2 ? [cell] : [rowNumber(i), cell])));
      if (moves.length === 0) element.append(el("p", {}, "No moves yet"));

      for (const button of buttons.slice(ply)) button.classList.add("rv-undone");
      buttons[ply - 1]?.setAttribute("aria-current", "step");
      const current = buttons[Math.max(ply - 1, 0)];
      if (!current) return;
      current.tabIndex = 0;
      if (hadFocus) current.focus({ preventScroll: true });
      // Not scrollIntoView, which would scroll the notebook too.
      const below = current.offsetTop + current.offsetHeight + 4 - element.clientHeight;
      element.scrollTop = Math.min(Math.max(element.scrollTop, below), current.offsetTop - 4);
    },
  };
}
