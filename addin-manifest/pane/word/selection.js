// Fixing only the selection: the whole document is still checked, because the lines around it are evidence.

import { withNeedsMet } from "../common/choices.js";
import { deletesMark } from "../common/edits.js";
import { Failure } from "../common/failure.js";
import { isAboutOnePlace } from "../common/notices.js";
import { MISSING, positionsAmong } from "./align.js";
import { plain } from "./plain.js";
import { undeletedText } from "./xml.js";

/** @import { OpenDocument } from "./word.js" */
/** @typedef {{texts: string[], start: Point, end: Point}} Selected Offsets count the characters that `plain` keeps. */

/** @param {OpenDocument} word @param {Word.Range} selection @returns {Promise<Selected>} */
export async function readSelection(word, selection) {
  const [paragraphs, text] = await Promise.all([word.paragraphs(), word.text(selection)]);
  const relation = (/** @type {number} */ at) => word.relation(paragraphs[at], selection);
  if (!text || (await relation(0)) === "Unrelated") throw new Failure("no_selection");
  const [first, after] = await Promise.all([
    firstWhere(paragraphs.length, async (at) => !["Before", "AdjacentBefore"].includes(await relation(at))),
    firstWhere(paragraphs.length, async (at) => ["After", "AdjacentAfter"].includes(await relation(at))),
  ]);
  const point = async (/** @type {number} */ paragraph, /** @type {"Start" | "End"} */ edge) => {
    const before = word.upTo(paragraphs[paragraph], selection, edge);
    return { paragraph, offset: [...plain(await undeletedText(word, before))].length };
  };
  const [start, end] = await Promise.all([point(first, "Start"), point(after - 1, "End")]);
  return { texts: paragraphs.map((paragraph) => paragraph.text), start, end };
}

/**
 * A binary search.
 * @param {number} count
 * @param {(at: number) => Promise<boolean>} holds
 */
async function firstWhere(count, holds) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/**
 * Where the selection lies in the server's paragraphs.
 * @param {SourceParagraph[]} source
 * @param {Selected} selected
 */
export function spanOf(source, { texts, start, end }) {
  const positions = withGapsFilled(positionsAmong(source, texts));
  const first = positions.findIndex((at) => at >= start.paragraph);
  const last = positions.findLastIndex((at) => at <= end.paragraph);
  return { from: inSource(source, first, positions, start), to: inSource(source, last, positions, end) };
}

/**
 * Only what lies between two selected characters.
 * @param {Findings} findings
 * @param {{from: Point, to: Point}} span
 * @returns {Findings}
 */
export function within(findings, { from, to }) {
  const between = (/** @type {Point} */ first, /** @type {Point} */ last) =>
    from.paragraph >= 0 && compare(from, first) <= 0 && compare(last, to) < 0;
  const inside = findings.suggestions.filter(({ edits }) => between(edits[0], endOf(edits[edits.length - 1])));
  const notices = findings.notices.filter((notice) => !isAboutOnePlace(notice) || between(notice.place, notice.place));
  return { ...findings, suggestions: withNeedsMet(inside), notices };
}

/**
 * A paragraph that Word reads differently is taken to follow the one before it.
 * @param {number[]} positions
 */
function withGapsFilled(positions) {
  let previous = MISSING;
  return positions.map((position) => {
    previous = position === MISSING ? previous + 1 : position;
    return previous;
  });
}

/**
 * @param {SourceParagraph[]} source
 * @param {number} paragraph
 * @param {number[]} positions
 * @param {Point} point
 * @returns {Point}
 */
function inSource(source, paragraph, positions, point) {
  if (positions[paragraph] !== point.paragraph)
    return { paragraph, offset: positions[paragraph] > point.paragraph ? 0 : Number.MAX_SAFE_INTEGER };
  const characters = [...source[paragraph].text];
  let offset = 0;
  for (let kept = 0; kept < point.offset && offset < characters.length; offset++) if (plain(characters[offset])) kept++;
  return { paragraph, offset };
}

/** @param {Edit} edit @returns {Point} */
function endOf(edit) {
  const { paragraph, offset } = edit;
  return deletesMark(edit)
    ? { paragraph: paragraph + 1, offset: 0 }
    : { paragraph, offset: offset + [...edit.delete].length };
}

/** @param {Point} one @param {Point} other */
function compare(one, other) {
  return one.paragraph - other.paragraph || one.offset - other.offset;
}
