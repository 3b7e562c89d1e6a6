// Puts a chosen term in the selection's place, as a tracked change.

import { Failure } from "../common/failure.js";
import { capitalised } from "../common/words/en.js";
import { plain } from "./plain.js";
import { readSpot } from "./spot.js";
import { confirmTracking, whileTracking } from "./tracking.js";
import { withDocument } from "./word.js";
import { undeletedText, versions } from "./xml.js";

/** @import { Target } from "./spot.js" */
/** @import { OpenDocument } from "./word.js" */

const SPACED = "[\\p{Script=Latin}\\p{Script=Greek}\\p{Script=Cyrillic}\\d]"; // Scripts with spaces between words.
const RUN_TOGETHER = new RegExp(`^(${SPACED}|[.,;:!?])${SPACED}$`, "u");

/** Remembers what was selected when the user searched, and replaces only that. */
export class Replacer {
  /** @type {Target | null} Word keeps its range in step with the document. */
  #seen = null;
  /** Of the user's own words, and not of a term that has since taken their place. */
  #capital = false;

  /** Takes the present selection as the one to replace. */
  async look() {
    const spot = await this.follow();
    this.#capital = /^\p{Lu}/u.test(spot.text);
    return spot;
  }

  /** The same after a replacement, so that another choice replaces the term in turn. */
  follow() {
    this.forget();
    return withDocument(async (word) => {
      const spot = await readSpot(word);
      if ("target" in spot) {
        await word.keep(spot.target.range);
        this.#seen = spot.target;
      }
      return spot;
    });
  }

  /** Word must adjust each range that is kept at every keystroke. */
  forget() {
    const kept = this.#seen?.range;
    this.#seen = null;
    if (kept) withDocument((word) => word.release(kept), kept).catch(() => {});
  }

  /**
   * Leaves the term selected. Never throws: the outcome says what went wrong.
   * @param {string} term
   */
  async replace(term) {
    const outcome = { failure: /** @type {unknown} */ (null), trackingLeftOn: false };
    await withDocument(async (word) => {
      const spot = await readSpot(word);
      if (!("target" in spot && (await this.#isAsSeen(word, spot.target)))) throw new Failure("selection_changed");
      // A term with a capital of its own, such as iPhone, is spelt as it must be.
      const text = fitted(this.#capital && !/\p{Lu}/u.test(term) ? capitalised(term) : term, spot.target);
      if (text !== spot.target.old) await whileTracking(word, outcome, () => write(word, spot.target, text));
    }, this.#seen?.range).catch((error) => {
      outcome.failure = error;
    });
    return outcome;
  }

  /**
   * A bare cursor may move: people find the word first and its place second, and nothing is lost by it.
   * @param {OpenDocument} word
   * @param {Target} target
   */
  async #isAsSeen(word, { old, range }) {
    if (this.#seen?.old !== old) return false;
    return !old || (await word.compare(range, this.#seen.range).catch(() => "gone")) === "Equal";
  }
}

/**
 * With the spaces that it needs at a bare cursor.
 * @param {string} term
 * @param {Target} target
 */
function fitted(term, { before, old, after }) {
  const line = term.replace(/\s+/g, " ").trim(); // A line feed in a dictionary would split the paragraph.
  return old ? line : gap(before, line) + line + gap(line, after);
}

/** @param {string} left @param {string} right */
function gap(left, right) {
  return RUN_TOGETHER.test(left.slice(-1) + right.slice(0, 1)) ? " " : "";
}

/**
 * The insertion goes first, and takes the formatting of the words before it. If Word does not track it, it can be
 * taken back without a trace, which a deletion cannot.
 * @param {OpenDocument} word
 * @param {Target} target
 * @param {string} text
 */
async function write(word, { range, paragraph, before, old, after }, text) {
  const [was, replaced] = await Promise.all([versions(word, paragraph), undeletedText(word, range)]);
  const inserted = await tracked(word, () => word.insertAfter(range, text));
  const [{ rejected }, shown] = await Promise.all([versions(word, paragraph), word.text(paragraph)]);
  if (rejected !== was.rejected) {
    await word.delete(inserted);
    const now = await versions(word, paragraph);
    throw new Failure(now.accepted === was.accepted && now.rejected === was.rejected ? "untracked" : "unexpected_text");
  }
  if (plain(shown) !== plain(before + old + text + after)) halfMade();
  if (old) await tracked(word, () => word.delete(range)).catch(halfMade);
  const now = await versions(word, paragraph);
  const grown = plain(now.accepted).length - plain(was.accepted).length;
  if (grown !== plain(text).length - plain(replaced).length || now.rejected !== was.rejected) halfMade();
  await word.select(inserted);
}

/** @template T @param {OpenDocument} word @param {() => Promise<T>} change */
async function tracked(word, change) {
  await confirmTracking(word);
  return change().catch((error) => Promise.reject(new Failure("write_failed", "", error.cause)));
}

/** @param {Error} [error] */
function halfMade(error) {
  throw new Failure("unexpected_text", "", error?.cause);
}
