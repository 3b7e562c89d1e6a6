// Fixing only the selection: the whole document is still checked, because the lines around it are evidence.

import { deletesMark, keptTogether } from "../common/edits.js";
import { Failure } from "../common/failure.js";
import { MISSING, positionsAmong } from "./align.js";
import { plain } from "./plain.js";
import { withDocument } from "./word.js";

/** @typedef {{paragraph: number, offset: number}} Point */
/** @typedef {{texts: string[], start: Point, end: Point}} Selected Offsets count the characters that `plain` keeps. */

/** @returns {Promise<Selected>} */
export function readSelection() {
  return withDocument(async (word) => {
    const selection = word.selection();
    const [paragraphs, text] = await Promise.all([word.paragraphs(), word.text(selection)]);
    const relation = (/** @type {number} */ at) => word.relation(paragraphs[at], selection);
    if (!text || (await relation(0)) === "Unrelated") throw new Failure("no_selection");
    const [first, after] = await Promise.all([
      firstWhere(paragraphs.length, async (at) => !["Before", "AdjacentBefore"].includes(await relation(at))),
      firstWhere(paragraphs.length, async (at) => ["After", "AdjacentAfter"].includes(await relation(at))),
    ]);
    const point = async (/** @type {number} */ paragraph, /** @type {"Start" | "End"} */ edge) => {
      const before = word.upTo(paragraphs[paragraph], selection, edge);
      return { paragraph, offset: [...plain(await word.currentText(before))].length };
    };
    const [start, end] = await Promise.all([point(first, "Start"), point(after - 1, "End")]);
    return { texts: paragraphs.map((paragraph) => paragraph.text), start, end };
  });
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
 * Only what lies between two selected characters.
 * @param {Findings} findings
 * @param {Selected} selected
 * @returns {Findings}
 */
export function within(findings, { texts, start, end }) {
  const positions = withGapsFilled(positionsAmong(findings.paragraphs, texts));
  const from = inSource(
    findings.paragraphs,
    positions.findIndex((at) => at >= start.paragraph),
    positions,
    start,
  );
  const to = inSource(
    findings.paragraphs,
    positions.findLastIndex((at) => at <= end.paragraph),
    positions,
    end,
  );
  const between = (/** @type {Point} */ first, /** @type {Point} */ last) =>
    from.paragraph >= 0 && compare(from, first) <= 0 && compare(last, to) < 0;
  const suggestions = keptTogether(findings.suggestions, ({ edits }) =>
    between(edits[0], endOf(edits[edits.length - 1])),
  );
  return { ...findings, suggestions, notices: findings.notices.filter(({ place }) => between(place, place)) };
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
    return { paragraph, offset: positions[paragraph] > point.paragraph ? 0 : Infinity };
  const characters = [...source[paragraph].text];
  let offset = 0;
  for (let kept = 0; kept < point.offset && offset < characters.length; offset++)
    kept += Number(plain(characters[offset]) !== "");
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
