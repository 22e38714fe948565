// What test_state.py has written.

import { readFileSync } from "node:fs";

export const { puzzles, hashes } = JSON.parse(readFileSync(process.env.FIXTURES, "utf8"));

/** As it comes back from a file. */
export const throughJson = (value) => JSON.parse(JSON.stringify(value));
