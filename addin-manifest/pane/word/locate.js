// Turns an edit into Word ranges. Word has no offsets, so a character is found as the nth hit of a search for it.

import { deletesMark, MARK } from "../common/edits.js";
import { plain } from "./plain.js";

/** @import { OpenDocument } from "./word.js" */
/** @typedef {{range: Word.Range, deleted: string, insert: string}} Cut */

/**
 * @type {Record<string, string[]>} A special hyphen may be stored as an element or as a character, and each has its own
 *   search.
 */
const CODES = {
  "^": ["^^"],
  "\t": ["^t"],
  "\v": ["^l"],
  "\f": ["^m"],
  "\u00a0": ["^s"],
  "\u00ad": ["^-", "\u00ad"],
  "\u2011": ["^~", "\u2011"],
};

export class Locator {
  #word;
  #source;
  #paragraphAt;
  /** @type {Map<string, Promise<Map<number, Word.Range>>>} One search serves all the edits of a paragraph. */
  #searches = new Map();

  /**
   * @param {OpenDocument} word
   * @param {SourceParagraph[]} source
   * @param {(index: number) => Word.Paragraph} paragraphAt
   */
  constructor(word, source, paragraphAt) {
    this.#word = word;
    this.#source = source;
    this.#paragraphAt = paragraphAt;
  }

  /**
   * In document order; `null` unless all are found and hold what the server saw.
   * @param {Suggestion} suggestion
   */
  async cuts({ edits }) {
    const cuts = await Promise.all(edits.flatMap((edit) => [...this.#parts(edit)]));
    return cuts.every((cut) => cut !== null) ? cuts : null;
  }

  /** @param {Edit} edit */
  *#parts(edit) {
    const text = deletesMark(edit) ? edit.delete.slice(0, -1) : edit.delete;
    if (text) yield this.#text(edit, text);
    if (deletesMark(edit)) yield this.#mark(edit);
  }

  /** @param {Edit} edit @param {string} deleted @returns {Promise<Cut | null>} */
  async #text(edit, deleted) {
    const range = await this.holding(edit.paragraph, edit.offset, deleted);
    return range && { range, deleted, insert: deletesMark(edit) ? "" : edit.insert };
  }

  /** @param {Edit} edit @returns {Promise<Cut | null>} */
  async #mark({ paragraph, insert }) {
    const range = await this.#word.mark(this.#paragraphAt(paragraph), this.#paragraphAt(paragraph + 1));
    if (!range) return null;
    // They differ if the mark has itself become a tracked change since the check.
    const { current, original } = await this.#word.versions(range);
    return current === original ? { range, deleted: MARK, insert } : null;
  }

  /**
   * Like `range`, but `null` unless it reads as `text`.
   * @param {number} paragraph
   * @param {number} offset
   * @param {string} text
   */
  async holding(paragraph, offset, text) {
    const range = await this.range(paragraph, offset, text);
    return range && plain(await this.#word.currentText(range)) === plain(text) ? range : null;
  }

  /**
   * Searches for the two ends alone, because Word finds no text that spans a tracked deletion.
   * @param {number} paragraph
   * @param {number} offset
   * @param {string} text
   */
  async range(paragraph, offset, text) {
    const characters = [...text];
    const ends = [0, characters.length - 1].map(async (at) =>
      (await this.#hits(paragraph, characters[at])).get(offset + at),
    );
    const [first, last] = await Promise.all(ends);
    if (!first || !last) return null;
    return first === last ? first : this.#word.span(first, last);
  }

  /** @param {number} paragraph @param {string} character */
  #hits(paragraph, character) {
    const key = `${paragraph} ${character}`;
    const hits = this.#searches.get(key) ?? this.#search(paragraph, character);
    this.#searches.set(key, hits);
    return hits;
  }

  /**
   * The range at each offset that holds `character`; none at all unless Word finds as many as there are.
   * @param {number} paragraph
   * @param {string} character
   */
  async #search(paragraph, character) {
    const readings = offsetsOf(character, this.#source[paragraph].text);
    const fitting = (/** @type {Word.Range[]} */ hits) => readings.find((offsets) => offsets.length === hits.length);
    for (const code of CODES[character] ?? [character]) {
      const found = await this.#word.search(this.#paragraphAt(paragraph), code);
      const alike = found.filter(({ text }) => plain(text) === plain(character));
      const hits = alike.length === readings[0].length ? alike : await this.#undeleted(alike);
      const offsets = fitting(hits);
      if (offsets) return new Map(offsets.map((offset, at) => [offset, hits[at]]));
    }
    return new Map();
  }

  /**
   * In some views a search also finds text that is a tracked deletion.
   * @param {Word.Range[]} hits
   */
  async #undeleted(hits) {
    const texts = await Promise.all(hits.map((hit) => this.#word.currentText(hit)));
    return hits.filter((_, at) => texts[at]);
  }
}

/**
 * Where a search may hit: at the character itself, or also at its look-alikes, as a space finds no-break spaces.
 * @param {string} character
 * @param {string} text
 */
function offsetsOf(character, text) {
  const alike = character === " " ? " \u00a0\u202f" : character;
  const characters = [...text];
  return [character, alike].map((wanted) => characters.flatMap((each, at) => (wanted.includes(each) ? [at] : [])));
}
