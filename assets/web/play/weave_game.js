// A weave for the playing page.

import { factList, WeaveBoard } from "../board/weave_board.js";
import {
  asPrinted,
  partsOf,
  placeOf,
  readGame,
  shows,
  startingState,
  stateOf,
  writeGame,
} from "../board/weave_state.js";
import { html, say } from "../common/dom.js";
import { History } from "../common/history.js";

/** @param {Weave} weave @param {(below: number) => number} random @returns {Game<WeaveState>} */
export function weaveGame(weave, random) {
  const start = startingState(weave, random);
  const history = new History(start);
  const board = new WeaveBoard(weave, history);
  const list = factList(weave, history);
  return {
    history,
    start,
    board: board.element,
    tools: html("div", { className: "tools" }),
    panel: ["facts", list.element],
    help: say("weaveHelp"),
    partNames: ["theRows", "theColumns", "theTops"].map((word) => say(word)),
    parts: (state) => partsOf(weave, state),
    show() {
      board.show();
      list.show();
    },
    remark: () => "",
    write: (state) => writeGame(weave, state),
    read: (saved) => readGame(weave, saved),
    asPrinted: (saved, map) => asPrinted(weave, saved, map),
    hasTurned: (state) => state.reversed.length > 0,
    hideTurning(isHidden) {
      board.hidesReversing = isHidden;
    },
    zoom: (factor) => board.zoom(factor),
    claims: (state) => [
      ...state.locked.map((strip) => placeOf(weave, state, strip)),
      ...writeGame(weave, state).notes,
    ],
    shows: (state, fact) => shows(weave, state, fact),
    hasTaken(state, facts) {
      const isLocked = (/** @type {Fact} */ fact) =>
        state.locked.some((strip) => weave.strips[strip].name === fact.strip);
      const placed = facts.filter((fact) => fact.holds);
      return placed.length ? placed.every((fact) => shows(weave, state, fact)) : facts.every(isLocked);
    },
    stateOf: (answer) => stateOf(weave, answer),
    pointAt() {},
  };
}
