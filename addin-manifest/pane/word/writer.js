// Writes prepared steps, trusting Word with nothing that it has not first been seen to track.

import { Failure } from "../common/failure.js";
import { confirmTracking } from "./tracking.js";

/** @import { Outcome } from "./outcome.js" */
/** @import { Step, Work } from "./prepare.js" */
/** @import { OpenDocument } from "./word.js" */
/** @typedef {{step: Step, work: Work}} Task */

export const STEPS_AT_ONCE = 50;
// Each comparison sends the whole document, so the next waits until this many times as much has been written.
const GROWTH = 5;

/** Word did not insert a new paragraph mark as it was given. It has been taken out again. */
export class MarkRefused extends Error {
  /** @param {Step["kind"]} kind */
  constructor(kind) {
    super(`Word did not take a ${kind} mark.`);
    this.kind = kind;
  }
}

export class Writer {
  #outcome;
  #compare;
  /** @type {Set<Step["kind"]>} */
  #proven = new Set();
  /** @type {Map<Work, Step[]>} What has been written to each passage, unless that is known to have gone wrong. */
  #written = new Map();
  /** @type {number[]} The suggestions that the document should now hold. */
  #made = [];
  #verifyAt = STEPS_AT_ONCE;

  /**
   * @param {Outcome} outcome
   * @param {(made: number[], stretches: number[][]) => Promise<Verdict[]>} compare Has the server look at the document.
   */
  constructor(outcome, compare) {
    this.#outcome = outcome;
    this.#compare = compare;
  }

  /**
   * Throws at the first sign of trouble.
   * @param {OpenDocument} word
   * @param {Work[]} works
   * @param {AbortSignal} signal
   */
  async write(word, works, signal) {
    const tasks = works.flatMap((work) => work.steps.map((step) => ({ step, work })));
    let at = 0;
    while (at < tasks.length && !(signal.aborted && mayStopBefore(tasks[at]))) {
      const proven = this.#provenTasks(tasks.slice(at, at + STEPS_AT_ONCE));
      await confirmTracking(word);
      await (proven.length ? this.#send(proven) : this.#prove(tasks[at]));
      at += proven.length || 1;
    }
    if (this.#made.length < this.#verifyAt) return;
    await this.verify();
    this.#verifyAt = this.#made.length * GROWTH;
  }

  /** Checks that accepting all that was written gives what linemend would write, and rejecting it the original. */
  async verify() {
    if (!this.#outcome.unconfirmed) return;
    const works = [...this.#written.keys()];
    const verdicts = await this.#compare(this.#made, works.map(stretchOf));
    this.#outcome.unconfirmed = false;
    const unsound = works.filter((work, at) => !this.#isSound(work, verdicts[at]));
    for (const work of unsound) this.#distrust(work);
    if (unsound.length) throw new Failure("unexpected_text");
  }

  /** @param {Work} work @param {Verdict} verdict Its settings count only once all of the passage is written. */
  #isSound(work, { tracked, text, settings }) {
    return tracked && text && (settings || this.#written.get(work)?.length !== work.steps.length);
  }

  /** @param {Work} work Its written suggestions are marked for the user to look at, or its first if there are none. */
  #distrust(work) {
    const made = this.#written.get(work)?.flatMap(({ makes }) => makes) ?? [];
    this.#outcome.set(made.length ? made : work.suggestions.slice(0, 1), "check");
    this.#written.delete(work);
  }

  /**
   * The tasks up to the first of a kind that has not been seen tracked.
   * @param {Task[]} tasks
   */
  #provenTasks(tasks) {
    const unproven = tasks.findIndex(({ step }) => !this.#proven.has(step.kind));
    return unproven < 0 ? tasks : tasks.slice(0, unproven);
  }

  /**
   * Makes the first change of a kind by itself, and has it looked at before any other is made.
   * @param {Task} task
   */
  async #prove(task) {
    const { step } = task;
    await (step.follows === undefined ? this.#proveChange(task) : this.#proveNewMark(task, step.follows));
    this.#proven.add(step.kind);
  }

  /** @param {Task} task */
  async #proveChange({ step, work }) {
    await this.#send([{ step, work }]);
    this.#outcome.set(step.makes, "check");
    const [{ tracked, text }] = await this.#compare(this.#made, [stretchOf(work)]);
    if (tracked && text) return this.#outcome.set(step.makes, "done");
    if (!tracked && step.undo) {
      await step.undo();
      this.#written.delete(work);
      throw new Failure("layout_untracked");
    }
    this.#distrust(work);
    throw new Failure(tracked ? "unexpected_text" : "untracked");
  }

  /**
   * The new mark is the user's own tracked insertion, so deleting it leaves no trace.
   * @param {Task} task
   * @param {number} line
   */
  async #proveNewMark({ step, work }, line) {
    const look = async (/** @type {number[]} */ made) => {
      const stretches = [line, line + 1].map((last) => [line, last]);
      const [own, withNext] = await this.#compare(made, stretches);
      return { ...own, tracked: withNext.tracked };
    };
    const inserted = await step.write().catch(() => null);
    const undo = () => inserted && step.undo?.();
    const { tracked, settings, added } = await look([...this.#made, ...work.passage.suggestions]).catch(
      async (error) => {
        await undo();
        throw error;
      },
    );
    if (inserted && tracked && settings && added === 1) return this.#note([{ step, work }]);
    await undo();
    const after = await look(this.#made);
    if (after.tracked && after.text && !after.added) throw new MarkRefused(step.kind);
    this.#outcome.touched = true;
    this.#distrust(work);
    throw new Failure("unexpected_text");
  }

  /** @param {Task[]} tasks */
  async #send(tasks) {
    const results = await Promise.allSettled(tasks.map(({ step }) => step.write()));
    const refusal = results.find((result) => result.status === "rejected");
    if (!refusal) return this.#note(tasks);
    await this.#takeStock(tasks);
    throw new Failure("write_failed", "", refusal.reason.cause);
  }

  /** @param {Task[]} tasks */
  #note(tasks) {
    for (const { step, work } of tasks) {
      if (!this.#written.has(work)) this.#written.set(work, []);
      this.#written.get(work)?.push(step);
      this.#made.push(...step.makes.map(({ id }) => id));
    }
    Object.assign(this.#outcome, { touched: true, unconfirmed: true });
    this.#outcome.set(madeBy(tasks), "done");
  }

  /**
   * A failed round trip is not rolled back, so the document itself is asked how far it got.
   * @param {Task[]} tasks
   */
  async #takeStock(tasks) {
    const works = [...new Set(tasks.map(({ work }) => work))];
    const look = (/** @type {number[]} */ made) => this.#compare(made, works.map(stretchOf)).catch(() => []);
    const all = await look([...this.#made, ...madeBy(tasks).map(({ id }) => id)]);
    const none = await look(this.#made);
    for (const [at, work] of works.entries()) {
      if (none[at]?.tracked && none[at].text) continue;
      this.#note(tasks.filter((task) => task.work === work));
      if (!(all[at] && this.#isSound(work, all[at]))) this.#distrust(work);
    }
  }
}

/** @param {Work} work */
function stretchOf({ passage }) {
  return [passage.first, passage.last];
}

/** @param {Task[]} tasks */
function madeBy(tasks) {
  return tasks.flatMap(({ step }) => step.makes);
}

/**
 * Cancel leaves no paragraph half joined, unless it is a very long one.
 * @param {Task} task
 */
function mayStopBefore({ step, work }) {
  return step === work.steps[0] || (work.steps.length > STEPS_AT_ONCE && step.makes.length > 0);
}
