// Turns an edit into Word ranges. Word has no offsets, so a character is found as the nth hit of a search for it.

import { deletesMark, MARK } from "../common/edits.js";
import { plain } from "./plain.js";
import { charactersIn, undeletedText } from "./xml.js";

/** @import { OpenDocument } from "./word.js" */
/** @import { Character } from "./xml.js" */
/** @typedef {{range: Word.Range, deleted: string, insert: string}} Cut `insert` goes after the range. */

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

/** @type {((character: Character) => boolean)[]} What each view shows. The first is what the server reads. */
const VIEWS = [
  ({ deleted, hidden }) => !deleted && !hidden,
  ({ hidden }) => !hidden,
  ({ deleted }) => !deleted,
  () => true,
];

export class Locator {
  #word;
  #source;
  #paragraphAt;
  /** @type {Map<string, Promise<Map<number, Word.Range>>>} One search serves all the edits of a paragraph. */
  #searches = new Map();
  /** @type {Map<number, string[]>} */
  #spelt = new Map();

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
    if (!edit.delete) yield this.#insertion(edit);
  }

  /** @param {Edit} edit @returns {Promise<Cut | null>} */
  async #insertion({ paragraph, offset, insert }) {
    const previous = this.#characters(paragraph)[offset - 1];
    const range = await (offset
      ? this.range(paragraph, offset - 1, previous)
      : this.#word.start(this.#paragraphAt(paragraph)));
    return range && { range, deleted: "", insert };
  }

  /** @param {Edit} edit @param {string} deleted @returns {Promise<Cut | null>} */
  async #text(edit, deleted) {
    const range = await this.holding(edit.paragraph, edit.offset, deleted);
    return range && { range, deleted, insert: deletesMark(edit) ? "" : edit.insert };
  }

  /** @param {Edit} edit @returns {Promise<Cut | null>} */
  async #mark({ paragraph, insert }) {
    const range = await this.#word.mark(this.#paragraphAt(paragraph));
    return range && { range, deleted: MARK, insert };
  }

  /**
   * Like `range`, but `null` unless it reads as `text`.
   * @param {number} paragraph
   * @param {number} offset
   * @param {string} text
   */
  async holding(paragraph, offset, text) {
    const range = await this.range(paragraph, offset, text);
    if (!range || [...text].length === 1) return range;
    const reads = (/** @type {string} */ found) => plain(found) === plain(text);
    return reads(await this.#word.text(range)) || reads(await undeletedText(this.#word, range)) ? range : null;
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
    const readings = lookAlikes(character).map((alike) => offsetsOf(alike, this.#characters(paragraph)));
    const fitting = (/** @type {Word.Range[]} */ hits) => readings.find((offsets) => offsets.length === hits.length);
    for (const code of CODES[character] ?? [character]) {
      const found = await this.#word.search(this.#paragraphAt(paragraph), code);
      const alike = found.filter(({ text }) => plain(text) === plain(character));
      const hits = alike.length > readings[0].length ? await this.#seen(paragraph, character, alike) : alike;
      const offsets = fitting(hits);
      if (offsets) return new Map(offsets.map((offset, at) => [offset, hits[at]]));
    }
    return new Map();
  }

  /**
   * In some views a search also finds deleted or hidden text. The paragraph's XML tells which hits those are.
   * @param {number} paragraph
   * @param {string} character
   * @param {Word.Range[]} hits
   */
  async #seen(paragraph, character, hits) {
    const all = charactersIn(await this.#word.xml(this.#paragraphAt(paragraph)));
    const searched = lookAlikes(character)
      .flatMap((alike) => VIEWS.map((shows) => all.filter((each) => alike.includes(each.text) && shows(each))))
      .find(({ length }) => length === hits.length);
    return searched ? hits.filter((_, at) => VIEWS[0](searched[at])) : hits;
  }

  /** @param {number} paragraph */
  #characters(paragraph) {
    const characters = this.#spelt.get(paragraph) ?? [...this.#source[paragraph].text];
    this.#spelt.set(paragraph, characters);
    return characters;
  }
}

/**
 * What a search may hit: the character itself, or also its look-alikes, as a space finds no-break spaces.
 * @param {string} character
 */
function lookAlikes(character) {
  return character === " " ? [" ", " \u00a0\u202f"] : [character];
}

/** @param {string} wanted @param {string[]} characters */
function offsetsOf(wanted, characters) {
  return characters.flatMap((each, at) => (wanted.includes(each) ? [at] : []));
}
