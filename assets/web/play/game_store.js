// Where a game is kept between visits: this browser's storage.

import { store, stored } from "../common/storage.js";

/** @param {string} puzzle Its hash. @returns {GameStore} */
export function browserStore(puzzle) {
  const key = `towerweave ${puzzle}`;
  return {
    load: () => stored(key),
    save: (game) => store(key, game),
    older: () =>
      Object.keys(localStorage)
        .map(stored)
        .filter((each) => each?.game === 1),
    watch(look) {
      // A tab that was asleep has heard of no change, so it looks again when it comes back.
      for (const news of ["storage", "pageshow", "focus", "visibilitychange"]) addEventListener(news, look);
    },
  };
}
