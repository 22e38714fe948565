// Joins two phones' work on one game.

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) => JSON.stringify(a) === JSON.stringify(b);
const isTable = (/** @type {unknown} */ value) => typeof value === "object" && value !== null;

/**
 * What each has changed since `base`. Where both have changed one thing, `mine` wins. A list of plain values,
 * such as the order of the floors, is one thing.
 * @param {Parsed} base @param {Parsed} mine @param {Parsed} theirs @returns {Parsed}
 */
export function merged(base, mine, theirs) {
  if (same(base, mine)) return theirs;
  if (![base, mine, theirs].every(isTable)) return mine;
  const at = (/** @type {string | number} */ key) => merged(base[key], mine[key], theirs[key]);
  if (Array.isArray(mine)) return mine.every(isTable) ? mine.map((_, index) => at(index)) : mine;
  const entries = Object.keys({ ...theirs, ...mine }).map((key) => [key, at(key)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
