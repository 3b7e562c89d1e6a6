// The screen for finding a better word.

import { button, element, fill, heading, message } from "../common/dom.js";
import { failedWith, failureMessage } from "../common/failure.js";
import { words } from "../common/language.js";
import { Replacer } from "./replace.js";
import { Terms } from "./terms.js";

/** @import { Pairing } from "../common/pairing.js" */
/** @import { Spot } from "./spot.js" */

export class Finder {
  #field = element("input", { id: "query", required: true, autocomplete: "off", enterkeyhint: "search" });
  #status = element("p", { class: "hint status", role: "status" });
  #terms = new Terms();
  #said = element("div", { class: "said" });
  #replacer = new Replacer();
  #back;
  #pairing;

  /** @param {Pairing} pairing @param {() => unknown} onBack */
  constructor(pairing, onBack) {
    this.#pairing = pairing;
    const leave = () => {
      this.#replacer.forget();
      onBack();
    };
    this.#back = button(words.back, leave, "link");
    const header = element("header", {}, heading(words.findWord), this.#back);
    const footer = element("footer", {}, this.#said, button(words.searchSelection, this.searchSelection));
    this.view = element("div", { class: "screen" }, header, this.#form(), this.#terms.view, footer);
  }

  #form() {
    const submit = element("button", { class: "button primary" }, words.search);
    const label = element("label", { for: "query" }, words.queryLabel);
    const form = element("form", { class: "query" }, label, this.#field, submit, this.#status);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#attempt(async () => this.#search(await this.#replacer.look()));
    });
    return form;
  }

  searchSelection = () =>
    this.#attempt(async () => {
      const spot = await this.#replacer.look();
      this.#field.value = spot.text;
      if (!spot.text && document.hasFocus()) this.#field.focus();
      await this.#search(spot);
    });

  /** @param {Spot} spot */
  async #search(spot) {
    const query = this.#field.value.trim();
    this.#terms.show([], null); // They were for another selection, even if this search fails.
    this.#status.textContent = query ? words.searching : words.typeMeaning;
    if (!query) return;
    const found = await this.#pairing.server.searchLexicon(query).finally(() => fill(this.#status));
    const others = found.filter(({ term }) => term.toLowerCase() !== spot.text.toLowerCase());
    this.#terms.show(others, "target" in spot ? this.#choose : null);
    this.#status.textContent = others.length ? invitation(spot) : words.noTerms;
    if ("obstacle" in spot) fill(this.#said, message("info", words.obstacles[spot.obstacle]));
  }

  /** @param {string} term */
  #choose = (term) =>
    this.#attempt(async () => {
      this.#back.disabled = true; // Whatever becomes of the change must be seen.
      const { failure, trackingLeftOn } = await this.#replacer.replace(term);
      this.#back.disabled = false;
      const result = failure
        ? failureMessage(failure, words.finderErrors)
        : message("success", words.termTracked(term));
      fill(this.#said, result, trackingLeftOn && message("warning", words.trackingLeftOn));
      if (!failure) this.#status.textContent = await this.#replacer.follow().then(invitation, () => "");
    });

  /**
   * One action at a time, so that a second click cannot write while the first is being checked.
   * @param {() => Promise<void>} action
   */
  async #attempt(action) {
    if (this.#terms.view.hasAttribute("aria-busy")) return;
    this.#terms.view.setAttribute("aria-busy", "true");
    fill(this.#said);
    await action().catch((error) => this.#failed(error, action));
    this.#terms.view.removeAttribute("aria-busy");
  }

  /** @param {unknown} error @param {() => Promise<void>} action */
  #failed(error, action) {
    const pairAgain = async () => (await this.#pairing.renew()) && this.#attempt(action);
    const remedy = failedWith(error, "unauthorized") && button(words.pairAgain, pairAgain);
    fill(this.#said, failureMessage(error, words.finderErrors), remedy);
  }
}

/** @param {Spot} spot */
function invitation(spot) {
  if ("obstacle" in spot) return words.onlyToRead;
  return spot.text ? words.chooseToReplace(spot.text) : words.chooseToInsert;
}
