// Makes the chosen suggestions tracked changes in the open document.

import { withNeedsMet } from "../common/choices.js";
import { inPlace, positionsAmong } from "./align.js";
import { batches } from "./batches.js";
import { exported } from "./export.js";
import { Outcome } from "./outcome.js";
import { Site } from "./prepare.js";
import { whileTracking } from "./tracking.js";
import { withDocument } from "./word.js";
import { MarkRefused, STEPS_AT_ONCE, Writer } from "./writer.js";

/** @import { Server } from "../common/server.js" */

/**
 * @typedef {object} Watcher
 * @property {AbortSignal} signal
 * @property {(settled: number, total: number) => void} onProgress
 * @property {<T>(request: () => Promise<T>, signal: AbortSignal) => Promise<T>} insist Sees a failed request through.
 */

const AFTER_CANCEL_MS = 5000; // How long the server then has to confirm what was written.

/**
 * Word's API reaches only the main text on every platform, and cannot move text together with its formatting.
 * @param {Suggestion} suggestion
 */
export function isForCopyOnly({ place, edits }) {
  return place.story !== "body" || edits.some((edit) => edit.move_from);
}

/** @param {Suggestion[]} chosen */
export function applicable(chosen) {
  return withNeedsMet(chosen.filter((suggestion) => !isForCopyOnly(suggestion)));
}

/**
 * Never throws: the outcome says what was done and what stopped the rest.
 * @param {Server} server
 * @param {Findings} findings
 * @param {Suggestion[]} chosen
 * @param {Watcher} watcher
 */
export function apply(server, findings, chosen, watcher) {
  return new Application(server, findings, chosen, watcher).run();
}

class Application {
  #server;
  #findings;
  #watcher;
  #outcome;
  #writer;
  #byId;
  /** @type {MarkKind[]} The kinds of new paragraph mark that this Word has not been seen to get wrong. */
  #marks = ["plain", "list"];
  #serverHangs = false;

  /** @param {Server} server @param {Findings} findings @param {Suggestion[]} chosen @param {Watcher} watcher */
  constructor(server, findings, chosen, watcher) {
    this.#server = server;
    this.#findings = findings;
    this.#watcher = watcher;
    this.#byId = new Map(applicable(chosen).map((suggestion) => [suggestion.id, suggestion]));
    this.#outcome = new Outcome([...this.#byId.values()], (settled) => watcher.onProgress(settled, this.#byId.size));
    this.#outcome.set(
      chosen.filter(({ id }) => !this.#byId.has(id)),
      "copy_only",
    );
    this.#writer = new Writer(this.#outcome, async (only, stretches) => {
      return (await this.#ask("comparison", { only, stretches })).verdicts;
    });
  }

  async run() {
    const { signal } = this.#watcher;
    const stop = (/** @type {unknown} */ error) => {
      if (error !== signal.reason) this.#outcome.failure ??= error;
    };
    await this.#mendAll().catch(stop);
    await this.#writer.verify().catch(stop);
    this.#outcome.cancelled = signal.aborted;
    return this.#outcome;
  }

  /** @returns {Promise<void>} */
  async #mendAll() {
    try {
      await this.#mendWaiting();
    } catch (error) {
      if (!(error instanceof MarkRefused)) throw error;
      this.#marks = error.kind === "list" ? this.#marks.filter((kind) => kind !== "list") : [];
      await this.#mendAll();
    }
  }

  async #mendWaiting() {
    // Read before the plan is made, so that whatever is typed from now on shows as a difference.
    const texts = await withDocument(async (word) => (await word.paragraphs()).map(({ text }) => text));
    const plan = await this.#ask("plan", { only: this.#outcome.waiting.map(({ id }) => id), marks: this.#marks });
    const positions = positionsAmong(this.#findings.paragraphs, texts);
    const lost = plan.passages.filter((passage) => !inPlace(positions, passage));
    this.#outcome.set(this.#named(plan.changed), "changed");
    this.#outcome.set(this.#named(plan.unsettable), "unsettable");
    this.#outcome.set(this.#named(lost.flatMap(({ suggestions }) => suggestions)), "not_found");
    // From the end backwards, so that no change moves the text of one that is still to come.
    const passages = plan.passages.filter((passage) => inPlace(positions, passage)).reverse();
    if (!passages.length) return;
    const site = new Site(this.#findings.paragraphs, positions, texts, plan, this.#named);
    await withDocument((word) => whileTracking(word, this.#outcome, () => this.#mend(site, passages)));
  }

  /** @param {Site} site @param {Passage[]} passages */
  async #mend(site, passages) {
    const { signal } = this.#watcher;
    for (const batch of batches(passages, STEPS_AT_ONCE, ({ suggestions }) => suggestions.length)) {
      if (signal.aborted) return;
      // Word holds on to every range until the call that made it ends, so each batch has a call of its own.
      await withDocument(async (word) => {
        await this.#writer.write(word, await site.prepare(word, batch, this.#outcome, signal), signal);
      });
    }
  }

  /** @param {number[]} ids */
  #named = (ids) => ids.flatMap((id) => this.#byId.get(id) ?? []);

  /**
   * Asks the server about the document as it is now.
   * @template {keyof WordQuestions} Topic
   * @param {Topic} topic
   * @param {WordQuestions[Topic]["question"]} question
   */
  async #ask(topic, question) {
    const { signal: cancel, insist } = this.#watcher;
    if (this.#serverHangs) throw cancel.reason;
    const signal = cancel.aborted ? AbortSignal.timeout(AFTER_CANCEL_MS) : cancel;
    const request = async () => {
      const { file } = await exported(signal);
      return this.#server.examine(this.#findings.job, topic, file, question, signal);
    };
    try {
      return await insist(request, cancel);
    } catch (error) {
      this.#serverHangs = cancel.aborted;
      throw cancel.aborted ? cancel.reason : error;
    }
  }
}
