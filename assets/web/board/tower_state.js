// How a tower stands and what is drawn on it: the moves on that state, and what follows from it.
// It knows no rule, only that a path neither forks nor closes a loop.

import { modulo } from "../common/helpers.js";

export const GAP = 0.6; // between two layers on the board
export const ON_PATH = ["path", "forward", "back"];

/** @param {Step} step */
export const keyOf = (step) => `${step.a}|${step.b}`;

/** @param {Step} step */
export const isRim = (step) => step.b === "top" || step.b === "bottom";

/** @param {Tower} tower @param {number} layer */
export const isDeck = (tower, layer) => layer === tower.layers.length - 1;

/** With the pins kept, and all else by `random`. @param {Tower} tower @param {(below: number) => number} random @returns {TowerState} */
export function startingState(tower, random) {
  const floors = tower.layers.map((_, layer) => layer).slice(1, -1);
  const fixed = floors.map((position) =>
    floors.find((floor) => tower.layers[floor].pin.position === position),
  );
  const free = floors.filter((floor) => !fixed.includes(floor));
  const order = fixed.map((floor) => floor ?? free.splice(random(free.length), 1)[0]);
  const layers = tower.layers.map(({ pin }, layer) => ({
    flipped: pin.flipped ?? false,
    rotation: pin.rotation ?? (layer && random(tower.around)),
    locked: false,
    marks: {},
  }));
  return { order: [0, ...order, floors.length + 1], layers };
}

/** @param {TowerState} state @param {number} layer @param {Partial<LayerState>} changes @returns {TowerState} */
export function withLayer(state, layer, changes) {
  return { ...state, layers: state.layers.with(layer, { ...state.layers[layer], ...changes }) };
}

/** @param {TowerState} state @param {number} layer @param {string} key @param {string | undefined} mark */
export function marked(state, layer, key, mark) {
  const { [key]: old, ...others } = state.layers[layer].marks;
  return old === mark
    ? state
    : withLayer(state, layer, { marks: mark ? { ...others, [key]: mark } : others });
}

/** @param {Tower} tower @param {number} layer */
export const mayFlip = (tower, layer) =>
  tower.flips && layer > 0 && !isDeck(tower, layer) && tower.layers[layer].pin.flipped === null;

/** A half turn about the point `middle` of the board, so that the floor stays in sight. @param {Tower} tower @param {TowerState} state @param {number} layer @param {number} middle */
export function flip(tower, state, layer, middle) {
  const { flipped, rotation } = state.layers[layer];
  const turned =
    tower.layers[layer].pin.rotation ?? modulo(Math.round(2 * middle) - 1 - rotation, tower.around);
  return withLayer(state, layer, { flipped: !flipped, rotation: turned });
}

/** The floor goes to `level`, and the free floors make way. @param {Tower} tower @param {TowerState} state @param {number} layer @param {number} level */
export function restack(tower, state, layer, level) {
  const isFree = (/** @type {number} */ each) =>
    each > 0 &&
    !isDeck(tower, each) &&
    tower.layers[each].pin.position === null &&
    !state.layers[each].locked;
  if (state.order[level] === layer || !isFree(layer) || !isFree(state.order[level] ?? 0)) return state;
  const others = state.order.filter((each) => isFree(each) && each !== layer);
  const order = state.order.map((each, at) =>
    at === level ? layer : isFree(each) ? (others.shift() ?? each) : each,
  );
  return { ...state, order };
}

/** The layers on the board, the deck on top. Tower column t runs from x = t to t + 1. */
export class Stack {
  /** @type {number[]} */
  tops = [];
  /** @type {Spot[]} */
  spots = [];
  /** By node, the steps to its neighbours. @type {Map<string, Map<string, Stride>>} */
  strides = new Map();

  /** @param {Tower} tower @param {TowerState} state */
  constructor(tower, state) {
    this.tower = tower;
    this.state = state;
    this.height = GAP + 0.15;
    for (const layer of state.order.toReversed()) {
      this.tops[layer] = this.height;
      this.height += tower.layers[layer].rows + (layer ? GAP : 0.1);
    }
    state.order.forEach((layer, level) => {
      this.#addSpots(layer);
      this.#addStrides(layer, level);
    });
  }

  /** Whether the same stack serves for this state. @param {Tower} tower @param {TowerState} state */
  fits(tower, state) {
    return tower === this.tower && standing(state) === standing(this.state);
  }

  /** Where the layer's x = 0 stands. @param {number} layer */
  origin(layer) {
    const { flipped, rotation } = this.state.layers[layer];
    return rotation + (flipped ? 1 : isDeck(this.tower, layer) ? 0.5 : 0);
  }

  /** @param {number} layer @param {Point} point @returns {Point} */
  onBoard(layer, [x, y]) {
    const [origin, top, { rows }] = [this.origin(layer), this.tops[layer], this.tower.layers[layer]];
    const { flipped } = this.state.layers[layer];
    return [modulo(flipped ? origin - x : origin + x, this.tower.around), top + (flipped ? rows - y : y)];
  }

  /** @param {number} layer @param {Point} point @returns {Point} */
  onLayer(layer, [x, y]) {
    const [right, down, { rows }] = [x - this.origin(layer), y - this.tops[layer], this.tower.layers[layer]];
    const { flipped } = this.state.layers[layer];
    return [modulo(flipped ? -right : right, this.tower.around), flipped ? rows - down : down];
  }

  /** @param {number} y */
  layerAt(y) {
    return this.state.order.find((layer) => y > this.tops[layer] - GAP / 2) ?? this.tops.length - 1;
  }

  /** From one x to another, the short way round. @param {number} from @param {number} to */
  across(from, to) {
    const half = this.tower.around / 2;
    return modulo(to - from + half, 2 * half) - half;
  }

  /** @param {number} layer */
  #addSpots(layer) {
    const { cells, points } = this.tower.layers[layer];
    /** @param {string} name @param {Point} at @param {number} width @param {Cell} [cell] */
    const add = (name, at, width, cell) => {
      const [x, y] = this.onBoard(layer, at);
      this.spots.push({ layer, name, x, y, reach: [0.43 * width, 0.43], node: `${layer}:${name}`, cell });
    };
    for (const { name, at } of points) add(name, at, 0.9);
    if (!points.length) for (const cell of cells) add(cell.name, cell.at, cell.width, cell);
    if (isDeck(this.tower, layer)) return;
    for (let column = 0; column < this.tower.around; column++) {
      const node = `${this.state.order.indexOf(layer)}/${column}`;
      this.spots.push({
        layer,
        name: "",
        x: column + 0.5,
        y: this.tops[layer] - GAP / 2,
        reach: [0.43, 0.3 * GAP],
        node,
      });
    }
  }

  /** @param {number} layer @param {number} level */
  #addStrides(layer, level) {
    const { steps, cells } = this.tower.layers[layer];
    const names = new Map(cells.map((cell) => [cell.slot, cell.name]));
    for (const step of steps) {
      let [from, to] = [`${layer}:${step.a}`, `${layer}:${step.b}`];
      if (isRim(step)) {
        const isUpper = (step.b === "top") !== this.state.layers[layer].flipped;
        const [x] = this.onBoard(layer, step.ways[0][step.ways[0].length - 1]);
        from = `${layer}:${names.get(step.a) ?? step.a}`;
        to = `${isUpper ? level : level - 1}/${Math.floor(x)}`;
      }
      for (const [a, b] of [
        [from, to],
        [to, from],
      ]) {
        const strides = this.strides.get(a) ?? new Map();
        this.strides.set(a, strides.set(b, { layer, key: keyOf(step), isForward: a === from }));
      }
    }
  }
}

/** @param {TowerState} state */
const standing = ({ order, layers }) => `${order};${layers.map((each) => [each.flipped, each.rotation])}`;

/**
 * What the drawn path comes to: the nodes at which it forks or runs in a loop, how many lines meet in each
 * column of a joint, and whether it leads from the entrance to the summit.
 * @param {Stack} stack @param {TowerState} state
 */
export function survey({ tower, strides, spots }, state) {
  const isDrawn = (/** @type {[string, Stride]} */ [, { layer, key }]) =>
    ON_PATH.includes(state.layers[layer].marks[key]);
  const drawn = new Map(
    [...strides].map(([node, each]) => [node, [...each].filter(isDrawn).map(([other]) => other)]),
  );
  const crossings = new Set(
    tower.layers.flatMap((each, layer) => each.crossings.map((cell) => `${layer}:${cell}`)),
  );
  const heights = new Map(spots.map((spot) => [spot.node, spot.y]));
  const [start, summit] = [`0:${tower.start}`, `${tower.layers.length - 1}:centre`];
  const most = (/** @type {string} */ node) =>
    crossings.has(node) ? 4 : node === start || node === summit ? 1 : 2;
  const faults = new Set(
    [...drawn].filter(([node, others]) => others.length > most(node)).map(([node]) => node),
  );

  /** Until it ends, forks or closes. @param {string} first @param {string} second */
  const follow = (first, second) => {
    const nodes = [first, second];
    for (;;) {
      const [before, here] = nodes.slice(-2);
      const isLevel = (/** @type {string} */ node) => heights.get(node) === heights.get(here);
      let onward = (drawn.get(here) ?? []).filter((node) => node !== before);
      if (onward.length > 1 && crossings.has(here))
        onward = onward.filter((node) => isLevel(node) === isLevel(before));
      const isLoop = here === first && onward[0] === second;
      if (onward.length !== 1 || isLoop || nodes.length > 2 * drawn.size)
        return { nodes, isLoop: isLoop && !faults.has(first) };
      nodes.push(onward[0]);
    }
  };
  const seen = new Set();
  for (const [node, others] of drawn) {
    if (others.length !== 2 || seen.has(node)) continue;
    const { nodes, isLoop } = follow(node, others[0]);
    for (const each of nodes) {
      seen.add(each);
      if (isLoop) faults.add(each);
    }
  }
  const [second] = drawn.get(start) ?? [];
  return {
    faults,
    drawn,
    reachesSummit: second !== undefined && follow(start, second).nodes.at(-1) === summit,
  };
}
