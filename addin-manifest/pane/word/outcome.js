/** @typedef {"done" | keyof typeof import("../common/words/en.js").en.fates} Fate */

/** What became of each chosen suggestion. None is ever dropped: all start as "waiting". */
export class Outcome {
  /** @type {unknown} What stopped the work early, if anything did. */
  failure = null;
  cancelled = false;
  trackingLeftOn = false;
  /** Whether anything was written to the document. */
  touched = false;
  /** Whether some changes were written, but the server has not seen them. */
  unconfirmed = false;
  /** @type {Map<Suggestion, Fate>} */
  #fates;
  #waiting;
  #onProgress;

  /** @param {Suggestion[]} tried @param {(settled: number) => void} onProgress */
  constructor(tried, onProgress) {
    this.total = tried.length;
    this.#fates = new Map(tried.map((suggestion) => [suggestion, "waiting"]));
    this.#waiting = new Set(tried);
    this.#onProgress = onProgress;
  }

  /** @param {Suggestion[]} suggestions @param {Fate} fate */
  set(suggestions, fate) {
    for (const suggestion of suggestions) {
      this.#fates.set(suggestion, fate);
      if (fate === "waiting") this.#waiting.add(suggestion);
      else this.#waiting.delete(suggestion);
    }
    this.#onProgress(this.total - this.#waiting.size);
  }

  get waiting() {
    return [...this.#waiting];
  }

  get done() {
    return this.#fates.size - this.left.length;
  }

  /** Those that the user must look at come first. */
  get left() {
    const left = [...this.#fates].flatMap(([suggestion, fate]) => (fate === "done" ? [] : [{ suggestion, fate }]));
    return left.sort((one, other) => Number(other.fate === "check") - Number(one.fate === "check"));
  }
}
