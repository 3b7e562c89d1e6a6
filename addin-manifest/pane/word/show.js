// Selects the place of a suggestion or notice in the document.

import { reach } from "../common/edits.js";
import { Failure } from "../common/failure.js";
import { inPlace, MISSING, positionsAmong } from "./align.js";
import { Locator } from "./locate.js";
import { plain } from "./plain.js";
import { canTrack, hasRanges, withDocument } from "./word.js";

/** @import { OpenDocument } from "./word.js" */

export class Pointer {
  #source;
  /** @type {number[] | null} Where each paragraph was last seen. Reading them all for every click would be slow. */
  #positions = null;

  /** @param {SourceParagraph[]} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {Suggestion | Notice} about */
  show(about) {
    if (about.place.story !== "body") return Promise.reject(new Failure("cannot_show"));
    const lines = linesOf(about);
    return withDocument(async (word) => {
      const found = (await this.#whereLastSeen(word, lines)) ?? (await this.#afresh(word, lines));
      const exact = "edits" in about && found.length === 1 && canTrack() && (await this.#exact(word, about, found[0]));
      await word.select(exact || (hasRanges() ? word.lines(found[0], found[found.length - 1]) : found[0]));
    });
  }

  /** @param {OpenDocument} word @param {{first: number, last: number}} lines */
  async #whereLastSeen(word, { first, last }) {
    const skip = this.#positions?.[first] ?? first;
    const found = skip === MISSING ? [] : await word.paragraphs({ skip, top: last - first + 1 });
    const same = this.#source
      .slice(first, last + 1)
      .every(({ text }, at) => found[at] && plain(found[at].text) === plain(text));
    return same ? found : null;
  }

  /**
   * If the text has changed, the paragraph after the last unchanged one is the best guess.
   * @param {OpenDocument} word
   * @param {{first: number, last: number}} lines
   */
  async #afresh(word, { first, last }) {
    const paragraphs = await word.paragraphs();
    const positions = positionsAmong(
      this.#source,
      paragraphs.map(({ text }) => text),
    );
    this.#positions = positions;
    if (inPlace(positions, { first, last })) return paragraphs.slice(positions[first], positions[last] + 1);
    const known = positions.findLastIndex((position, at) => at <= first && position !== MISSING);
    return [paragraphs[Math.min((positions[known] ?? MISSING) + first - known, paragraphs.length - 1)]];
  }

  /** @param {OpenDocument} word @param {Suggestion} suggestion @param {Word.Paragraph} paragraph */
  #exact(word, suggestion, paragraph) {
    const [edit] = suggestion.edits;
    if (!edit.delete || edit.move_from || reach(suggestion).last !== edit.paragraph) return null;
    return new Locator(word, this.#source, () => paragraph).range(edit.paragraph, edit.offset, edit.delete);
  }
}

/**
 * A moved line may come from a text box, or from pages further on, so a move is shown where it ends up.
 * @param {Suggestion | Notice} about
 */
function linesOf(about) {
  const { paragraph } = about.place;
  return "edits" in about && about.kind !== "move" ? reach(about) : { first: paragraph, last: paragraph };
}
