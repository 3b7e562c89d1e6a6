// The terms that a search found, with their definitions.

import { element, fill } from "../common/dom.js";
import { words } from "../common/language.js";
import { MOVES } from "../common/list.js";

/** Like the list of suggestions, it is one stop for Tab, and the arrows move in it. */
export class Terms {
  view = element("div", { class: "list terms", role: "list", "aria-label": words.termsLabel });

  constructor() {
    this.view.addEventListener("keydown", (event) => this.#pressed(event));
    this.view.addEventListener("focusin", ({ target }) => this.#makeCurrent(target));
  }

  /** @param {Match[]} matches @param {((term: string) => unknown) | null} choose Without it, they are only to read. */
  show(matches, choose) {
    fill(this.view, ...matches.map((match) => row(match, choose)));
    this.view.scrollTop = 0;
    this.#makeCurrent(this.view.querySelector("button"));
  }

  /** @param {EventTarget | null} current */
  #makeCurrent(current) {
    const all = [...this.view.querySelectorAll("button")];
    if (all.some((each) => each === current)) for (const each of all) each.tabIndex = each === current ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const all = [...this.view.querySelectorAll("button")];
    if (!(event.key in MOVES && all.length)) return;
    const at = all.findIndex((each) => each.tabIndex === 0) + MOVES[event.key];
    all[Math.max(0, Math.min(at, all.length - 1))].focus();
    event.preventDefault();
  }
}

/** @param {Match} match @param {((term: string) => unknown) | null} choose */
function row({ term, definition }, choose) {
  const parts = [element("span", { class: "term" }, term), element("span", { class: "details" }, definition)];
  const body = element(choose ? "button" : "div", { class: "body" }, ...parts);
  if (choose) body.addEventListener("click", () => choose(term));
  return element("div", { class: "row", role: "listitem" }, body);
}
