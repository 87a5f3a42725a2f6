// The playing board: it draws Python's state, and sends clicks back.

import { createBoard, squareNames } from "./board.js";
import { createButton, createReport } from "./controls.js";
import { el, setShown, setText, widgetRoot } from "./dom.js";
import { createDrawer } from "./drawer.js";
import { connect } from "./kernel.js";
import { createMoveList } from "./move-list.js";
import { createPlayControls } from "./play-controls.js";
import { createReviewPanel } from "./review-panel.js";
import { createScoreboard } from "./scoreboard.js";
import { createWhy } from "./why.js";

/** @typedef {import("./types.js").PlayState} PlayState */

/**
 * The board as it will be once Python has heard of this move, drawn from the flips that it sent.
 * @param {PlayState} state
 * @param {string} move
 * @returns {import("./types.js").BoardView}
 */
function foreseen(state, move) {
  const taken = [move, ...state.legal[move]];
  const symbol = state.turn === "black" ? "X" : "O";
  const names = squareNames(Math.sqrt(state.cells.length));
  return {
    cells: names.map((name, i) => (taken.includes(name) ? symbol : state.cells[i])).join(""),
    last: move,
  };
}

/** @type {import("@anywidget/types").Render<{state: PlayState, show_moves: boolean}>} */
function render({ model, el: host }) {
  /** A move that is drawn, but that Python has yet to confirm. @type {{move: string, revision: number} | null} */
  let pending = null;
  let copied = { revision: -1, notice: "" };

  const kernel = connect(model, draw);
  const board = createBoard("Reversi board", pick);
  const scoreboard = createScoreboard(kernel.send);
  const moveList = createMoveList((ply) => kernel.send("go_to", { ply }));
  const drawer = createDrawer(kernel.send, draw);
  const review = createReviewPanel(kernel.send);
  const leave = createButton("Back to the board", "back", () =>
    kernel.send("show_review", { is_shown: false }),
  );
  const reviewing = el("div", { class: "rv-stack" }, el("div", {}, leave.element), review.element);
  const controls = createPlayControls(kernel.send, drawer.buttons, copyMoves, (shown) => {
    model.set("show_moves", shown);
    model.save_changes();
  });
  const why = createWhy(kernel.send, draw);
  const status = el("p", { class: "rv-status" });
  const story = el("p", { class: "rv-story" });
  const news = el("div", { class: "rv-news" }, status, story);
  const spoken = el("p", { class: "rv-unseen", role: "status" });
  const trouble = createReport("trouble");
  const printed = createReport("output");
  const parts = [scoreboard.element, board.element, news, controls.element, why.evaluation, moveList.element];
  const root = widgetRoot("rv-play", "Reversi game");
  const table = el("div", { class: "rv-table" }, ...parts);
  const playing = el("div", {}, table, drawer.element, why.element, trouble.element, printed.element, spoken);
  root.append(kernel.report, playing);

  /** @param {string} square */
  function pick(square) {
    if (drawer.setUp()) return drawer.setUp()?.pick(square);
    if (pending) return;
    const { legal, revision } = model.get("state");
    if (legal[square]) pending = { move: square, revision };
    copied.notice = "";
    kernel.send("click", { square, revision });
    draw();
  }

  async function copyMoves() {
    const { transcript, revision } = model.get("state");
    try {
      await navigator.clipboard.writeText(transcript);
      copied = { revision, notice: "Copied the moves." };
    } catch {
      // Browsers keep the clipboard from pages that are not served over HTTPS or from localhost.
      copied = { revision, notice: `Select and copy: ${transcript}` };
    }
    draw();
  }

  function draw() {
    const state = model.get("state");
    const showMoves = model.get("show_moves");
    const alive = kernel.isAlive();
    if (!alive || pending?.revision !== state.revision) pending = null;
    why.update(state.why);
    drawer.update(state);
    drawReview(state.review);
    const marks = why.marks();
    const hinted = state.hint ? { [state.hint]: { ...marks[state.hint], kind: "hint", label: "hint" } } : {};
    const legal = alive ? state.legal : {};
    const view = { ...state, legal, showMoves, marks: { ...marks, ...hinted } };
    board.update(drawer.setUp()?.view() ?? (pending ? foreseen(state, pending.move) : view));
    root.classList.toggle("rv-setting-up", drawer.setUp() != null);
    scoreboard.update(state);
    moveList.update(state);
    controls.update(state, showMoves);

    const notice = (copied.revision === state.revision && copied.notice) || state.notice;
    const score = `Black ${state.score.black}, White ${state.score.white}.`;
    setText(status, drawer.setUp() ? "Setting up a position" : state.status);
    setText(story, drawer.setUp() ? "The controls are below the board." : notice || state.story);
    setText(spoken, notice || `${state.story} ${score} ${state.status}.`);
    story.classList.toggle("rv-stressed", notice !== "" || state.passed);
    trouble.update(state.trouble?.title ?? "", state.trouble?.detail ?? "");
    printed.update(state.printed && "Printed by your player:", state.printed);
    root.dataset.activity = alive ? state.activity : "lost";
    root.dataset.revision = String(state.revision);
    root.classList.toggle("rv-why-open", state.why != null);
    const isAnalysing = Boolean(state.why?.now.busy || state.why?.last?.busy || state.review?.busy);
    kernel.waitForAnswer(isAnalysing || state.activity === "thinking" || state.activity === "hinting");
  }

  /** @param {PlayState["review"]} state */
  function drawReview(state) {
    setShown(playing, !state);
    if (state) review.update(state);
    setShown(reviewing, Boolean(state));
    if (state && !reviewing.parentNode) root.append(reviewing);
  }

  root.addEventListener("keydown", (event) => {
    if (event.target instanceof HTMLTextAreaElement || model.get("state").review) return;
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    event.preventDefault();
    kernel.send(key === "y" || event.shiftKey ? "redo" : "undo");
  });
  model.on("change:show_moves", draw);
  host.append(root);
  draw();
  kernel.send("prepare"); // the engine compiles while the student looks at the board
  return () => {
    review.close();
    kernel.close();
  };
}

export default { render };
