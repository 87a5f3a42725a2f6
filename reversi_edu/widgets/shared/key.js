// What the colours on a board's squares stand for.

import { el } from "./dom.js";

export function createKey() {
  const element = el("p", { class: "rv-board-key" });
  return {
    element,
    /** @param {import("./types.js").Mark[]} key */
    update(key) {
      element.replaceChildren(...key.map(({ kind, label }) => el("span", { "data-key": kind }, label)));
    },
  };
}
