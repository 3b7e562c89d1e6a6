// Writes prepared steps, trusting Word with nothing that it has not first been seen to track.

import { Failure } from "../common/failure.js";
import { countRevisions } from "./revisions.js";
import { confirmTracking } from "./tracking.js";

/** @import { Outcome } from "./outcome.js" */
/** @import { Step } from "./prepare.js" */
/** @import { Kind } from "./revisions.js" */
/** @import { OpenDocument } from "./word.js" */
/** @import { Work } from "./work.js" */

export const STEPS_AT_ONCE = 50;

export class Writer {
  #word;
  #outcome;
  /** @type {Set<Kind>} */
  #proven = new Set();

  /** @param {OpenDocument} word @param {Outcome} outcome */
  constructor(word, outcome) {
    this.#word = word;
    this.#outcome = outcome;
  }

  /**
   * Throws at the first sign of trouble.
   * @param {Work[]} works
   * @param {AbortSignal} signal
   */
  async write(works, signal) {
    const steps = works.flatMap((work) => work.steps);
    let at = 0;
    while (at < steps.length && !(signal.aborted && mayStopBefore(steps[at]))) {
      const proven = this.#provenSteps(steps.slice(at, at + STEPS_AT_ONCE));
      await (proven.length ? this.#send(proven) : this.#prove(steps[at]));
      at += proven.length || 1;
    }
    await this.#verify(works.filter(({ written }) => written.length));
  }

  /**
   * The steps up to the first of a kind that has not been seen tracked.
   * @param {Step[]} steps
   */
  #provenSteps(steps) {
    const unproven = steps.findIndex(({ kind }) => !this.#proven.has(kind));
    return unproven < 0 ? steps : steps.slice(0, unproven);
  }

  /**
   * Makes the first change of a kind by itself, and looks for its revision in the XML.
   * @param {Step} step
   */
  async #prove(step) {
    const stretch = step.stretch();
    const count = () => countRevisions(this.#word, stretch, step.kind);
    // Word may have copied the first line's settings by itself when it deleted the mark, so any such revision will do.
    const before = step.kind === "layout" ? 0 : await count();
    await this.#send([step]);
    this.#outcome.set(step.makes, "check");
    if ((await count()) <= before) {
      await step.undo?.();
      throw new Failure(step.undo ? "layout_untracked" : "untracked");
    }
    await this.#verify([step.work]);
    this.#outcome.set(step.makes, "done");
    this.#proven.add(step.kind);
  }

  /** @param {Step[]} steps */
  async #send(steps) {
    await confirmTracking(this.#word);
    try {
      await Promise.all(steps.map((step) => step.write()));
    } catch (error) {
      await this.#takeStock(steps);
      throw new Failure("write_failed", "", /** @type {Error} */ (error).cause);
    }
    for (const { work, makes } of steps) work.written.push(...makes);
    this.#outcome.set(
      steps.flatMap(({ makes }) => makes),
      "done",
    );
  }

  /**
   * A failed round trip is not rolled back, so the document itself is asked how far it got.
   * @param {Step[]} steps
   */
  async #takeStock(steps) {
    const works = [...new Set(steps.map(({ work }) => work))];
    const examined = works.map(async (work) => {
      const tried = steps.flatMap((step) => (step.work === work ? step.makes : []));
      // If Word does not tell deleted marks, a join that adds no space reads the same either way.
      const [all, none] = await Promise.all([work.holds([...work.written, ...tried]), work.holds(work.written)]).catch(
        () => [],
      );
      this.#outcome.set(tried, all === none ? "check" : all ? "done" : "waiting");
    });
    await Promise.all(examined);
  }

  /** @param {Work[]} works */
  async #verify(works) {
    const sound = await Promise.all(works.map((work) => work.holds(work.written)));
    const unsound = works.filter((_, at) => !sound[at]);
    for (const { written } of unsound) this.#outcome.set(written, "check");
    if (unsound.length) throw new Failure("unexpected_text");
  }
}

/**
 * Cancel leaves no paragraph half joined, unless it is a very long one.
 * @param {Step} step
 */
function mayStopBefore(step) {
  return step === step.work.steps[0] || step.work.steps.length > STEPS_AT_ONCE;
}
