import { Blocks } from "./blocks.js";
import { element } from "./dom.js";
import { words } from "./language.js";
import { rowElement } from "./row.js";

/** @import { Choices } from "./choices.js" */
/** @import { Row } from "./row.js" */

const BLOCK = 8;
const ROW_HEIGHT = 88;
/** @type {Record<string, number>} */
export const MOVES = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10, End: Infinity, Home: -Infinity };

/** Rows of any number. It is one stop for Tab; the arrows move, Space ticks and Enter shows the place. */
export class List {
  view = element("div", { class: "list", role: "list" });
  /** @type {Row[]} */
  #rows = [];
  /** @type {Blocks | null} */
  #blocks = null;
  #current = 0;
  #choices;
  #onShow;

  /**
   * @param {(about: Suggestion | Notice) => void} onShow
   * @param {Choices} [choices] Without them, nothing can be ticked.
   */
  constructor(onShow, choices) {
    this.#onShow = onShow;
    this.#choices = choices;
    this.view.setAttribute("aria-label", choices ? words.listLabel : words.notApplied);
    this.view.addEventListener("click", (event) => this.#clicked(event));
    this.view.addEventListener("keydown", (event) => this.#pressed(event));
    choices?.addEventListener("change", () => {
      for (const row of this.view.querySelectorAll(".row")) this.#tick(row);
    });
  }

  /** @param {Row[]} rows @param {ScrollPosition} position */
  show(rows, position = {}) {
    this.#blocks?.close();
    this.#rows = rows;
    this.#current = 0;
    const blocks = Array.from({ length: Math.ceil(rows.length / BLOCK) }, (_, at) =>
      rows.slice(at * BLOCK, (at + 1) * BLOCK),
    );
    const heights = blocks.map((block) => block.length * ROW_HEIGHT);
    const render = (/** @type {number} */ at) => blocks[at].map((row, n) => this.#rowElement(row, at * BLOCK + n));
    this.#blocks = new Blocks(this.view, heights, render, position);
    this.view.scrollTop = 0;
    if (rows.length) this.#makeCurrent(Math.min((position.block ?? 0) * BLOCK, rows.length - 1));
  }

  /**
   * Scrolls to a suggestion, if it is listed.
   * @param {Suggestion} suggestion
   */
  reveal(suggestion) {
    const index = this.#rows.findIndex(({ about }) => about === suggestion);
    if (index >= 0) this.#blocks?.scrollTo(this.#moveTo(index), "nearest");
  }

  /** @param {Row} row @param {number} index */
  #rowElement(row, index) {
    const made = rowElement(row, Boolean(this.#choices) && "edits" in row.about);
    made.setAttribute("aria-posinset", String(index + 1));
    made.setAttribute("aria-setsize", String(this.#rows.length));
    this.#tick(made);
    return made;
  }

  /** @param {Element} row */
  #tick(row) {
    const box = row.querySelector("input");
    const { about } = this.#rows[indexOf(row)];
    if (box && this.#choices && "edits" in about) box.checked = this.#choices.has(about);
  }

  /** @param {number} index */
  #makeCurrent(index) {
    const former = this.view.querySelector(".current");
    former?.classList.remove("current");
    former?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    const row = /** @type {Blocks} */ (this.#blocks).filled(Math.floor(index / BLOCK)).children[index % BLOCK];
    row.classList.add("current");
    controlOf(row).tabIndex = 0;
    this.#current = index;
    return row;
  }

  /** @param {number} index */
  #moveTo(index) {
    this.view.classList.add("in-use");
    return this.#makeCurrent(Math.max(0, Math.min(index, this.#rows.length - 1)));
  }

  /** @param {MouseEvent} event */
  #clicked({ target }) {
    const row = target instanceof Element && target.closest(".row");
    if (!row) return;
    this.#moveTo(indexOf(row));
    const { about } = this.#rows[this.#current];
    if (target instanceof HTMLInputElement && "edits" in about) {
      this.#choices?.set(about, target.checked);
    } else if (target.closest(".body")) {
      controlOf(row).focus({ preventScroll: true });
      this.#onShow(about);
    }
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (event.key in MOVES) {
      const row = this.#moveTo(this.#current + MOVES[event.key]);
      controlOf(row).focus({ preventScroll: true });
      this.#blocks?.scrollTo(row, "nearest");
    } else if (event.key === "Enter") {
      this.#onShow(this.#rows[this.#current].about);
    } else {
      return;
    }
    event.preventDefault();
  }
}

/** @param {Element} row */
function indexOf(row) {
  return Number(row.getAttribute("aria-posinset")) - 1;
}

/** @param {Element} row */
function controlOf(row) {
  return /** @type {HTMLElement} */ (row.querySelector("input, button"));
}
