// The drawer under the board: Open, Save or Set up, one at a time.

import { createButton, createMenu, createReport } from "./controls.js";
import { el, setShown, setText } from "./dom.js";
import { createScrubber } from "./scrubber.js";
import { createSetUp } from "./set-up.js";

const MOST_UPLOAD_MB = 5; // a kernel's connection drops a message over 10 MB, and base 64 adds a third
/** @type {[string, string][]} */
const SAVE_FORMATS = [
  [".pgn", "PGN"],
  [".txt", "Transcript"],
  [".ggf", "GGF"],
  [".sgf", "SGF"],
];

/**
 * @param {import("./types.js").Send} send
 * @param {() => void} redraw
 */
export function createDrawer(send, redraw) {
  /** @type {import("./types.js").PlayState} */
  let state;
  let shown = "";
  let refusal = "";
  const problem = createReport("trouble");
  const setUp = createSetUp(send, redraw);
  const parts = {
    Open: createOpener(send, (text) => {
      refusal = text;
      redraw();
    }),
    Save: createSaver(send),
    "Set up": setUp,
  };
  const buttons = Object.keys(parts).map((name) => createButton(name, null, () => toggle(name)).element);
  const element = el("div", { class: "rv-drawer" }, ...Object.values(parts).map((part) => part.element));
  element.append(problem.element);

  /** @param {string} name */
  function toggle(name) {
    shown = shown === name ? "" : name;
    refusal = "";
    send("tidy");
    if (shown === "Set up") setUp.begin(state);
    if (shown === "Save") parts.Save.ask();
    redraw();
  }

  return {
    element,
    buttons,
    /** The set-up, while the board belongs to it. */
    setUp: () => (shown === "Set up" ? setUp : null),
    /** @param {import("./types.js").PlayState} latest */
    update(latest) {
      const before = state;
      state = latest;
      if (before && before.shelf.setUps !== state.shelf.setUps) shown = "";
      if (before && before.revision !== state.revision && shown === "Save") parts.Save.ask();
      for (const [index, [name, part]] of Object.entries(parts).entries()) {
        setShown(part.element, name === shown);
        buttons[index].ariaPressed = String(name === shown);
      }
      setShown(element, shown !== "");
      parts.Open.update(state.shelf);
      parts.Save.update(state.shelf);
      const [title, ...details] = (refusal || state.shelf.problem).split("\n");
      problem.update(title, details.join("\n"));
    },
  };
}

/**
 * @param {import("./types.js").Send} send
 * @param {(refusal: string) => void} onRefusal called with "" when there is none
 */
function createOpener(send, onRefusal) {
  const placeholder = "Paste a game: f5d6c3…, PGN, GGF, SGF or a board line";
  const text = el("textarea", { rows: "3", "aria-label": "Game to open", placeholder, spellcheck: "false" });
  const chooser = el("input", { type: "file", hidden: "", "aria-label": "File to open" });
  const read = createButton("Open the text", "check", () => {
    if (isSmallEnough(new Blob([JSON.stringify(text.value)]))) send("open", { text: text.value });
  });
  const upload = createButton("Choose a file…", "plus", () => chooser.click());
  const title = el("p", { role: "status" });
  const scrubber = createScrubber(
    "Game",
    (number) => send("choose", { place: number - 1 }),
    (stride) => send("leaf", { stride }),
    1,
  );

  /** @param {Blob} content */
  function isSmallEnough(content) {
    const fits = content.size <= MOST_UPLOAD_MB * 2 ** 20;
    onRefusal(fits ? "" : `The board opens ${MOST_UPLOAD_MB} MB at most. For more, use rv.read_games(path).`);
    return fits;
  }

  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (file && isSmallEnough(file)) {
      const reader = new FileReader();
      reader.onload = () =>
        send("open", { upload: String(reader.result).split(",")[1] ?? "", name: file.name });
      reader.onerror = () => onRefusal(`The browser could not read ${file.name}.`);
      reader.readAsDataURL(file);
    }
    chooser.value = ""; // so that the same file can be chosen again
  });

  const row = el("div", { class: "rv-row" }, read.element, upload.element, chooser);
  return {
    element: el("div", { class: "rv-stack" }, text, row, title, scrubber.element),
    /** @param {import("./types.js").Shelf} shelf */
    update(shelf) {
      setText(title, shelf.title && `Opened: ${shelf.title}`);
      setShown(title, shelf.title !== "");
      setShown(scrubber.element, shelf.count > 1);
      scrubber.update(shelf.place + 1, shelf.count);
    },
  };
}

/** @param {import("./types.js").Send} send */
function createSaver(send) {
  const ask = () => send("save", { suffix: format.element.value });
  const format = createMenu("Format", ask);
  format.update(SAVE_FORMATS, SAVE_FORMATS[0][0]);
  const text = el("textarea", { rows: "4", readonly: "", "aria-label": "The game as text" });
  let saved = "";
  const download = createButton("Download", "save", () => {
    const href = URL.createObjectURL(new Blob([saved], { type: "application/octet-stream" }));
    el("a", { href, download: `game${format.element.value}` }).click();
    URL.revokeObjectURL(href);
  });
  const row = el("div", { class: "rv-row" }, format.element, download.element);
  return {
    element: el("div", { class: "rv-stack" }, row, text),
    ask,
    /** @param {import("./types.js").Shelf} shelf */
    update(shelf) {
      saved = shelf.saved;
      setText(text, saved);
      download.enable(saved !== "");
    },
  };
}
