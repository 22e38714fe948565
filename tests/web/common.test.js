import assert from "node:assert/strict";
import { test } from "node:test";
import { History } from "../../assets/web/common/history.js";
import { sha256 } from "../../assets/web/play/sha256.js";
import { hashes } from "./fixtures.js";

test("the hash is Python's", () => {
  for (const [text, hash] of Object.entries(hashes)) assert.equal(sha256(text), hash);
});

test("a gesture is undone whole, and a new move ends the redoing", () => {
  const history = new History(0);
  history.begin();
  history.change(1);
  history.change(2);
  history.end();
  history.change(3);
  history.undo();
  history.undo();
  assert.deepEqual([history.state, history.future], [0, [3, 2]]);
  history.change(4);
  assert.deepEqual([history.past, history.future], [[0], []]);
});

test("a cancelled gesture leaves no trace", () => {
  const history = new History(0);
  history.begin();
  history.change(1);
  history.cancel();
  assert.deepEqual([history.state, history.past, history.future], [0, [], []]);
});
