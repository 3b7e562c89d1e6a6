import { button, element, fill } from "./dom.js";
import { failedWith, failureMessage, GONE, PASSING } from "./failure.js";
import { words } from "./language.js";

/**
 * @typedef {object} Remedies
 * @property {() => Promise<boolean>} pairAgain Whether the user did.
 * @property {() => unknown} [checkAgain] Sends the document anew, keeping the ticks.
 */

/** Shows a failure, with a button for what its message advises, without leaving the screen. */
export class Trouble {
  view = element("div", { class: "trouble" });
  #remedies;

  /** @param {Remedies} remedies */
  constructor(remedies) {
    this.#remedies = remedies;
  }

  /**
   * Shows the action's failure, or the note that it returns.
   * @param {() => Promise<unknown>} action
   */
  attempt = async (action) => {
    fill(this.view);
    try {
      const said = await action();
      if (said instanceof Node) fill(this.view, said);
    } catch (error) {
      this.show(error, isCurable(error) ? () => this.attempt(action) : null);
    }
  };

  /**
   * Repeats a request each time the user has seen to its failure, until it works or `signal` aborts.
   * @template T
   * @param {() => Promise<T>} request
   * @param {AbortSignal} signal
   * @returns {Promise<T>}
   */
  insist = async (request, signal) => {
    try {
      return await request();
    } catch (error) {
      if (signal.aborted || !isCurable(error)) throw error;
      await new Promise((resume, reject) => {
        signal.addEventListener("abort", () => reject(signal.reason));
        this.show(error, () => resume(null));
      }).finally(() => fill(this.view));
      return this.insist(request, signal);
    }
  };

  /** @param {unknown} error @param {(() => unknown) | null} retry */
  show(error, retry) {
    fill(this.view, failureMessage(error), this.#remedy(error, retry));
  }

  /** @param {unknown} error @param {(() => unknown) | null} retry */
  #remedy(error, retry) {
    const { pairAgain, checkAgain } = this.#remedies;
    if (checkAgain && failedWith(error, ...GONE)) return button(words.checkAgain, checkAgain);
    if (failedWith(error, "unauthorized")) return button(words.pairAgain, async () => (await pairAgain()) && retry?.());
    return retry && button(words.tryAgain, retry);
  }
}

/** @param {unknown} error */
function isCurable(error) {
  return failedWith(error, "unauthorized", "storage_unavailable", ...PASSING);
}
