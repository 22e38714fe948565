// A tower's state as the facts and notes of a saved game, and back.

import { remembering } from "../common/helpers.js";
import { isDeck, keyOf, ON_PATH, startingState } from "./tower_state.js";

/** @type {Record<string, Fact>} */
const FACTS = { path: { path: true }, cross: { path: false }, branch: { branch: true } };
const NOTE = /^(letter|colour|cross) (.*)$/;

const stepsByKey = remembering(
  (/** @type {Layer} */ layer) => new Map(layer.steps.map((step) => [keyOf(step), step])),
);

/** The drawn steps. @param {Tower} tower @param {TowerState} state @returns {Fact[]} */
export function stepFacts(tower, state) {
  return tower.layers.flatMap(({ name, steps }, layer) =>
    steps.flatMap((step) => {
      const mark = state.layers[layer].marks[keyOf(step)];
      const between = [`${name}:${step.a}`, `${name}:${step.b}`];
      const [from, to] = mark === "back" ? between.toReversed() : between;
      return mark ? [mark in FACTS ? { between, ...FACTS[mark] } : { from, to }] : [];
    }),
  );
}

/** How these layers stand. @param {Tower} tower @param {TowerState} state @param {number[]} layers @returns {Fact[]} */
export function standingFacts(tower, state, layers) {
  return layers.flatMap((number) => {
    const [layer, { flipped, rotation }] = [tower.layers[number].name, state.layers[number]];
    const floor = [
      { layer, position: state.order.indexOf(number) },
      { layer, flipped },
    ];
    return number === 0 ? [] : [...(isDeck(tower, number) ? [] : floor), { layer, rotation }];
  });
}

/** The layer, the step and the mark that a fact is of, if it is of a step that the tower has. @param {Tower} tower @param {Fact} fact */
export function markOf(tower, fact) {
  const [from, to] = fact.between ?? [fact.from, fact.to];
  if (typeof from !== "string" || typeof to !== "string") return undefined;
  const [own, other] = [from, to].map((end) => end.slice(0, end.lastIndexOf(":")));
  const layer = tower.layers.findIndex(({ name }) => name === own && name === other);
  const [a, b] = [from, to].map((end) => end.slice(end.lastIndexOf(":") + 1));
  const steps = tower.layers[layer] && stepsByKey(tower.layers[layer]);
  const step = steps?.get(`${a}|${b}`) ?? steps?.get(`${b}|${a}`);
  if (!step) return undefined;
  const directed = step.a === a ? "forward" : "back";
  const isBranch = "branch" in fact;
  const mark = fact.between ? (isBranch ? fact.branch && "branch" : fact.path ? "path" : "cross") : directed;
  return mark ? { layer, key: keyOf(step), mark } : undefined;
}

/** Each layer's marks. Facts of anything but a step are passed over. @param {Tower} tower @param {Fact[]} facts */
export function marksOf(tower, facts) {
  /** @type {Marks[]} */
  const marks = tower.layers.map(() => ({}));
  for (const { layer, key, mark } of facts.flatMap((fact) => markOf(tower, fact) ?? [])) {
    const old = marks[layer][key];
    if (!old || old === "cross" || old === "path") marks[layer][key] = mark;
  }
  return marks;
}

/** The state that these facts describe; what they leave open stands as it is written. @param {Tower} tower @param {Fact[]} facts */
export function stateOf(tower, facts) {
  /** @type {Fact[]} */
  const said = tower.layers.map(({ name }) =>
    Object.assign({}, ...facts.filter((fact) => fact.layer === name)),
  );
  const pins = tower.layers.map(({ pin }, i) => ({
    position: pin.position ?? said[i].position ?? null,
    flipped: pin.flipped ?? said[i].flipped ?? null,
    rotation: pin.rotation ?? said[i].rotation ?? null,
  }));
  const state = startingState(
    { ...tower, layers: tower.layers.map((layer, i) => ({ ...layer, pin: pins[i] })) },
    () => 0,
  );
  const marks = marksOf(tower, facts);
  return { ...state, layers: state.layers.map((layer, i) => ({ ...layer, marks: marks[i] })) };
}

/** Whether the board shows what a fact says. A cross need not be drawn. @param {Tower} tower @param {TowerState} state @param {Fact} fact */
export function shows(tower, state, fact) {
  const step = markOf(tower, fact);
  if (step) {
    const mark = state.layers[step.layer].marks[step.key];
    if (step.mark === "cross") return !ON_PATH.includes(mark);
    return (
      mark === step.mark ||
      (ON_PATH.includes(step.mark) && ON_PATH.includes(mark) && [mark, step.mark].includes("path"))
    );
  }
  const layer = tower.layers.findIndex(({ name }) => name === fact.layer);
  if (layer < 0) return true;
  const position = state.order.indexOf(layer);
  /** @type {Record<string, unknown>} */
  const stands = {
    ...state.layers[layer],
    layer: fact.layer,
    position,
    under: tower.layers[state.order[position + 1]]?.name,
  };
  return Object.entries(fact).every(([key, value]) => stands[key] === value);
}

/** @param {Tower} tower @param {TowerState} state */
function assemblyOf(tower, { order, layers }) {
  return order.slice(1).map((layer) => ({
    layer: tower.layers[layer].name,
    flipped: layers[layer].flipped,
    rotation: layers[layer].rotation,
  }));
}

/** The steps that have one of these marks. @param {Marks} marks @param {string[]} kinds */
export const keysOf = (marks, kinds) =>
  Object.keys(marks)
    .filter((key) => key.includes("|") && kinds.includes(marks[key]))
    .sort();

/** Each layer's path and branches, then the assembly. @param {Tower} tower @param {TowerState} state */
export function partsOf(tower, state) {
  const lines = state.layers.map(({ marks }) => [keysOf(marks, ON_PATH), keysOf(marks, ["branch"])]);
  return [...lines, assemblyOf(tower, state).map(Object.values)];
}

/** @param {Tower} tower @param {TowerState} state @param {Fact[]} facts */
export function writeGame(tower, state, facts) {
  const notes = tower.layers.flatMap(({ name }, layer) =>
    Object.entries(state.layers[layer].marks).flatMap(([key, value]) => {
      const [, note, cell] = NOTE.exec(key) ?? [];
      return note ? [{ layer: name, cell, note, value }] : [];
    }),
  );
  const locked = tower.layers.filter((_, layer) => state.layers[layer].locked).map(({ name }) => name);
  return { facts, assembly: assemblyOf(tower, state), locked, notes };
}

/** @param {Tower} tower @param {Parsed} saved @returns {TowerState} */
export function readGame(tower, saved) {
  const numberOf = (/** @type {string} */ name) => tower.layers.findIndex((layer) => layer.name === name);
  const order = [0, ...saved.assembly.map((/** @type {Fact} */ each) => numberOf(each.layer ?? ""))];
  insist(order.length === tower.layers.length && isDeck(tower, order[order.length - 1]));
  insist(saved.facts.every((/** @type {Fact} */ fact) => "layer" in fact || markOf(tower, fact)));
  const marks = marksOf(tower, saved.facts);
  for (const { layer, cell, note, value } of saved.notes) {
    insist(NOTE.test(`${note} `) && typeof value === "string" && [...value].length === 1);
    insist(tower.layers[numberOf(layer)].cells.some(({ name }) => name === cell));
    marks[numberOf(layer)][`${note} ${cell}`] = value;
  }
  const layers = tower.layers.map(({ name, pin }, layer) => {
    const { flipped = false, rotation } = layer ? saved.assembly[order.indexOf(layer) - 1] : { rotation: 0 };
    insist(Number.isInteger(rotation) && rotation >= 0 && rotation < tower.around);
    insist(flipped === false || (flipped === true && tower.flips && !isDeck(tower, layer)));
    insist((pin.rotation ?? rotation) === rotation && (pin.flipped ?? flipped) === flipped);
    insist(pin.position === null || order[pin.position] === layer);
    return { flipped, rotation, locked: saved.locked.includes(name), marks: marks[layer] };
  });
  return { order, layers };
}

/** @param {unknown} condition */
function insist(condition) {
  if (!condition) throw new Error("the saved game does not fit the tower");
}

/** A game that speaks as the puzzle's file does, in the terms of the printed parts. @param {Tower} tower @param {Parsed} saved @param {Parsed} map */
export function asPrinted(tower, saved, map) {
  const nameOf = (/** @type {string} */ layer) => map[layer].stands[0].layer;
  /** A merged cell is named after its first slot, which is another once it is turned. @param {string} layer @param {string} place */
  const cellOf = (layer, place) => {
    const { cells } = tower.layers.find(({ name }) => name === nameOf(layer)) ?? tower.layers[0];
    return cells.find(({ slot }) => slot === map[layer].places[place])?.name;
  };
  const stepOf = (/** @type {string[]} */ ends) => {
    const layer = ends[0].slice(0, ends[0].lastIndexOf(":"));
    const places = ends.map((end) => end.slice(layer.length + 1));
    const isByCell = nameOf(layer) === tower.layers[0].name && !places.includes("top");
    return places.map(
      (each) => `${nameOf(layer)}:${isByCell ? cellOf(layer, each) : map[layer].places[each]}`,
    );
  };
  const factOf = (/** @type {Fact} */ fact) => {
    const [from, to] = stepOf(fact.between ?? [fact.from ?? "", fact.to ?? ""]);
    return fact.between ? { ...fact, between: [from, to] } : { from, to };
  };
  return {
    ...saved,
    facts: saved.facts.filter((/** @type {Fact} */ fact) => !("layer" in fact)).map(factOf),
    assembly: saved.assembly.map((/** @type {Parsed} */ { layer, flipped = false, rotation }) => {
      const stands = map[layer].stands[Number(flipped)];
      return { ...stands, rotation: (stands.rotation + rotation) % tower.around };
    }),
    locked: saved.locked.map(nameOf),
    notes: saved.notes.map((/** @type {Parsed} */ note) => ({
      ...note,
      layer: nameOf(note.layer),
      cell: cellOf(note.layer, note.cell),
    })),
  };
}
