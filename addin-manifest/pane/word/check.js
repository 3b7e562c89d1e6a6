// Sends the open document to the server, and narrows what was found to the selection.

import { exported } from "./export.js";
import { readSelection, spanOf, within } from "./selection.js";
import { withDocument } from "./word.js";

/** @import { Prepare, Workspace } from "../common/workspace.js" */
/** @import { Selected } from "./selection.js" */

export class Checker {
  /** @type {Word.Range | undefined} What was first selected. Showing a suggestion moves the selection itself. */
  #range;
  /** @type {Selected | null} */
  #selected = null;

  /**
   * @param {Workspace} workspace
   * @param {boolean} selectionOnly
   * @param {AbortSignal} signal
   * @param {(share: number) => void} onProgress
   * @param {Ticks} [ticks]
   */
  async check(workspace, selectionOnly, signal, onProgress, ticks) {
    this.#selected = selectionOnly ? await this.#readSelection() : null;
    const { file, bodyOnly } = await exported(signal, onProgress);
    signal.throwIfAborted();
    return workspace.add(file, { ticks, word: { bodyOnly, selectionOnly } });
  }

  /** @type {Prepare} */
  prepare = async (findings, { server, record: { word } }, signal) => {
    if (!word) return findings;
    word.revised ??= await server.hasRevisions(findings.job, signal);
    if (word.selectionOnly && this.#selected) word.span ??= spanOf(findings.paragraphs, this.#selected);
    if (word.selectionOnly) word.span ??= spanOf(findings.paragraphs, await this.#readSelection()); // After a reload.
    return word.span ? within(findings, word.span) : findings;
  };

  /** Word must adjust each range that is kept at every keystroke. */
  forgetSelection() {
    const kept = this.#range;
    this.#range = undefined;
    if (kept) withDocument((word) => word.release(kept), kept).catch(() => {});
  }

  #readSelection() {
    return withDocument(async (word) => {
      const range = this.#range ?? word.selection();
      const selected = await readSelection(word, range);
      this.#range = await word.keep(range);
      return selected;
    }, this.#range);
  }
}
