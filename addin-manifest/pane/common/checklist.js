import { element } from "./dom.js";
import { reasonFor, words } from "./language.js";
import { List } from "./list.js";
import { isAboutOnePlace, noticeText } from "./notices.js";

/** @import { Row } from "./row.js" */

/**
 * The suggestions with their ticks, the line between sure and doubtful, and the notices. The pane and the page share
 * it.
 */
export class Checklist {
  #choices;
  #state;
  #all = element("input", { type: "checkbox" });
  #count = element("span", { "aria-live": "polite" });
  #slider = element("input", { type: "range", min: 10, max: 100, "aria-label": words.lineLabel });
  #line = element("span", { class: "threshold" });
  #tools;
  /** @type {Suggestion[]} */
  #shown = [];

  /**
   * @param {Result} result
   * @param {ViewState} state Where the user is, which this keeps up to date.
   * @param {(about: Suggestion | Notice) => void} onShow
   * @param {(suggestion: Suggestion) => string} badge What to point out about a suggestion, if anything.
   */
  constructor({ findings: { notices }, choices }, state, onShow, badge = storyOf) {
    this.#choices = choices;
    this.#state = state;
    this.list = new List(onShow, choices);
    const line = element("label", { class: "slider", title: words.lineLabel }, this.#line, this.#slider);
    this.#tools = element("div", { class: "tools" }, element("label", { class: "all" }, this.#all, this.#count), line);
    const tabs = this.#tabs(rowsOf(choices.suggestions, notices, badge));
    this.view = element("section", { class: "review" }, tabs, this.#tools, this.list.view);
    this.#slider.value = String(choices.line);
    this.#slider.addEventListener("input", () => {
      choices.line = this.#slider.valueAsNumber;
    });
    this.#all.addEventListener("change", () => choices.setAll(this.#shown, this.#all.checked));
    choices.addEventListener("change", () => this.#update());
  }

  /** @param {[string, Row[]][]} groups */
  #tabs(groups) {
    const name = `tabs-${Math.random()}`; // The web page holds a review for each file.
    const listed = groups.filter(([, rows]) => rows.length);
    const open = listed[this.#state.tab ?? 0] ?? listed[0];
    const tabs = listed.map(([label, rows], at) => {
      const choice = element("input", { type: "radio", name, checked: listed[at] === open });
      choice.addEventListener("change", () => {
        Object.assign(this.#state, { tab: at, list: {} });
        this.#show(rows);
      });
      return element(
        "label",
        {},
        choice,
        element("span", {}, label, " ", element("small", {}, words.number(rows.length))),
      );
    });
    this.#show(open?.[1] ?? []);
    if (listed.length === 1 && listed[0] === groups[0]) return null;
    return element("div", { class: "tabs", role: "radiogroup", "aria-label": words.filterLabel }, ...tabs);
  }

  /** @param {Row[]} rows */
  #show(rows) {
    this.#shown = rows.flatMap(({ about }) => ("edits" in about ? [about] : []));
    this.#tools.hidden = !this.#shown.length;
    this.#state.list ??= {};
    this.list.show(rows, this.#state.list);
    this.#update();
  }

  #update() {
    const ticked = this.#shown.filter((suggestion) => this.#choices.has(suggestion)).length;
    this.#all.checked = ticked === this.#shown.length;
    this.#all.indeterminate = ticked > 0 && ticked < this.#shown.length;
    this.#count.textContent = words.ticked(ticked, this.#shown.length);
    this.#line.textContent = words.line(this.#choices.line);
  }
}

/** @param {Suggestion} suggestion @returns {string} Empty for the main text. */
export function storyOf({ place: { story } }) {
  return story === "body" ? "" : words.stories[story];
}

/**
 * @param {Suggestion[]} suggestions
 * @param {Notice[]} notices
 * @param {(suggestion: Suggestion) => string} badge
 * @returns {[string, Row[]][]}
 */
function rowsOf(suggestions, notices, badge) {
  const rows = suggestions.map((about) => ({ about, caption: reasonFor(about), badge: badge(about) }));
  const unmended = notices.filter(isAboutOnePlace).map((about) => ({ about, caption: noticeText(about) }));
  return [
    [words.all, rows],
    [words.doubtful, rows.filter(({ about }) => !about.sure)],
    [words.byHand, unmended],
  ];
}
