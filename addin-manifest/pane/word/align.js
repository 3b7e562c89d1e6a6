// Finds the server's paragraphs among Word's. Indexes are only hints: Word counts differently, and the user types on.

import { plain } from "./plain.js";
import { canTrack } from "./word.js";

/** @import { OpenDocument } from "./word.js" */

export const MISSING = -1;

/**
 * For each of the server's paragraphs, the index of Word's with the same text, or MISSING.
 * @param {OpenDocument} word
 * @param {SourceParagraph[]} source
 * @param {Word.Paragraph[]} paragraphs
 */
export async function positionsIn(word, source, paragraphs) {
  const texts = paragraphs.map(({ text }) => text);
  const positions = positionsAmong(source, texts);
  const matched = new Set(positions);
  if (!canTrack() || texts.every((_, at) => matched.has(at))) return positions;
  // In some views a paragraph's text includes its tracked deletions.
  const current = paragraphs.map((paragraph, at) => (matched.has(at) ? texts[at] : word.currentText(paragraph)));
  return positionsAmong(source, await Promise.all(current));
}

/** @param {SourceParagraph[]} source @param {string[]} texts */
export function positionsAmong(source, texts) {
  const body = source.filter(({ story }) => story === "body");
  return align(
    body.map(({ text }) => plain(text)),
    texts.map(plain),
  );
}

/**
 * Whether paragraphs `first` to `last` were all found, and still follow one another.
 * @param {number[]} positions
 * @param {{first: number, last: number}} reach
 */
export function inPlace(positions, { first, last }) {
  if (last >= positions.length || positions[first] === MISSING) return false;
  return positions.slice(first, last + 1).every((position, at) => position === positions[first] + at);
}

/**
 * A patience diff: texts that occur once on each side are pinned first, and the gaps between them filled in order.
 * @param {string[]} ours
 * @param {string[]} theirs
 */
export function align(ours, theirs) {
  const positions = ours.map(() => MISSING);
  let [from, to] = [0, 0];
  for (const [our, their] of [...longestRising(uniquePairs(ours, theirs)), [ours.length, theirs.length]]) {
    for (const [one, other] of pairsInOrder(ours.slice(from, our), theirs.slice(to, their)))
      positions[from + one] = to + other;
    if (our < ours.length) positions[our] = their;
    [from, to] = [our + 1, their + 1];
  }
  return positions;
}

/** @param {string[]} ours @param {string[]} theirs */
function uniquePairs(ours, theirs) {
  const [here, there] = [ours, theirs].map((texts) => {
    /** @type {Map<string, number>} */
    const once = new Map();
    for (const [at, text] of texts.entries()) once.set(text, once.has(text) ? MISSING : at);
    return once;
  });
  return [...here].map(([text, at]) => [at, there.get(text) ?? MISSING]).filter((pair) => !pair.includes(MISSING));
}

/**
 * The most pairs that keep their order on both sides.
 * @param {number[][]} pairs
 */
function longestRising(pairs) {
  /** @typedef {{pair: number[], previous?: Link}} Link */
  /** @type {Link[]} The run of each length that ends lowest. */
  const ends = [];
  for (const pair of pairs) {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ends[middle].pair[1] < pair[1]) low = middle + 1;
      else high = middle;
    }
    ends[low] = { pair, previous: ends[low - 1] };
  }
  const run = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}

/**
 * Pairs the common end, then walks from the start, stepping over small differences.
 * @param {string[]} ours
 * @param {string[]} theirs
 */
function* pairsInOrder(ours, theirs) {
  let [ourEnd, theirEnd, our, their] = [ours.length, theirs.length, 0, 0];
  while (our < ourEnd && their < theirEnd && ours[our] === theirs[their]) yield [our++, their++];
  while (our < ourEnd && their < theirEnd && ours[ourEnd - 1] === theirs[theirEnd - 1]) yield [--ourEnd, --theirEnd];
  while (our < ourEnd && their < theirEnd) {
    if (ours[our] === theirs[their]) {
      yield [our++, their++];
    } else if (ourEnd - our === theirEnd - their) {
      [our, their] = [our + 1, their + 1];
    } else if (ourEnd - our > theirEnd - their) {
      our++;
    } else {
      their++;
    }
  }
}
