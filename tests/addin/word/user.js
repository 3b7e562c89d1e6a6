// What the person at the keyboard can do and see. The tests reach it as `standIn`.

import { make, runLike } from "./markup.js";
import { charactersOf, pointAfter, Story } from "./story.js";
import { toBase64 } from "./zip.js";

/** @import { traffic as Traffic } from "./batch.js" */
/** @import { Editor } from "./editor.js" */

export class User {
  /** @type {string[]} */
  openedDocuments = [];
  /** @type {string[]} */
  browserWindows = [];
  openFiles = 0;
  /** @type {(() => void) | null} Set while Word is held. */
  release = null;

  /** @param {Editor} editor @param {typeof Traffic} traffic */
  constructor(editor, traffic) {
    this.editor = editor;
    this.traffic = traffic;
  }

  async save() {
    return toBase64(await this.editor.docx.zipped());
  }

  get selectedText() {
    return this.editor.selection && this.editor.text(this.editor.selection);
  }

  /**
   * From the start of one text to the end of another.
   * @param {string} first
   * @param {string} last
   */
  select(first, last) {
    this.editor.selection = { from: this.#find(first).from, to: this.#find(last).to };
  }

  /** @param {string} before The text before the one to select. @param {string} text Empty for a bare cursor. */
  selectAfter(before, text) {
    const from = pointAfter(this.#find(before).to);
    this.editor.selection = { from, to: text ? this.#find(before + text).to : from };
  }

  /** @param {string} after @param {string} text @param {boolean} tracked */
  type(after, text, tracked = false) {
    this.editor.story.insert(this.#find(after).to, text, tracked);
  }

  /** @param {string} text */
  deleteTracked(text) {
    for (const each of charactersOf(this.#find(text))) this.editor.story.delete(each, true);
  }

  /** @param {string} text Of the paragraph. @param {string} name @param {number} value */
  format(text, name, value) {
    this.editor.layouts.write(this.#find(text).to.paragraph.element, name, value, false);
  }

  /** @param {string} before @param {string} text */
  addParagraph(before, text) {
    const { element } = this.#find(before).to.paragraph;
    element.before(make(element, "p", runLike(make(element, "r"), text)));
    this.editor.story = new Story(this.editor.docx.body);
  }

  /**
   * Makes Word busy until `release` is called, once it has taken this many writes.
   * @param {number} writes
   */
  holdAfter(writes) {
    this.traffic.beforeSync = async () => {
      if (this.editor.writes < writes) return;
      this.traffic.beforeSync = async () => {};
      await new Promise((resume) => Object.assign(this, { release: resume }));
    };
  }

  /** @param {string} text */
  #find(text) {
    const { paragraphs } = this.editor.story;
    const all = charactersOf({ from: paragraphs[0].head, to: paragraphs[paragraphs.length - 1].mark });
    const units = all.flatMap((each) => Array(each.text.length).fill(each));
    const at = all
      .map((each) => each.text)
      .join("")
      .indexOf(text);
    if (at < 0) throw new Error(`The document does not hold ${text}`);
    return { from: units[at].previous, to: units[at + text.length - 1] };
  }
}
