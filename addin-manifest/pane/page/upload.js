// One file on the page: its progress, its failure or its result.

import { button, element, heading, present } from "../common/dom.js";
import { failedWith, failureMessage, GONE } from "../common/failure.js";
import { words } from "../common/language.js";
import { Progress } from "../common/progress.js";
import { Trouble } from "../common/trouble.js";
import { filePicker, isPdf } from "./intake.js";
import { resultView } from "./result.js";

/** @import { Review } from "../common/review.js" */
/** @import { Workspace } from "../common/workspace.js" */

export class Upload {
  view = element("div", { class: "upload" });
  #workspace;
  #review;
  #progress = new Progress(words.checking, () => this.#cancel());
  /** @type {unknown} The result, error or progress that is on show. */
  #shown = null;
  #picker;
  /** @type {JobOptions} For the file that the picker is open for. */
  #changes = {};

  /** @param {Workspace} workspace @param {Review} review */
  constructor(workspace, review) {
    this.#workspace = workspace;
    this.#review = review;
    this.#picker = filePicker(workspace, false, ([file]) => review.checkAgain(file, this.#changes));
  }

  update() {
    const { stage, result, error } = this.#review;
    if (stage === "ready" && result) {
      this.#show(result, () => resultView(this.view, this.#review, result, this.#trouble(), this.#checkAgain));
    } else if (stage === "failed") {
      this.#show(error, () => [this.#failure(error)]);
    } else {
      this.#progress.follow(this.#review);
      this.#show(this.#progress, () => [this.#progress.view]);
    }
  }

  /** @param {unknown} subject @param {() => Node[]} render */
  #show(subject, render) {
    if (subject !== this.#shown) present(this.view, ...render(), this.#picker);
    this.#shown = subject;
  }

  /** Pasted text goes back to where it was pasted. */
  #cancel() {
    const workspace = this.#workspace;
    const { pasted } = this.#review.record;
    workspace.remove(this.#review);
    if (pasted === undefined) return;
    workspace.draft = [pasted, workspace.draft].filter(Boolean).join("\n\n");
    workspace.select(null);
  }

  /**
   * After a reload, the browser has to be given the file again.
   * @param {JobOptions} changes
   */
  #checkAgain = (changes = {}) => {
    const review = this.#review;
    if (review.file) return void review.checkAgain(review.file, changes);
    this.#changes = changes;
    this.#picker.click();
  };

  #trouble() {
    return new Trouble({ pairAgain: this.#workspace.pairing.renew, checkAgain: () => this.#checkAgain() });
  }

  /** @param {unknown} error */
  #failure(error) {
    const { file, record } = this.#review;
    return element("div", { class: "welcome" }, heading(record.name), ...this.#remedy(error, Boolean(file)));
  }

  /** @param {unknown} error @param {boolean} hasFile */
  #remedy(error, hasFile) {
    const { name, options } = this.#review.record;
    if (!hasFile && !failedWith(error, "unauthorized")) {
      const own = Object.fromEntries(GONE.map((code) => [code, words.errors.not_sent]));
      return [failureMessage(error, own), button(words.chooseAgain, () => this.#checkAgain())];
    }
    if (failedWith(error, "encrypted") && isPdf(name))
      return [failureMessage(error, { encrypted: words.needsPassword }), this.#ask("password", words.password)];
    if (failedWith(error, "bad_option") && options.pages)
      return [
        failureMessage(error, { bad_option: words.wrongPages }),
        this.#ask("pages", words.pagesLabel, options.pages),
      ];
    const trouble = this.#trouble();
    // Pairing again takes up every review that it had stopped.
    trouble.show(error, failedWith(error, "unauthorized") ? null : () => this.#checkAgain());
    return [trouble.view];
  }

  /**
   * A form that checks the file again with one option.
   * @param {"password" | "pages"} option
   * @param {string} label
   */
  #ask(option, label, value = "") {
    const type = option === "password" && "password";
    const field = element("input", { id: "asked", type, value, autocomplete: "off" });
    const submit = element("button", { class: "button primary" }, words.tryAgain);
    const form = element("form", { class: "asking" }, element("label", { for: "asked" }, label), field, submit);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#checkAgain({ [option]: field.value });
    });
    return form;
  }
}
