import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asPrinted,
  crossing,
  judged,
  lineFrom,
  moved,
  partsOf,
  readGame,
  shows,
  startingState,
  stateOf,
  toggled,
  writeGame,
} from "../../assets/web/board/weave_state.js";
import { puzzles, throughJson } from "./fixtures.js";

for (const { name, board: weave, facts, written, map, parts, ends } of puzzles.filter(
  ({ kind }) => kind === "weave",
)) {
  const solved = stateOf(weave, facts);

  test(`${name}: the answer has Python's parts, and its lines end where Python's do`, () => {
    assert.deepEqual(partsOf(weave, solved), parts);
    for (const [person, end] of Object.entries(ends)) assert.equal(lineFrom(weave, solved, person).end, end);
  });

  test(`${name}: a fact that is marked true comes to the top, and two clash`, () => {
    const start = startingState(weave, () => 0);
    const { row, column } = crossing(weave, start, 0, 0);
    const one = judged(start, column.id, true);
    assert.equal(crossing(weave, one, 0, 0).upper.id, column.id);
    assert.equal(crossing(weave, judged(one, row.id, true), 0, 0).isClash, true);
    assert.deepEqual(judged(one, column.id, true), start);
  });

  test(`${name}: a strip moves past others, but not a locked one`, () => {
    const [first, second, ...rest] = solved.rows;
    assert.deepEqual(moved(solved, first, 1).rows, [second, first, ...rest]);
    assert.deepEqual(moved(toggled(solved, "locked", second), first, 1).rows, solved.rows);
  });

  test(`${name}: a game in the file's terms is carried over to the printed ones`, () => {
    const old = stateOf(written.board, written.facts);
    const saved = throughJson(writeGame(written.board, old));
    const state = readGame(weave, asPrinted(weave, saved, map));
    assert.deepEqual(partsOf(weave, state), parts);
    assert.ok(facts.every((fact) => shows(weave, state, fact)));
  });

  test(`${name}: a game comes back as it was saved, and a damaged one is refused`, () => {
    const { key, isColumnUp } = crossing(weave, solved, 0, 1);
    const state = { ...toggled(solved, "locked", 0), tops: { [key]: !isColumnUp } };
    const saved = throughJson(writeGame(weave, state));
    assert.deepEqual(readGame(weave, saved), state);
    assert.throws(() => readGame(weave, { ...saved, rows: saved.columns }));
    assert.throws(() => readGame(weave, { ...saved, on_top: [] }));
  });
}
