// Finds the server's paragraphs among Word's. Indexes are only hints: Word counts differently, and the user types on.

import { plain } from "./plain.js";

export const MISSING = -1;

/**
 * For each of the server's paragraphs, the index of Word's, or MISSING.
 * @param {SourceParagraph[]} source
 * @param {string[]} texts
 */
export function positionsAmong(source, texts) {
  const body = source.filter(({ story }) => story === "body").map(({ text }) => plain(text));
  return withEvenGapsFilled(align(body, texts.map(plain)), texts.length);
}

/**
 * Word reads formulas, hidden text and tracked deletions its own way. Such paragraphs are known by their neighbours,
 * if there are as many between those on both sides.
 * @param {number[]} positions
 * @param {number} count Of Word's paragraphs.
 */
function withEvenGapsFilled(positions, count) {
  const filled = [...positions];
  let [our, their] = [-1, -1];
  for (const [at, position] of [...positions, count].entries()) {
    if (position === MISSING) continue;
    if (at - our === position - their) for (let gap = 1; gap < at - our; gap++) filled[our + gap] = their + gap;
    [our, their] = [at, position];
  }
  return filled;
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
