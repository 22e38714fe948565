import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asPrinted,
  partsOf,
  readGame,
  shows,
  stateOf,
  stepFacts,
  writeGame,
} from "../../assets/web/board/tower_facts.js";
import {
  flip,
  marked,
  mayFlip,
  ON_PATH,
  restack,
  Stack,
  startingState,
  survey,
  withLayer,
} from "../../assets/web/board/tower_state.js";
import { puzzles, throughJson } from "./fixtures.js";

for (const { name, board: tower, facts, written, map, parts } of puzzles.filter(
  ({ kind }) => kind === "tower",
)) {
  const solved = stateOf(tower, facts);
  const surveyOf = (state) => survey(new Stack(tower, state), state);

  test(`${name}: the answer reaches the summit, and has Python's parts`, () => {
    assert.deepEqual(partsOf(tower, solved), parts);
    assert.deepEqual([surveyOf(solved).reachesSummit, [...surveyOf(solved).faults]], [true, []]);
    assert.ok(facts.every((fact) => shows(tower, solved, fact)));
  });

  test(`${name}: without any one step, it does not`, () => {
    for (const [layer, { marks }] of solved.layers.entries()) {
      for (const key of Object.keys(marks).filter((each) => ON_PATH.includes(marks[each])))
        assert.equal(surveyOf(marked(solved, layer, key, undefined)).reachesSummit, false, key);
    }
  });

  for (const [layer, { name: floor, steps }] of tower.layers.entries()) {
    const ring = steps.filter(({ a, b }) => a.startsWith("r1c") && b.startsWith("r1c"));
    if (ring.length !== tower.around) continue;
    test(`${name}: a ring round ${floor} is a fault`, () => {
      let state = startingState(tower, () => 0);
      for (const { a, b } of ring) state = marked(state, layer, `${a}|${b}`, "path");
      assert.equal(surveyOf(state).faults.size, tower.around);
    });
  }

  test(`${name}: a game in the file's terms is carried over to the printed ones`, () => {
    const old = stateOf(written.board, written.facts);
    const saved = throughJson(writeGame(written.board, old, stepFacts(written.board, old)));
    const state = readGame(tower, asPrinted(tower, saved, map));
    assert.deepEqual(partsOf(tower, state), parts);
    assert.ok(facts.every((fact) => shows(tower, state, fact)));
  });

  test(`${name}: a game comes back as it was saved, and a damaged one is refused`, () => {
    const state = withLayer(marked(solved, 1, "colour r1c1", "2"), 1, { locked: true });
    const saved = throughJson(writeGame(tower, state, stepFacts(tower, state)));
    assert.deepEqual(readGame(tower, saved), state);
    assert.throws(() => readGame(tower, { ...saved, assembly: saved.assembly.slice(1) }));
    assert.throws(() => readGame(tower, { ...saved, facts: [{ between: ["garden:r1c1", "deck:r1c1"] }] }));
  });

  test(`${name}: pins and locks hold, and two flips are none`, () => {
    const start = startingState(tower, (below) => below - 1);
    for (const [layer, { pin }] of tower.layers.entries()) {
      const stands = { ...start.layers[layer], position: start.order.indexOf(layer) };
      for (const key of Object.keys(pin)) assert.equal(stands[key], pin[key] ?? stands[key]);
      const locked = withLayer(start, layer, { locked: true });
      for (const level of start.order.keys()) assert.equal(restack(tower, locked, layer, level), locked);
      if (mayFlip(tower, layer))
        assert.deepEqual(flip(tower, flip(tower, start, layer, 2.5), layer, 2.5), start);
    }
  });
}
