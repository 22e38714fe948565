// A tower for play/main.js.

import { TowerBoard } from "../board/tower_board.js";
import {
  asPrinted,
  keysOf,
  markOf,
  partsOf,
  readGame,
  shows,
  standingFacts,
  stateOf,
  stepFacts,
  writeGame,
} from "../board/tower_facts.js";
import { cellHighlights, isShutOut } from "../board/tower_marks.js";
import { drawingTools, ToolBar } from "../board/tower_pens.js";
import { towerScene } from "../board/tower_scene.js";
import { Stack, startingState, survey } from "../board/tower_state.js";
import { say } from "../common/dom.js";
import { History } from "../common/history.js";

/** @param {Tower} tower @param {(below: number) => number} random @returns {Game<TowerState>} */
export function towerGame(tower, random) {
  const start = startingState(tower, random);
  const history = new History(start);
  const board = new TowerBoard(tower, history, true);
  const scene = towerScene(board);
  const { move, path, cross, arrow, branch, letter, colour } = drawingTools(board);
  const bar = new ToolBar(board);
  const optional = [
    ...(tower.layers[0].hasBranches ? [branch] : []),
    ...(letter.choices?.length ? [letter] : []),
  ];
  bar.offer([move, path, cross, arrow, ...optional, colour], 1);
  /** @type {Shape[][]} */
  let highlights = [];

  /** A path that leads to the summit vouches for every layer; until then only a lock does. @param {TowerState} state */
  const claims = (state) => {
    const stack = board.stack.fits(tower, state) ? board.stack : new Stack(tower, state);
    const isWhole = survey(stack, state).reachesSummit;
    const sure = state.order.filter((layer) => isWhole || state.layers[layer].locked);
    return [...standingFacts(tower, state, sure), ...stepFacts(tower, state)];
  };
  return {
    history,
    start,
    claims,
    board: board.element,
    tools: bar.element,
    panel: ["space", scene.element],
    help: say("towerHelp"),
    partNames: [...tower.layers.map(() => ""), say("theAssembly")],
    parts: (state) => partsOf(tower, state),
    show(rightParts) {
      board.decorate = (layer) => ({ isRight: rightParts[layer], extra: highlights[layer] });
      board.show();
      scene.show();
    },
    remark(state) {
      if (!board.survey.reachesSummit) return "";
      return say(
        tower.layers[0].hasBranches && !keysOf(state.layers[0].marks, ["branch"]).length
          ? "needsBranches"
          : "notYet",
      );
    },
    write: (state) => writeGame(tower, state, claims(state)),
    read: (saved) => readGame(tower, saved),
    asPrinted: (saved, map) => asPrinted(tower, saved, map),
    hasTurned: (state) => state.layers.some(({ flipped }, layer) => flipped !== start.layers[layer].flipped),
    hideTurning(isHidden) {
      board.hidesFlips = isHidden;
    },
    zoom: (factor) => board.zoom(factor),
    shows: (state, fact) => shows(tower, state, fact),
    hasTaken(state, facts) {
      // Few solvers draw every cross, so a step that finds lines too is taken once those are drawn.
      const lines = facts.filter((fact) => fact.path !== false);
      const isCrossed = (/** @type {Fact} */ fact) => {
        const step = markOf(tower, fact);
        return (
          !step ||
          step.key in state.layers[step.layer].marks ||
          isShutOut(state.layers[step.layer].marks, step.key)
        );
      };
      return lines.length ? lines.every((fact) => shows(tower, state, fact)) : facts.every(isCrossed);
    },
    stateOf: (answer) => stateOf(tower, answer),
    pointAt(cells) {
      highlights = tower.layers.map((layer) => cellHighlights(layer, cells));
      board.show();
      const first = highlights.findIndex((shapes) => shapes.length);
      if (first >= 0) board.reveal(first);
    },
  };
}
