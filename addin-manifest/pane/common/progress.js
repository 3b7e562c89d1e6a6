import { button, element, fill, heading, message } from "./dom.js";
import { adviceFor } from "./failure.js";
import { words } from "./language.js";

/** @import { Review } from "./review.js" */

/** A progress bar with Cancel. */
export class Progress {
  #bar = element("progress");
  #status = element("p", { class: "hint" });
  #warning = element("div");

  /** @param {string} title @param {() => unknown} onCancel @param {Node[]} notes */
  constructor(title, onCancel, ...notes) {
    this.#bar.setAttribute("aria-label", title);
    const cancel = button(words.cancel, () => {
      cancel.disabled = true;
      onCancel();
    });
    const parts = [heading(title), this.#bar, this.#status, this.#warning, ...notes, cancel];
    this.view = element("div", { class: "welcome working" }, ...parts);
  }

  /** @param {number | null} share `null` if unknown. @param {string} status */
  set(share, status) {
    if (share === null) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
    this.#status.textContent = status;
  }

  /** @param {Review} review One that is still being checked. */
  follow({ stage, share, error }) {
    if (stage === "running") this.set(share, percentage(share));
    else this.set(null, stage === "sending" ? words.sending : words.queued);
    const warning = (stage === "stalled" && words.stalled) || (stage === "waiting" && words.retrying(adviceFor(error)));
    if (this.#warning.textContent !== (warning || "")) fill(this.#warning, warning && message("warning", warning));
  }
}

/** @param {number} share */
export function percentage(share) {
  return `${Math.round(share * 100)}%`;
}
