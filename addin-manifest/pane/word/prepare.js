// Turns the server's plan for some passages into steps that Word can take, without changing anything.

import { withNeedsMet } from "../common/choices.js";
import { MARK } from "../common/edits.js";
import { batches } from "./batches.js";
import { Locator } from "./locate.js";

/** @import { Cut } from "./locate.js" */
/** @import { Outcome } from "./outcome.js" */
/** @import { OpenDocument } from "./word.js" */

/**
 * @typedef {object} Step
 * @property {"mark" | "text" | "insertion" | "layout" | "old_mark" | MarkKind} kind Word must show that it tracks each.
 * @property {Suggestion[]} makes
 * @property {() => Promise<unknown>} write
 * @property {() => Promise<unknown>} [undo]
 * @property {number} [follows] The line after which it inserts a new mark.
 */
/** @typedef {{passage: Passage, suggestions: Suggestion[], steps: Step[]}} Work */

const LOCATED_AT_ONCE = 200;

/** The open document, addressed by the server's paragraph numbers. */
export class Site {
  #source;
  #positions;
  #texts;
  #plan;
  #named;

  /**
   * @param {SourceParagraph[]} source
   * @param {number[]} positions Of each among Word's paragraphs.
   * @param {string[]} texts Of Word's paragraphs, when the plan was made.
   * @param {Plan} plan
   * @param {(ids: number[]) => Suggestion[]} named
   */
  constructor(source, positions, texts, plan, named) {
    this.#source = source;
    this.#positions = positions;
    this.#texts = texts;
    this.#plan = plan;
    this.#named = named;
  }

  /**
   * Tells `outcome` of each suggestion that cannot be made.
   * @param {OpenDocument} word
   * @param {Passage[]} passages The last in the document first.
   * @param {Outcome} outcome
   * @param {AbortSignal} signal
   * @returns {Promise<Work[]>}
   */
  async prepare(word, passages, outcome, signal) {
    const skip = this.#positions[passages[passages.length - 1].first];
    const paragraphs = await word.paragraphs({ skip, top: this.#positions[passages[0].last] - skip + 1 });
    const paragraphAt = (/** @type {number} */ line) => paragraphs[this.#positions[line] - skip];
    const locator = new Locator(word, this.#source, paragraphAt);
    const works = passages.map(async (passage) => {
      const all = this.#named(passage.suggestions);
      const unchanged = this.#readsAsPlanned(passage, paragraphAt);
      const steps = unchanged ? await this.#steps(word, locator, paragraphAt, passage, signal) : [];
      const made = new Set(steps.flatMap(({ makes }) => makes));
      const missed = all.filter((suggestion) => !made.has(suggestion));
      if (!signal.aborted) outcome.set(missed, unchanged ? "not_found" : "changed");
      return { passage, suggestions: [...made], steps };
    });
    return Promise.all(works);
  }

  /** @param {Passage} passage @param {(line: number) => Word.Paragraph | undefined} paragraphAt */
  #readsAsPlanned({ first, last }, paragraphAt) {
    const planned = this.#texts.slice(this.#positions[first], this.#positions[last] + 1);
    return planned.every((text, at) => paragraphAt(first + at)?.text === text);
  }

  /**
   * Settings come before the joins, so that nothing is joined if Word turns out not to take them.
   * @param {OpenDocument} word
   * @param {Locator} locator
   * @param {(line: number) => Word.Paragraph} paragraphAt
   * @param {Passage} passage
   * @param {AbortSignal} signal
   * @returns {Promise<Step[]>}
   */
  async #steps(word, locator, paragraphAt, { suggestions, joints }, signal) {
    const all = this.#named(suggestions);
    const [cuts, swaps] = await Promise.all([
      locate(locator, all, signal),
      Promise.all(joints.map((joint) => this.#markSteps(word, paragraphAt(joint.last), joint))),
    ]);
    const isWhole = cuts.size === all.length && swaps.every(Boolean);
    // The joined paragraph's settings were worked out for the whole passage, so it is joined whole or not at all.
    if (signal.aborted || (joints.length && !isWhole)) return [];
    const found = isWhole ? all : withNeedsMet([...cuts.keys()]);
    return [
      ...swaps.flatMap((steps) => steps ?? []),
      ...joints.flatMap(({ changes }) => changes.map((each) => layoutStep(word, paragraphAt(each.paragraph), each))),
      ...found.reverse().map((suggestion) => editStep(word, suggestion, cuts.get(suggestion) ?? [])),
      ...joints.flatMap(({ last, final }) => finalSteps(word, paragraphAt(last), final)),
    ];
  }

  /**
   * Inserts the new mark, and deletes the old one together with the placeholder. If that mark were deleted alone, Word
   * might copy its settings onto the new one. `null` if Word cannot point to the old mark.
   * @param {OpenDocument} word
   * @param {Word.Paragraph} paragraph
   * @param {Joint} joint
   * @returns {Promise<Step[] | null>}
   */
  async #markSteps(word, paragraph, { last, new_mark }) {
    if (!new_mark) return [];
    const old = await word.mark(paragraph);
    if (!old) return null;
    /** @type {Promise<Word.Range>} */
    let inserted;
    const insert = () => {
      inserted = word.insertXmlAfter(old, this.#plan.package?.join(new_mark.xml) ?? "");
      return inserted;
    };
    const deleteOld = async () => {
      const [placeholder] = await word.search(await inserted, this.#plan.placeholder);
      await word.delete(word.span(old, placeholder));
    };
    return [
      { kind: new_mark.kind, makes: [], follows: last, write: insert, undo: async () => word.delete(await inserted) },
      { kind: "old_mark", makes: [], write: deleteOld },
    ];
  }
}

/** @param {Locator} locator @param {Suggestion[]} suggestions @param {AbortSignal} signal */
async function locate(locator, suggestions, signal) {
  /** @type {Map<Suggestion, Cut[]>} */
  const found = new Map();
  for (const some of batches(suggestions, LOCATED_AT_ONCE)) {
    if (signal.aborted) break;
    const located = await Promise.all(some.map((suggestion) => locator.cuts(suggestion)));
    for (const [at, cuts] of located.entries()) if (cuts) found.set(some[at], cuts.reverse());
  }
  return found;
}

/** @param {OpenDocument} word @param {Suggestion} suggestion @param {Cut[]} cuts @returns {Step} */
function editStep(word, suggestion, cuts) {
  const make = (/** @type {Cut} */ { range, deleted, insert }) =>
    Promise.all([insert && word.insertAfter(range, insert), deleted && word.delete(range)]);
  return { kind: kindOf(cuts), makes: [suggestion], write: () => Promise.all(cuts.map(make)) };
}

/** @param {Cut[]} cuts */
function kindOf(cuts) {
  if (cuts.some(({ deleted }) => deleted === MARK)) return "mark";
  return cuts.some(({ deleted }) => deleted) ? "text" : "insertion";
}

/** @param {OpenDocument} word @param {Word.Paragraph} paragraph @param {Joint["changes"][0]} change @returns {Step} */
function layoutStep(word, paragraph, change) {
  const [write, undo] = [change.new, change.old].map((values) => () => word.setLayout(paragraph, values));
  return { kind: "layout", makes: [], write, undo };
}

/**
 * Puts right what Word may have copied from the line before when it deleted that line's mark.
 * @param {OpenDocument} word
 * @param {Word.Paragraph} paragraph
 * @param {LayoutValues} values
 * @returns {Step[]}
 */
function finalSteps(word, paragraph, values) {
  const write = async () => word.setLayout(paragraph, await word.unlike(paragraph, values));
  return Object.keys(values).length ? [{ kind: "mark", makes: [], write }] : [];
}
