// Small functions that need no page, so that the state modules run under Node too.

/** @param {number} x @param {number} low @param {number} high */
export const clamp = (x, low, high) => Math.min(high, Math.max(low, x));

/** @param {number} x @param {number} period */
export const modulo = (x, period) => ((x % period) + period) % period;

/** @template T @param {T[]} items @param {(item: T) => number} cost @returns {T | undefined} */
export function least(items, cost) {
  let [best, lowest] = [/** @type {T | undefined} */ (undefined), Infinity];
  for (const item of items) {
    const value = cost(item);
    if (value < lowest) [best, lowest] = [item, value];
  }
  return best;
}

/** Works `make` out once for each object. @template {object} Key @template Value @param {(key: Key) => Value} make @returns {(key: Key) => Value} */
export function remembering(make) {
  const known = new WeakMap();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key);
}
