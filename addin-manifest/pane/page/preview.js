// The document's text as it will be, with a mark at each change that switches it off and on.

import { Blocks } from "../common/blocks.js";
import { element } from "../common/dom.js";
import { MARK, readable } from "../common/edits.js";
import { reasonFor, words } from "../common/language.js";
import { sign, signFor } from "../common/row.js";
import { byParagraph, pieces } from "./pieces.js";

/** @import { Change } from "./pieces.js" */
/** @typedef {(string | Change)[]} Run Text and edits that flow as one paragraph. */

const BLOCK_PIECES = 200;
// A paragraph of thousands of lines is shown in parts, or each click would lay all of it out again.
const LONGEST_RUN = 600;
const PIXELS_A_PIECE = 16;

export class Preview {
  view = element("div", { class: "preview", tabindex: 0, role: "region" });
  #choices;
  #blocks;
  /** @type {Map<number, number>} */
  #blockOfParagraph = new Map();
  /** @type {Map<Suggestion, number>} */
  #blockOfSuggestion = new Map();
  /** @type {WeakMap<Element, Suggestion>} */
  #owners = new WeakMap();

  /** @param {Result} result @param {ScrollPosition} position @param {(suggestion: Suggestion) => void} onPick */
  constructor({ findings: { paragraphs }, choices }, position, onPick) {
    this.#choices = choices;
    const blocks = this.#divide(paragraphs);
    const heights = blocks.map((runs) => runs.flat().length * PIXELS_A_PIECE);
    this.#blocks = new Blocks(this.view, heights, (at) => blocks[at].map((run) => this.#paragraph(run)), position);
    this.view.setAttribute("aria-label", words.textView);
    this.view.addEventListener("click", ({ target }) => {
      const suggestion = this.#owners.get(/** @type {Element} */ (target).closest(".change") ?? this.view);
      if (!suggestion) return;
      choices.set(suggestion, !choices.has(suggestion));
      onPick(suggestion);
    });
    choices.addEventListener("change", () => {
      for (const change of this.view.querySelectorAll(".change")) this.#dress(change);
    });
  }

  /** @param {Suggestion | Notice} about */
  show(about) {
    const index =
      "edits" in about ? this.#blockOfSuggestion.get(about) : this.#blockOfParagraph.get(about.place.paragraph);
    const block = this.#blocks.filled(index ?? 0);
    const change = [...block.querySelectorAll(".change")].find((each) => this.#owners.get(each) === about);
    const line = [...block.children].findLast((each) => each.textContent?.includes(readable(about.context.before)));
    const target = change ?? line ?? block;
    this.view.querySelector(".current")?.classList.remove("current");
    target.classList.add("current");
    this.#blocks.scrollTo(target, "center");
  }

  /** @param {SourceParagraph[]} paragraphs */
  #divide(paragraphs) {
    const edits = byParagraph(this.#choices.suggestions);
    /** @type {Run[][]} */
    const blocks = [[[]]];
    let size = 0;
    for (const [number, paragraph] of paragraphs.entries()) {
      this.#blockOfParagraph.set(number, blocks.length - 1);
      for (const piece of pieces(paragraph, edits.get(number))) {
        const runs = blocks[blocks.length - 1];
        const length = runs[runs.length - 1].push(piece);
        if (typeof piece !== "string" && !this.#blockOfSuggestion.has(piece.suggestion)) {
          this.#blockOfSuggestion.set(piece.suggestion, blocks.length - 1);
        }
        size++;
        if (typeof piece === "string" ? !piece.endsWith(MARK) : length < LONGEST_RUN) continue;
        if (size < BLOCK_PIECES) {
          runs.push([]);
        } else {
          blocks.push([[]]);
          size = 0;
        }
      }
    }
    return blocks.map((runs) => runs.filter((run) => run.length));
  }

  /** @param {Run} run */
  #paragraph(run) {
    const parts = run.map((piece) =>
      typeof piece === "string" ? withBreaks(piece.replace(/\n$/, "")) : this.#change(piece),
    );
    return element("p", { dir: "auto" }, ...parts);
  }

  /** @param {Change} change */
  #change({ edit, suggestion, leaves }) {
    const look = `change ${suggestion.kind} ${/[\n\v\f]/.test(edit.delete) ? "breaks" : ""}`;
    const change = element(
      "span",
      { class: look, title: reasonFor(suggestion) },
      leaves ? sign("↑") : signFor(edit),
      edit.insert && (edit.delete || edit.move_from) && element("ins", {}, edit.insert),
    );
    this.#owners.set(change, suggestion);
    this.#dress(change);
    return change;
  }

  /** @param {Element} change */
  #dress(change) {
    const suggestion = this.#owners.get(change);
    change.classList.toggle("off", !(suggestion && this.#choices.has(suggestion)));
  }
}

/** @param {string} text */
export function withBreaks(text) {
  return readable(text).replace(/[\v\f]/g, "\n");
}
