// The three sentences that a review begins with, and the way on to a lesson and its puzzles.

import { el, setAttribute, setShown, setText } from "../shared/dom.js";

/** In the lessons' JupyterLab, `data-lesson` opens a tab. Elsewhere it is a link to beside the notebook. */
export function createLessonLink() {
  const element = el("a", { target: "_blank", rel: "noopener" });
  return {
    element,
    /** @param {import("./types.js").Lesson | null} lesson */
    update(lesson) {
      setText(element, lesson?.title ?? "");
      for (const name of ["href", "data-lesson"]) setAttribute(element, name, lesson?.file ?? "");
    },
  };
}

/** @param {import("../shared/types.js").Send} act */
export function createStory(act) {
  const [words, lesson, opening] = [el("span"), createLessonLink(), el("span", { class: "rv-opening" })];
  const puzzles = el("button", { type: "button", class: "rv-link" }, "its puzzles");
  puzzles.addEventListener("click", () => act("train"));
  const links = el("span", {}, " See the lesson ", lesson.element, " and ", puzzles, ".");
  return {
    element: el("p", { class: "rv-tale" }, words, links, " ", opening),
    /** @param {import("./types.js").Reviewed} found */
    update(found) {
      setText(words, found.story);
      setText(opening, found.opening);
      setShown(links, found.lesson != null);
      lesson.update(found.lesson);
    },
  };
}
