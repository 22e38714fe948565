// A tower for play/main.js.

import { hasTaken, hintShapes, missing, mistake } from "../board/tower_advice.js";
import { TowerBoard } from "../board/tower_board.js";
import { asPrinted, partsOf, readGame, standingFacts, stepFacts, writeGame } from "../board/tower_facts.js";
import { drawingTools, ToolBar } from "../board/tower_pens.js";
import { towerScene } from "../board/tower_scene.js";
import { Stack, startingState, survey, withLayer } from "../board/tower_state.js";
import { data, say } from "../common/dom.js";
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
  /** @type {Game<TowerState>} */
  const game = {
    history,
    start,
    board: board.element,
    tools: bar.element,
    panel: ["space", scene.element],
    goal: say("towerGoal"),
    help(isTouch) {
      const icons = [...(tower.flips && !board.hidesFlips ? ["flip"] : []), "lock", "path", "cross", "arrow"];
      if (optional.includes(branch)) icons.push("branch");
      if (optional.includes(letter)) icons.push("letter");
      return [
        [isTouch ? "towerTouch" : "towerMouse"],
        ["towerSeam"],
        ["gripHelp", "move"],
        ["slideHelp", "slide"],
        ...[...icons, "colour"].map((name) => /** @type {HelpLine} */ ([`${name}Help`, name])),
        ...(isTouch ? [] : [/** @type {HelpLine} */ (["towerKeys"])]),
      ];
    },
    titleOf: (part) => tower.layers.find(({ name }) => name === part)?.title ?? part,
    partNames: [...tower.layers.map(() => ""), say("theAssembly")],
    parts: (state) => partsOf(tower, state),
    show(rightParts) {
      board.decorate = (layer) => ({ isRight: rightParts[layer], over: highlights[layer] });
      board.show();
      scene.show();
    },
    remark(isAlmost) {
      if (!board.survey.reachesSummit) return "";
      if (!data.whole) return "unchecked";
      const { state } = history;
      const marks = Object.fromEntries(
        Object.entries(state.layers[0].marks).filter(([, mark]) => mark !== "branch"),
      );
      return isAlmost(withLayer(state, 0, { marks })) ? "needsBranches" : "notYet";
    },
    write: (state) => writeGame(tower, state, claims(state)),
    read: (saved) => readGame(tower, saved),
    asPrinted: (saved, map) => asPrinted(tower, saved, map),
    hasTurned: (state) => state.layers.some(({ flipped }, layer) => flipped !== start.layers[layer].flipped),
    hideTurning(isHidden) {
      board.hidesFlips = isHidden;
    },
    zoom: (factor) => board.zoom(factor),
    mistake: (state, answer) => mistake(tower, state, claims(state), answer),
    missing: (state, answer) => missing(tower, state, answer),
    hasTaken: (state, facts, answer) => hasTaken(tower, state, facts, answer),
    pointAt(pointing) {
      const layers = hintShapes(tower, history.state, pointing);
      highlights = layers.map(({ shapes }) => shapes);
      board.show();
      board.bringIntoSight(
        layers.flatMap(({ points }, layer) => points.map((at) => board.stack.onBoard(layer, at))),
      );
    },
  };
  board.onName = (layer) => {
    game.onRule?.(tower.layers[layer].name);
    board.bringIntoSight(
      [0, tower.layers[layer].rows].map((y) => [board.middle, board.stack.tops[layer] + y]),
      0.4,
    );
  };
  return game;
}
