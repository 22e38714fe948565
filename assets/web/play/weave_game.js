// A weave for the playing page.

import { factList, WeaveBoard } from "../board/weave_board.js";
import {
  asPrinted,
  crossings,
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
  /** The first of these strips that does not lie as in the answer. @param {WeaveState} state @param {WeaveState} solved @param {number[]} strips */
  const misplaced = (state, solved, strips) => {
    const strip = strips.find((each) => !shows(weave, solved, placeOf(weave, state, each)));
    return strip === undefined ? undefined : { word: "mistakeStanding", name: weave.strips[strip].name };
  };
  /** @param {ReturnType<typeof crossings>} among @param {WeaveState} solved */
  const falseOnTop = (among, solved) => {
    const wrong = among.find(({ upper }) => !solved.truths[upper.id]);
    const marks = { A: `r${(wrong?.r ?? 0) + 1}c${(wrong?.c ?? 0) + 1}` };
    return wrong && { word: "mistakeTop", name: weave.strips[wrong.upper.strip].name, marks };
  };
  return {
    history,
    start,
    board: board.element,
    tools: html("div", { className: "tools" }),
    panel: ["facts", list.element],
    goal: say("weaveGoal"),
    help: (isTouch) =>
      /** @type {HelpLine[]} */ (
        [
          [isTouch ? "weaveTouch" : "weaveMouse"],
          ["weaveCards"],
          ["laneHelp", "up"],
          weave.reversible && !board.hidesReversing && ["reverseHelp", "flip"],
          ["lockHelp", "lock"],
          !isTouch && ["weaveKeys"],
        ].filter(Boolean)
      ),
    titleOf: (part) => part,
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
    mistake(state, answer) {
      const solved = stateOf(weave, answer);
      const note = writeGame(weave, state).notes.find((each) => !shows(weave, solved, each));
      if (note) return { word: "mistakeTruth", name: note.strip, cell: note.cell };
      // Once every strip is in its place, each fact on top is meant to be there.
      const isLaid = !misplaced(state, solved, [...weave.strips.keys()]);
      const meant = crossings(weave, state).filter(({ key }) => isLaid || key in state.tops);
      return misplaced(state, solved, state.locked) ?? falseOnTop(meant, solved);
    },
    missing: (state, answer) => misplaced(state, stateOf(weave, answer), [...weave.strips.keys()]),
    hasTaken(state, facts) {
      const isLocked = (/** @type {Fact} */ fact) =>
        state.locked.some((strip) => weave.strips[strip].name === fact.strip);
      const placed = facts.filter((fact) => fact.holds);
      return placed.length ? placed.every((fact) => shows(weave, state, fact)) : facts.every(isLocked);
    },
    pointAt: (pointing) => board.pointAt(pointing),
  };
}
