// The Word pane: pair, check, review, apply.

import { present, useTheme } from "../common/dom.js";
import { failedWith } from "../common/failure.js";
import { useLanguage, words } from "../common/language.js";
import { Pairing } from "../common/pairing.js";
import { Progress } from "../common/progress.js";
import { apply } from "./apply.js";
import { check } from "./check.js";
import { Finder } from "./finder.js";
import { resultScreen, reviewScreen, startScreen } from "./screens.js";
import { host } from "./word.js";

/** @import { Server } from "../common/server.js" */
/** @import { Check } from "./check.js" */

class Pane {
  #view;
  #pairing;
  #server;
  /** @type {Progress | null} The latest check. Cancelling it erases its job from the server. */
  #checking = null;

  /** @param {Element} view @param {Pairing} pairing @param {Server} server */
  constructor(view, pairing, server) {
    this.#view = view;
    this.#pairing = pairing;
    this.unpair = pairing.forget;
    this.#server = server;
    addEventListener("pagehide", () => this.#eraseJob());
  }

  start = () => {
    this.#eraseJob();
    present(this.#view, startScreen(this));
  };

  /** @param {boolean} selectionOnly */
  check = async (selectionOnly) => {
    this.#eraseJob();
    const progress = new Progress(words.checking);
    this.#checking = progress;
    progress.signal.addEventListener("abort", () => this.#checking === progress && this.start());
    present(this.#view, progress.view);
    try {
      const checked = await check(this.#server, selectionOnly, progress);
      if (!progress.signal.aborted) present(this.#view, reviewScreen(checked, this));
    } catch (error) {
      if (!progress.signal.aborted) await this.#recover(error);
    }
  };

  /** @param {Check} checked */
  apply = async (checked) => {
    const { chosen } = checked.choices;
    const progress = new Progress(words.applying, words.doNotType);
    present(this.#view, progress.view);
    const report = (/** @type {number} */ settled) =>
      progress.set(settled / chosen.length, words.outOf(settled, chosen.length));
    const outcome = await apply(this.#server, checked.findings, chosen, progress.signal, report);
    present(this.#view, resultScreen(checked, outcome, this));
  };

  get findWord() {
    return this.#server.hasLexicon ? this.#findWord : null;
  }

  #findWord = () => {
    const finder = new Finder(this.#server, this.start, (error) => this.#recover(error));
    present(this.#view, finder.view);
    finder.searchSelection();
  };

  /** @param {unknown} error */
  async #recover(error) {
    if (!failedWith(error, "unauthorized")) return present(this.#view, startScreen(this, error));
    this.#server = await this.#pairing.ask(error);
    this.start();
  }

  #eraseJob() {
    const former = this.#checking;
    this.#checking = null;
    former?.cancel();
  }
}

/** @param {string | undefined} background As "#rrggbb". Older versions of Word do not tell. */
function isDark(background) {
  const channels = background?.match(/[\da-f]{2}/gi)?.slice(-3);
  return channels ? channels.reduce((sum, channel) => sum + Number.parseInt(channel, 16), 0) < 384 : null;
}

async function open() {
  const word = await host();
  if (!word) return; // The page's own text then says what to do.
  useLanguage([word.language]);
  useTheme(isDark(word.background));
  const view = /** @type {Element} */ (document.getElementById("app"));
  const pairing = new Pairing(view, word.partition);
  new Pane(view, pairing, await pairing.connect()).start();
}

open();
