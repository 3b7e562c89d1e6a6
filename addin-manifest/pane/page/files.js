// The bar with a tab for each file, and the buttons for all of them.

import { button, element, fill, message } from "../common/dom.js";
import { adviceFor } from "../common/failure.js";
import { words } from "../common/language.js";
import { isAboutOnePlace, noticeText } from "../common/notices.js";
import { percentage } from "../common/progress.js";
import { Trouble } from "../common/trouble.js";
import { download, wanted } from "./saving.js";

/** @import { Review } from "../common/review.js" */
/** @import { Workspace } from "../common/workspace.js" */

export class FileBar {
  #workspace;
  #strip = element("nav", { "aria-label": words.files });
  #failed = button("", () => this.#openNextFailed(), "quiet");
  #all = button(words.downloadAll, () => this.#trouble.attempt(() => this.#saveAll()), "quiet");
  #trouble;
  /** @type {Map<Review, HTMLElement>} */
  #tabs = new Map();

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    this.#trouble = new Trouble({ pairAgain: workspace.pairing.renew });
    this.#failed.classList.add("failures");
    const more = button(`+ ${words.addFiles}`, () => workspace.select(null), "quiet");
    const buttons = element("div", { class: "actions" }, this.#failed, more, this.#all);
    this.view = element("div", { class: "files" }, this.#strip, buttons, this.#trouble.view);
  }

  update() {
    const { reviews } = this.#workspace;
    for (const [review, tab] of this.#tabs) {
      if (reviews.includes(review)) continue;
      tab.remove();
      this.#tabs.delete(review);
    }
    this.view.hidden = !reviews.length;
    for (const review of reviews) this.#dress(review, this.#tabs.get(review) ?? this.#addTab(review));
    const failed = reviews.filter(({ stage }) => stage === "failed").length;
    this.#failed.textContent = words.failedFiles(failed);
    this.#failed.hidden = !failed || reviews.length < 2;
    this.#all.hidden = reviews.length < 2;
  }

  /** @param {Review} review */
  #addTab(review) {
    const name = button("", () => this.#workspace.select(review), "quiet");
    const remove = button("×", () => this.#workspace.remove(review), "quiet");
    const tab = element("span", { class: "tab" }, name, element("small"), remove);
    this.#tabs.set(review, this.#strip.appendChild(tab));
    return tab;
  }

  /** @param {Review} review @param {HTMLElement} tab */
  #dress(review, tab) {
    const [textContent, className] = statusOf(review);
    const [name, status, remove] = tab.children;
    if (name.textContent !== review.record.name) fill(name, review.record.name);
    Object.assign(status, { textContent, className });
    remove.setAttribute("aria-label", words.remove(review.record.name));
    const isOpen = review === this.#workspace.open;
    if (isOpen && tab.getAttribute("aria-current") !== "true")
      tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    tab.setAttribute("aria-current", String(isOpen));
  }

  #openNextFailed() {
    const { reviews, open } = this.#workspace;
    const failed = reviews.filter(({ stage }) => stage === "failed");
    this.#workspace.select(failed[((open ? failed.indexOf(open) : -1) + 1) % failed.length]);
  }

  /** One ZIP, with a note in it and on the page of whatever it lacks. */
  async #saveAll() {
    const { reviews, server } = this.#workspace;
    const ready = () => reviews.filter(({ stage }) => stage === "ready");
    await Promise.all(ready().map((review) => review.refresh()));
    const jobs = ready().flatMap(({ record, result }) => (result ? { id: record.job, ...wanted(result) } : []));
    const lacking = reviews.flatMap((review) => shortfalls(review).map((text) => `${review.record.name}: ${text}`));
    const note = lacking.length ? { name: `${words.noteName}.txt`, text: lacking.join("\n") } : null;
    if (jobs.length) download(await server.archive(jobs, note), "linemend.zip");
    if (!note) return null;
    const list = element("ul", {}, ...lacking.map((line) => element("li", {}, line)));
    const close = button(words.close, () => fill(this.#trouble.view), "link");
    return message("warning", words.archived(jobs.length, reviews.length), list, close);
  }
}

/** @param {Review} review @returns {[string, string]} The text beside its name, and that text's class. */
function statusOf({ stage, share, result }) {
  if (stage === "failed") return ["!", "count failed"];
  if (stage === "ready") return [words.number(result?.findings.suggestions.length ?? 0), "count"];
  return [stage === "running" ? percentage(share) : "…", ""];
}

/** @param {Review} review */
function shortfalls({ stage, error, result }) {
  if (stage === "failed") return [words.notIncluded(adviceFor(error))];
  if (stage !== "ready") return [words.notIncluded(words.stillChecking)];
  return result?.findings.notices.filter((notice) => !isAboutOnePlace(notice)).map(noticeText) ?? [];
}
