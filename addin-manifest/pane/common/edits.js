// Reads the server's edits. Nothing here decides anything.

export const MARK = "\n";

/** @param {Edit} edit */
export function deletesMark(edit) {
  return edit.delete.endsWith(MARK);
}

/**
 * The first and the last paragraph whose text a suggestion changes or joins.
 * @param {Suggestion} suggestion
 */
export function reach({ edits }) {
  const end = edits[edits.length - 1];
  return { first: edits[0].paragraph, last: end.paragraph + Number(deletesMark(end)) };
}

/** @typedef {{edit: Edit, suggestion: Suggestion}} OwnedEdit */

/**
 * Each paragraph's edits, in order.
 * @param {Suggestion[]} suggestions
 */
export function byParagraph(suggestions) {
  /** @type {Map<number, OwnedEdit[]>} */
  const grouped = new Map();
  for (const suggestion of suggestions) {
    for (const edit of suggestion.edits) {
      if (!grouped.has(edit.paragraph)) grouped.set(edit.paragraph, []);
      grouped.get(edit.paragraph)?.push({ edit, suggestion });
    }
  }
  for (const edits of grouped.values()) edits.sort((one, other) => one.edit.offset - other.edit.offset);
  return grouped;
}

/**
 * A paragraph and its mark, as the text that stays and the edits between.
 * @param {string} text
 * @param {OwnedEdit[]} edits
 */
export function pieces(text, edits = []) {
  if (!edits.length) return [text + MARK];
  const characters = [...text, MARK];
  /** @type {(string | OwnedEdit)[]} */
  const found = [];
  let at = 0;
  for (const owned of edits) {
    found.push(characters.slice(at, owned.edit.offset).join(""), owned);
    at = owned.edit.offset + [...owned.edit.delete].length;
  }
  found.push(characters.slice(at).join(""));
  return found;
}

/**
 * The text of paragraphs `first` to `last` once these suggestions are accepted.
 * @param {SourceParagraph[]} paragraphs
 * @param {Suggestion[]} suggestions
 */
export function mendedText(paragraphs, suggestions, first = 0, last = paragraphs.length - 1) {
  const edits = byParagraph(suggestions);
  return paragraphs
    .slice(first, last + 1)
    .flatMap(({ text }, at) => pieces(text, edits.get(first + at)))
    .map((piece) => (typeof piece === "string" ? piece : piece.edit.insert))
    .join("")
    .slice(0, -MARK.length);
}

/**
 * Drops the characters that stand for pictures, formulas and note marks.
 * @param {string} text
 */
export function readable(text) {
  return text
    .replaceAll("\x02", "")
    .replace(/[\ufffb\ufffc]/g, "")
    .replaceAll("\uf0b7", "•");
}

/**
 * The server cuts a long line anywhere; this cuts it at a word.
 * @param {Sides} context
 * @param {number} most The characters that the server gives on each side.
 */
export function excerptOf({ before, after }, most) {
  return {
    before: before.length < most ? before : before.replace(/^([!-~]{0,15} (?=.))?/, "…"),
    after: after.length < most ? after : after.replace(/( [!-~]{0,15})?$/, "…"),
  };
}

/**
 * Leaves out each join that lacks a suggestion it needs, and then the furniture that only it needed.
 * @param {Suggestion[]} suggestions
 * @param {(suggestion: Suggestion) => boolean} keeps
 */
export function keptTogether(suggestions, keeps) {
  const kept = new Set(suggestions.filter(keeps).map(({ id }) => id));
  for (const { id, needs } of suggestions) {
    const tied = [id, ...needs];
    if (!tied.every((each) => kept.has(each))) for (const each of tied) kept.delete(each);
  }
  return suggestions.filter(({ id }) => kept.has(id));
}
