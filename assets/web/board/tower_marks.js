// What is drawn on a layer, as shapes. The hues are Okabe and Ito's, and no two marks differ in hue alone.

import { remembering } from "../common/helpers.js";
import { pathData } from "../common/shapes.js";
import { GAP, isRim, keyOf, ON_PATH } from "./tower_state.js";

export const NOTE_COLOURS = ["#f0e442a0", "#56b4e990", "#cc79a790", "#1d243050"];
export const FAULT = "#7b1fa2";

/** @typedef {{path: string, branch: string, cross: string, width: number, dashed?: boolean}} Ink */

/** @type {Ink} */
export const INK = { path: "#d55e00", branch: "#009e73", cross: "#59626f", width: 0.15 };
/** @type {Ink} */
export const TRIAL_INK = { path: "#0072b2", branch: "#0072b2", cross: "#0072b2", width: 0.12, dashed: true };

/** A step's lines; over a rim, they run on to the middle of the joint. @param {Step} step @returns {Point[][]} */
export function waysOf(step) {
  if (!isRim(step)) return step.ways;
  const [x, y] = step.ways[0][step.ways[0].length - 1];
  return [[...step.ways[0], [x, y + (step.b === "top" ? -GAP : GAP) / 2]]];
}

/** The middle of a step, and its direction there. */
export const middleOf = remembering((/** @type {Step} */ step) => {
  const pieces = waysOf(step).flatMap((way) =>
    way
      .slice(1)
      .map((to, i) => ({ from: way[i], to, length: Math.hypot(to[0] - way[i][0], to[1] - way[i][1]) })),
  );
  const total = pieces.reduce((sum, piece) => sum + piece.length, 0);
  let left = isRim(step) ? Math.max(total - GAP / 2, (0.8 * GAP) / 2) : total / 2;
  for (const { from, to, length } of pieces) {
    if (length && left <= length + 1e-6) {
      const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
      return { x: from[0] + dx * left, y: from[1] + dy * left, dx, dy };
    }
    left -= length;
  }
  return { x: pieces[0].from[0], y: pieces[0].from[1], dx: 1, dy: 0 };
});

/** @param {number} x @param {number} y @param {number} r @returns {Point[][]} */
const crossAt = (x, y, r) => [
  [
    [x - r, y - r],
    [x + r, y + r],
  ],
  [
    [x - r, y + r],
    [x + r, y - r],
  ],
];

/** @param {Cell} cell @param {number} inset @returns {Point[]} */
export function cellOutline({ at: [x, y], width }, inset = 0) {
  const [right, down] = [width / 2 - inset, 0.5 - inset];
  return [
    [x - right, y - down],
    [x + right, y - down],
    [x + right, y + down],
    [x - right, y + down],
    [x - right, y - down],
  ];
}

/**
 * @param {Layer} layer @param {Marks} marks @param {Ink} ink
 * @param {(points: Point[]) => string} trace How a line of the unrolled layer is drawn.
 * @returns {Shape[]}
 */
export function markShapes(layer, marks, ink, trace = pathData) {
  /** @type {Record<string, Point[][]>} */
  const lines = { path: [], branch: [], cross: [], arrow: [] };
  /** @type {Shape[]} */
  const tints = [];
  for (const step of layer.steps) {
    const mark = marks[keyOf(step)];
    if (!mark) continue;
    const { x, y, dx, dy } = middleOf(step);
    if (mark === "cross") lines.cross.push(...crossAt(x, y, 0.1));
    else lines[ON_PATH.includes(mark) ? "path" : "branch"].push(...waysOf(step));
    const r = { forward: 0.13, back: -0.13 }[mark];
    if (r)
      lines.arrow.push([
        [x - r * (dx + 1.6 * dy), y - r * (dy - 1.6 * dx)],
        [x + r * dx, y + r * dy],
        [x - r * (dx - 1.6 * dy), y - r * (dy + 1.6 * dx)],
      ]);
  }
  for (const cell of layer.cells) {
    const colour = NOTE_COLOURS[Number(marks[`colour ${cell.name}`]) - 1];
    if (colour) tints.push({ colour, path: trace(cellOutline(cell, 0.04)) });
    if (marks[`cross ${cell.slot}`]) lines.cross.push(...crossAt(...cell.at, 0.16 * Math.min(1, cell.width)));
  }
  const pens = {
    branch: { colour: ink.branch, width: 0.5 * ink.width, dashed: ink.dashed },
    path: { colour: ink.path, width: ink.width, dashed: ink.dashed },
    arrow: { colour: ink.path, width: 0.08 },
    cross: { colour: ink.cross, width: 0.05 },
  };
  const drawn = Object.entries(pens).filter(([kind]) => lines[kind].length);
  return [...tints, ...drawn.map(([kind, pen]) => ({ ...pen, path: lines[kind].map(trace).join("") }))];
}

/** All of a layer's marks, with those of a trial set apart. @param {Layer} layer @param {Marks} marks @param {Marks} [before] @param {(points: Point[]) => string} [trace] */
export function inkedShapes(layer, marks, before = marks, trace = pathData) {
  const those = (/** @type {boolean} */ isOld) =>
    Object.fromEntries(Object.entries(marks).filter(([key, mark]) => (before[key] === mark) === isOld));
  return [
    ...markShapes(layer, those(true), INK, trace),
    ...markShapes(layer, those(false), TRIAL_INK, trace),
  ];
}

/** Written letters, upright however the floor stands. @param {Layer} layer @param {LayerState} state @returns {Shape[]} */
export function letterShapes(layer, { marks, flipped }) {
  return layer.cells.flatMap(({ slot, at }) => {
    const text = marks[`letter ${slot}`];
    const disc = { colour: "#fbf8f1", path: pathData([at, at]), width: 0.6 };
    return text ? [disc, { colour: "#0072b2", text, at, size: 0.55, angle: flipped ? 180 : 0 }] : [];
  });
}

/** A frame in each of these cells that is on the layer. @param {Layer} layer @param {string[]} cells Such as "silo:r1c2". @returns {Shape[]} */
export function cellHighlights(layer, cells, colour = FAULT) {
  const chosen = layer.cells.filter(({ name }) => cells.includes(`${layer.name}:${name}`));
  return chosen.map((cell) => ({ colour, width: 0.07, path: pathData(cellOutline(cell, 0.1)) }));
}

/** How many lines meet at each place. */
export const degrees = remembering((/** @type {Marks} */ marks) => {
  const counts = new Map();
  for (const [key, mark] of Object.entries(marks)) {
    if (mark !== "branch" && !ON_PATH.includes(mark)) continue;
    for (const end of key.split("|")) counts.set(end, (counts.get(end) ?? 0) + 1);
  }
  return counts;
});

/** Whether a line already passes one end of a step, which then needs no cross. @param {Marks} marks @param {string} key */
export function isShutOut(marks, key) {
  return key.split("|").some((end) => /\d/.test(end) && degrees(marks).get(end) > 1);
}

/** Without arrows, and without the crosses that go without saying. @param {Marks} marks @returns {Marks} */
export function plainly(marks) {
  const kept = Object.entries(marks).filter(([key, mark]) => mark !== "cross" || !isShutOut(marks, key));
  return Object.fromEntries(kept.map(([key, mark]) => [key, ON_PATH.includes(mark) ? "path" : mark]));
}
