// Cuts paragraphs at the places of their edits, so that each can be shown where it stands.

import { MARK } from "../common/edits.js";

/** @typedef {{edit: Edit, suggestion: Suggestion, leaves?: boolean}} Change With `leaves`, a line moves away here. */

/**
 * Each paragraph's changes, in order.
 * @param {Suggestion[]} suggestions
 */
export function byParagraph(suggestions) {
  /** @type {Map<number, Change[]>} */
  const grouped = new Map();
  for (const change of suggestions.flatMap(changesOf)) {
    if (!grouped.has(change.edit.paragraph)) grouped.set(change.edit.paragraph, []);
    grouped.get(change.edit.paragraph)?.push(change);
  }
  for (const changes of grouped.values())
    changes.sort(
      ({ edit: one }, { edit: other }) => one.offset - other.offset || one.delete.length - other.delete.length,
    );
  return grouped;
}

/** @param {Suggestion} suggestion @returns {Change[]} */
function changesOf(suggestion) {
  return suggestion.edits.flatMap((edit) => {
    if (!edit.move_from) return [{ edit, suggestion }];
    const [paragraph, offset] = edit.move_from;
    return [
      { edit, suggestion },
      { edit: { paragraph, offset, delete: "", insert: "" }, suggestion, leaves: true },
    ];
  });
}

/**
 * A paragraph and its mark, as the text that stays and the changes between.
 * @param {SourceParagraph} paragraph
 * @param {Change[]} changes
 */
export function pieces({ text, joined }, changes = []) {
  const whole = joined ? text : text + MARK;
  if (!changes.length) return [whole];
  const characters = [...whole];
  /** @type {(string | Change)[]} */
  const found = [];
  let at = 0;
  for (const change of changes) {
    found.push(characters.slice(at, change.edit.offset).join(""), change);
    at = Math.max(at, change.edit.offset + [...change.edit.delete].length);
  }
  found.push(characters.slice(at).join(""));
  return found;
}
