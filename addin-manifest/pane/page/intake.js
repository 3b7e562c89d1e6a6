// The ways in: choosing or dropping files, and pasting text.

import { account } from "../common/account.js";
import { button, element, fill, heading } from "../common/dom.js";
import { words } from "../common/language.js";
import { MINUTES_TO_RETURN } from "../common/workspace.js";

/** @import { Workspace } from "../common/workspace.js" */

export class Intake {
  #workspace;
  #text = element("textarea", {
    id: "pasted",
    rows: 5,
    required: true,
    spellcheck: "false",
    placeholder: words.example.join("\n"),
  });
  #pages = element("input", { id: "pages", placeholder: "1-3, 7, 10-", autocomplete: "off" });
  #reflow = element("input", { type: "checkbox" });
  #kinds = element("span", { class: "hint" });
  #privacy = element("p", { class: "hint" });

  /** @param {Workspace} workspace */
  constructor(workspace) {
    this.#workspace = workspace;
    const choose = button(words.chooseFiles, () => picker.click(), "primary");
    const picker = filePicker(workspace, true, (files) => this.add(files));
    this.view = element(
      "div",
      { class: "intake" },
      heading(words.title),
      element("p", {}, words.pageIntro),
      element("div", { class: "zone" }, element("strong", {}, words.dropTitle), this.#kinds, choose, picker),
      this.#options(),
      this.#pasteForm(),
      this.#privacy,
      account(workspace),
    );
  }

  update() {
    const { draft, server } = this.#workspace;
    if (this.#text.value !== draft) this.#text.value = draft;
    if (!server.limits) return;
    const { ocr, retention_seconds } = server.limits;
    fill(this.#kinds, ".docx · .pdf · .md · .txt", ocr && ` · ${words.scansToo}`);
    fill(this.#privacy, words.pagePrivacy(location.host, MINUTES_TO_RETURN, Math.ceil(retention_seconds / 3600)));
  }

  /** @param {File[]} files */
  add(files) {
    const reviews = files.map((file) => this.#workspace.add(file, { options: this.#optionsFor(file) }));
    if (reviews.length) this.#workspace.select(reviews[0]);
  }

  /** @param {File} file @returns {JobOptions} */
  #optionsFor({ name }) {
    if (isPdf(name)) return { pages: this.#pages.value.normalize("NFKC").replaceAll("、", ",").replace(/\s/g, "") };
    return { reflow: this.#reflow.checked && /\.do[ct][xm]$/i.test(name) };
  }

  #options() {
    return element(
      "details",
      { class: "options" },
      element("summary", {}, words.options),
      element("label", { for: "pages" }, words.pagesLabel),
      this.#pages,
      element("label", { class: "option" }, this.#reflow, words.reflowLabel),
    );
  }

  #pasteForm() {
    const workspace = this.#workspace;
    const label = element("label", { for: "pasted" }, words.pasteLabel);
    const form = element("form", {}, label, this.#text, element("button", { class: "button" }, words.fixText));
    this.#text.addEventListener("input", () => {
      workspace.draft = this.#text.value;
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const record = { name: this.#nameForPaste(), pasted: workspace.draft, options: { encoding: "utf-8" } };
      workspace.draft = "";
      workspace.select(workspace.add(null, record));
    });
    return form;
  }

  /** With no suffix, so that the server tells Markdown from plain text. */
  #nameForPaste() {
    const taken = new Set(this.#workspace.reviews.map(({ record }) => record.name));
    let name = words.pastedName;
    for (let number = 2; taken.has(name); number++) name = `${words.pastedName} ${number}`;
    return name;
  }
}

/** @param {string} name */
export function isPdf(name) {
  return /\.pdf$/i.test(name);
}

/**
 * A hidden input, whose `click` opens the browser's dialog.
 * @param {Workspace} workspace
 * @param {boolean} multiple
 * @param {(files: File[]) => unknown} onChosen
 */
export function filePicker({ server }, multiple, onChosen) {
  const accept = server.limits?.suffixes.join(",") ?? false;
  const picker = element("input", { type: "file", multiple, accept, hidden: true });
  picker.addEventListener("change", () => {
    if (picker.files?.length) onChosen([...picker.files]);
    picker.value = "";
  });
  return picker;
}

/**
 * Files may be dropped anywhere on the page.
 * @param {(files: File[]) => void} add
 */
export function acceptDrops(add) {
  const holdsFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  const highlight = (/** @type {boolean} */ on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    highlight(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || highlight(false));
  addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    highlight(false);
    add([...(event.dataTransfer?.files ?? [])]);
  });
}
