// The Word pane: pair, check, review, apply.

import { element, present, useTheme } from "../common/dom.js";
import { failedWith } from "../common/failure.js";
import { useLanguage, words } from "../common/language.js";
import { Pairing } from "../common/pairing.js";
import { Progress } from "../common/progress.js";
import { Trouble } from "../common/trouble.js";
import { Workspace } from "../common/workspace.js";
import { apply } from "./apply.js";
import { Checker } from "./check.js";
import { Finder } from "./finder.js";
import { resultScreen } from "./result.js";
import { reviewScreen, startScreen } from "./screens.js";
import { SelfTest } from "./selftest/screen.js";
import { address, host } from "./word.js";

/** @import { Review } from "../common/review.js" */

export class Pane {
  #view;
  #checker = new Checker();

  /** @param {Element} view @param {Pairing} pairing */
  constructor(view, pairing) {
    this.#view = view;
    this.workspace = new Workspace(pairing, `pane ${address()}`, this.#checker.prepare);
    this.selfTest = new SelfTest(view, this);
  }

  /** Goes back to the review that a reload interrupted, if there is one. */
  open() {
    const { open } = this.workspace;
    if (open) return this.#follow(open);
    this.start();
    this.selfTest.goOn();
  }

  start = () => {
    this.#checker.forgetSelection();
    this.#closeReviews();
    present(this.#view, startScreen(this));
  };

  /** @param {boolean} selectionOnly */
  check(selectionOnly) {
    this.#checker.forgetSelection();
    return this.#check(selectionOnly);
  }

  /** Checks the same part of the document as last time, and keeps the ticks. */
  checkAgain = () => {
    const record = this.workspace.open?.toJSON();
    return this.#check(Boolean(record?.word?.selectionOnly), record?.ticks);
  };

  /** @param {boolean} selectionOnly @param {Ticks} [ticks] */
  async #check(selectionOnly, ticks) {
    const stop = new AbortController();
    const progress = new Progress(words.checking, () => {
      stop.abort();
      this.start();
    });
    const report = (/** @type {number | null} */ share) => progress.set(share, words.reading);
    report(null);
    present(this.#view, progress.view);
    try {
      const review = await this.#checker.check(this.workspace, selectionOnly, stop.signal, report, ticks);
      this.#closeReviews(review);
      this.workspace.select(review);
      this.#follow(review);
    } catch (error) {
      if (!stop.signal.aborted) this.#showFailure(error);
    }
  }

  /** @param {Review} review @param {Result} result */
  showList = (review, result) => present(this.#view, reviewScreen(review, result, this));

  /** @param {Review} review @param {Result} result */
  apply = async (review, result) => {
    const stop = new AbortController();
    const { insist, view } = this.trouble();
    const progress = new Progress(words.applying, () => stop.abort(), element("p", {}, words.doNotType), view);
    present(this.#view, progress.view);
    const outcome = await apply(review.server, result.findings, result.choices.chosen, {
      signal: stop.signal,
      insist,
      onProgress: (settled, total) => progress.set(settled / total, words.outOf(settled, total)),
    });
    if (outcome.cancelled && !outcome.touched && !outcome.trackingLeftOn) this.showList(review, result);
    else present(this.#view, resultScreen(review, result, outcome, this));
  };

  findWord = () => {
    const finder = new Finder(this.workspace.pairing, this.start);
    present(this.#view, finder.view);
    finder.searchSelection();
  };

  trouble = () => new Trouble({ pairAgain: this.workspace.pairing.renew, checkAgain: this.checkAgain });

  /** @param {Review} review */
  #follow(review) {
    const progress = new Progress(words.checking, this.start);
    const update = () => {
      if (review.stage === "ready" && review.result) return this.showList(review, review.result);
      if (review.stage === "failed") return this.#showFailure(review.error);
      progress.follow(review);
      if (!progress.view.isConnected) present(this.#view, progress.view);
    };
    review.addEventListener("change", update);
    update();
  }

  /** @param {unknown} error */
  #showFailure(error) {
    const trouble = this.trouble();
    const hasTicks = this.workspace.open?.toJSON().ticks && !failedWith(error, "unauthorized");
    trouble.show(error, hasTicks ? this.checkAgain : null);
    present(this.#view, startScreen(this, trouble.view));
  }

  /** @param {Review} [kept] */
  #closeReviews(kept) {
    for (const review of this.workspace.reviews) if (review !== kept) this.workspace.remove(review);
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
  const view = /** @type {HTMLElement} */ (document.getElementById("app"));
  const pairing = new Pairing(view, word.partition);
  await pairing.connect();
  new Pane(view, pairing).open();
}

open();
