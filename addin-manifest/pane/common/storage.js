/** A value in the browser's storage. Where that is blocked or full, as in some private windows, nothing is kept. */
export class Stored {
  #area;
  #key;

  /** @param {"localStorage" | "sessionStorage"} area @param {string} key */
  constructor(area, key) {
    this.#area = area;
    this.#key = key;
  }

  /** Empty if there is none. */
  get text() {
    try {
      return window[this.#area].getItem(this.#key) ?? "";
    } catch {
      return "";
    }
  }

  set text(text) {
    try {
      window[this.#area].removeItem(this.#key);
      if (text) window[this.#area].setItem(this.#key, text);
    } catch {
      // The value then lasts only as long as whoever holds it.
    }
  }
}
