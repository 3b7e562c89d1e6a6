// Reads the server's edits, to show and to find them. Only the server applies them to text.

import { withSymbols } from "./symbols.js";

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
  return { first: edits[0].paragraph, last: deletesMark(end) ? end.paragraph + 1 : end.paragraph };
}

/**
 * Drops the characters that stand for pictures, formulas and note marks, and spells out those of symbol fonts.
 * @param {string} text
 */
export function readable(text) {
  return withSymbols(text.replaceAll("\x02", "").replace(/[\ufffb\ufffc]/g, ""));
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
