/**
 * Runs of items that weigh `limit` at most, or of one heavier item.
 * @template T
 * @param {T[]} items
 * @param {number} limit
 * @param {(item: T) => number} weigh
 */
export function batches(items, limit, weigh = () => 1) {
  /** @type {T[][]} */
  const found = [];
  let weight = Infinity;
  for (const item of items) {
    weight += weigh(item);
    if (weight > limit) {
      found.push([]);
      weight = weigh(item);
    }
    found[found.length - 1].push(item);
  }
  return found;
}
