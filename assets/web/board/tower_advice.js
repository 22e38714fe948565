// A tower's board held against its answer: what is wrong, what is missing, and what a hint shows.

import { remembering } from "../common/helpers.js";
import { badge, pathData } from "../common/shapes.js";
import { markOf, marksOf, shows, standingFacts, stateOf, stepFacts } from "./tower_facts.js";
import { cellHighlights, degrees, FAULT, isShutOut, markShapes } from "./tower_marks.js";
import { keyOf, ON_PATH } from "./tower_state.js";

const NEWS = { path: "#0072b2", branch: "#009e73", cross: "#0072b2", width: 0.13, dashed: true };
const ON_A_RIM = /:(top|bottom)$/;

/** A place such as "silo:r1c2", as its layer's number and its own name. @param {Tower} tower @param {string} place */
function split(tower, place) {
  const at = place.lastIndexOf(":");
  return {
    layer: tower.layers.findIndex(({ name }) => name === place.slice(0, at)),
    name: place.slice(at + 1),
  };
}

/** The letter of each cell that a word runs through. */
const lettersOf = remembering((/** @type {Fact[]} */ answer) => {
  const [next, letters] = [new Map(answer.map(({ from, to }) => [from, to])), new Map()];
  for (let { at, word = "" } of answer) {
    for (const letter of word) {
      letters.set(at, letter);
      at = next.get(at);
    }
  }
  return letters;
});

/** @param {Tower} tower @param {Fact} fact @param {string} kind @returns {Flaw} */
function flawOf(tower, fact, kind) {
  const step = markOf(tower, fact);
  if (!step) return { word: "mistakeStanding", name: fact.layer ?? "" };
  const [A, B] = (fact.between ?? [fact.from ?? "", fact.to ?? ""]).filter((end) => !ON_A_RIM.test(end));
  return {
    word: kind + (B ? "Between" : "Rim"),
    name: tower.layers[step.layer].name,
    marks: B ? { A, B } : { A },
  };
}

/** @param {Tower} tower @param {TowerState} state @param {Fact[]} claims @param {Fact[]} answer @returns {Flaw | undefined} */
export function mistake(tower, state, claims, answer) {
  const solved = stateOf(tower, answer);
  const wrong = claims.find((fact) => !shows(tower, solved, fact));
  if (wrong) return flawOf(tower, wrong, "mistake");
  for (const [layer, { name, cells, points }] of tower.layers.entries()) {
    const [marks, right] = [state.layers[layer].marks, Object.entries(solved.layers[layer].marks)];
    const passed = new Set(right.flatMap(([key, mark]) => (ON_PATH.includes(mark) ? key.split("|") : [])));
    for (const cell of points.length ? [] : cells) {
      const [A, letter] = [`${name}:${cell.name}`, marks[`letter ${cell.name}`]];
      if (marks[`cross ${cell.name}`] && passed.has(cell.name))
        return { word: "mistakeCross", name, marks: { A } };
      if (letter && letter !== lettersOf(answer).get(A)) return { word: "mistakeLetter", name, marks: { A } };
    }
  }
}

/** @param {Tower} tower @param {TowerState} state @param {Fact[]} answer */
export function missing(tower, state, answer) {
  const solved = stateOf(tower, answer);
  const facts = [...standingFacts(tower, solved, solved.order), ...stepFacts(tower, solved)];
  const fact = facts.find((each) => !shows(tower, state, each));
  return fact && flawOf(tower, fact, "missing");
}

/** Few solvers draw every cross, so a step that finds lines too is taken once those are drawn. @param {Tower} tower @param {TowerState} state @param {Fact[]} facts @param {Fact[]} answer */
export function hasTaken(tower, state, facts, answer) {
  const isLine = (/** @type {Fact} */ fact) =>
    "layer" in fact || (markOf(tower, fact)?.mark ?? "cross") !== "cross";
  if (facts.some(isLine)) return facts.filter(isLine).every((fact) => shows(tower, state, fact));
  /** @param {number} layer @param {string} key */
  const isClosed = (layer, key) => {
    const { marks } = state.layers[layer];
    const isCrossed =
      !tower.layers[layer].points.length && key.split("|").some((end) => marks[`cross ${end}`]);
    return key in marks || isShutOut(marks, key) || isCrossed;
  };
  const lacking = answer.filter((fact) => !shows(tower, state, fact));
  const unfinished = new Set(lacking.map((fact) => markOf(tower, fact)?.layer));
  return facts.every((fact) => {
    const step = markOf(tower, fact);
    if (step) return !unfinished.has(step.layer) || isClosed(step.layer, step.key);
    const { layer, name } = split(tower, fact.at ?? "");
    if (!unfinished.has(layer)) return true;
    const { marks } = state.layers[layer];
    if (fact.path !== false) return degrees(marks).has(name) || `letter ${name}` in marks;
    const ways = tower.layers[layer].steps.filter(({ a, b }) => a === name || b === name);
    return ways.every((way) => isClosed(layer, keyOf(way)));
  });
}

/** For each layer, the shapes of a hint and the points that must be in sight. @param {Tower} tower @param {TowerState} state @param {Pointing} pointing */
export function hintShapes(tower, state, { cells = [], marks, facts = [], clues }, colour = FAULT) {
  const clued = clues?.flatMap(({ layer, cells = [] }) => cells.map((cell) => `${layer}:${cell}`)) ?? cells;
  const news = marksOf(
    tower,
    facts.filter((fact) => fact.path === false || !shows(tower, state, fact)),
  );
  return tower.layers.map((layer, number) => {
    const { flipped } = state.layers[number];
    const frames = layer.points.length ? cells.filter((cell) => clued.includes(cell)) : cells;
    const framed = layer.cells.filter(({ name }) => frames.includes(`${layer.name}:${name}`));
    const dots = layer.points.filter(({ name }) => cells.includes(`${layer.name}:${name}`));
    const letters = Object.entries(marks ?? {}).flatMap(([letter, place]) => {
      const { layer: own, name } = split(tower, place);
      const at = own === number && letterPlace(layer, name, flipped, frames.includes(place));
      return at ? [{ letter, at }] : [];
    });
    const shapes = [
      ...cellHighlights(layer, facts.length ? [] : frames, colour),
      ...(framed.length || facts.length ? [] : dots).map(({ at }) => ({
        colour,
        width: 0.25,
        path: pathData([at, at]),
      })),
      ...markShapes(layer, news[number], NEWS),
      ...letters.flatMap(({ letter, at }) => badge(letter, at, flipped ? 180 : 0)),
    ];
    return { shapes, points: (letters.length ? letters : framed.length ? framed : dots).map(({ at }) => at) };
  });
}

/**
 * In a cell's corner, clear of its clue. On the deck a name is a point's, unless the hint frames that cell.
 * @param {Layer} layer @param {string} name @param {boolean} isFlipped @param {boolean} isFramed @returns {Point | undefined}
 */
function letterPlace(layer, name, isFlipped, isFramed) {
  if (name === "top" || name === "bottom") return [0.5, name === "top" ? 0 : layer.rows];
  const [cell, point] = [
    layer.cells.find(({ slot }) => slot === name),
    layer.points.find((each) => each.name === name),
  ];
  if (!cell || (point && !isFramed)) return point?.at;
  const inset = isFlipped ? -0.28 : 0.28;
  return [cell.at[0] - inset * Math.min(1, cell.width), cell.at[1] - inset];
}
