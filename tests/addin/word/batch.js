// Office.js's rules: calls are queued, nothing happens before `sync`, and nothing can be read before it is loaded.

import { officeError } from "./editor.js";

/** @import { Editor } from "./editor.js" */

/** What the tests can watch, and a hook that runs before each `sync`. */
export const traffic = {
  syncs: 0,
  calls: 0,
  exports: 0,
  mostRanges: 0,
  tracked: new Set(),
  beforeSync: async () => {},
};

/** @type {Record<string, string>} The properties that are newer than WordApi 1.1. */
const SINCE = { changeTrackingMode: "1.4", isEmpty: "1.3" };

export class Batch {
  /** @type {(() => void)[]} */
  #queue = [];
  ended = false;
  /** How many `Word.run`s have used it. An object from an earlier one is good only if it is tracked. */
  runs = 0;
  /** Word holds every range until the run ends. */
  ranges = 0;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  /**
   * @template T
   * @param {string} version The first WordApi with this call.
   * @param {() => T} call
   * @returns {{value: T}}
   */
  later(version, call) {
    if (this.ended) throw officeError("InvalidRequestContext");
    /** @type {T[]} */
    const result = [];
    this.#queue.push(() => {
      if (version > (this.editor.setup.apiVersion ?? "1.9")) throw officeError("ApiNotFound");
      result.push(call());
    });
    return {
      get value() {
        if (!result.length) throw officeError("ValueNotLoaded");
        return result[0];
      },
    };
  }

  /** Not a transaction: the calls before a failing one stay made. */
  async sync() {
    const calls = this.#queue.splice(0);
    traffic.syncs++;
    traffic.calls += calls.length;
    await traffic.beforeSync();
    traffic.mostRanges = Math.max(traffic.mostRanges, this.ranges);
    for (const call of calls) call();
  }
}

/** @template Target */
export class ClientObject {
  /** @type {Map<string, any>} */
  #loaded = new Map();
  #target;
  #run;

  /** @param {Batch} batch @param {{value: Target}} target Known only once the call that made this has run. */
  constructor(batch, target) {
    this.batch = batch;
    this.editor = batch.editor;
    this.#target = target;
    this.#run = batch.runs;
  }

  get target() {
    if (this.#run !== this.batch.runs && !traffic.tracked.has(this)) throw officeError("InvalidObjectPath");
    return this.#target;
  }

  track() {
    this.batch.later("1.1", () => traffic.tracked.add(this));
    return this;
  }

  untrack() {
    this.batch.later("1.1", () => traffic.tracked.delete(this));
    return this;
  }

  /** @param {string | string[]} names */
  load(names) {
    const version = SINCE[String(names)] ?? "1.1";
    this.batch.later(version, () => this.loadNow([names].flat()));
    return this;
  }

  /** @param {string[]} names */
  loadNow(names) {
    for (const name of names) this.#loaded.set(name, this.read(name));
    return this;
  }

  /** @param {string} name @returns {unknown} */
  read(name) {
    throw officeError(`InvalidArgument: ${name}`);
  }

  /** @param {string} name */
  loaded(name) {
    if (!this.#loaded.has(name)) throw officeError("PropertyNotLoaded");
    return this.#loaded.get(name);
  }
}
