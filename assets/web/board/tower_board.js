// The board that the player and the studio share: a tower unrolled, which repeats to the left and right.
// It lays the layers out, turns and zooms. Drags and keys are in files of their own.

import { fill, html, isTouch, say, setAttributes, svg, tell } from "../common/dom.js";
import { clamp, least, modulo } from "../common/helpers.js";
import { followPointers, wheelFactor } from "../common/pointers.js";
import { pathData, shapeElements } from "../common/shapes.js";
import { stroke } from "./tower_drags.js";
import { takeKey } from "./tower_keys.js";
import { LayerView } from "./tower_layer.js";
import { FAULT, INK, middleOf } from "./tower_marks.js";
import { restack, Stack, survey, withLayer } from "./tower_state.js";

const SIDES = 74; // pixels, for the handles and the names
const SEAM_ROOM = 0.6; // cells of the next turn that show on either side, at least
const FINGER = 32; // pixels: the narrowest cell that a finger can draw in
const POINTER = 22;
const TAGGED = 38; // and the narrowest whose tag can be read

let boards = 0;

/** @typedef {Pick<import("../common/history.js").History<TowerState>, "state" | "change" | "begin" | "end" | "cancel">} Store */

export class TowerBoard {
  /** @type {Pen} */
  pen = {};
  hidesFlips = false;
  /** Called with the layer that is pressed. @type {(layer: number) => void} */
  onTouch = () => {};
  /** Called with the layer whose name is pressed. @type {(layer: number) => void} */
  onName = () => {};
  /** Sets its elements' ids apart from another board's. */
  prefix = "b".repeat(boards++);
  /** Called with the x that is now in the middle. @type {(middle: number) => void} */
  onTurn = () => {};
  /** What a layer shows under and over its state. @type {(layer: number) => {extra?: Shape[], over?: Shape[], isRight?: boolean, isChosen?: boolean}} */
  decorate = () => ({});
  sheet = svg("svg", { class: "sheet", tabindex: 0, role: "application", "aria-label": say("towerBoard") });
  /** Pixels to a cell, and the x of the left edge. */
  view = { scale: 40, left: 0, width: 1 };
  #size = [0, 0]; // kept, as asking for it would lay the page out in the middle of a stroke
  /** Pixels to a cell, once the solver has zoomed. @type {number | undefined} */
  #zoomed;
  /** The layer that is worked on, whose cells are kept large enough. */
  #working = 0;
  middle = 0;
  #handles = html("div", { className: "handles" });
  #names = html("div", { className: "rail" });
  #world = svg("g");
  #joints = svg("g", { id: `${this.prefix}joints` });
  #veils = [0, 1].map(() => svg("rect", { fill: "#eef0f4", opacity: 0.55 }));
  cursor = svg("rect", { class: "cursor", width: 0.9, height: 0.9, rx: 0.12 });
  /** @type {Point} */
  cursorAt = [0.5, 0];
  /** @type {LayerView[]} */
  #layers = [];

  /** @param {Tower} tower @param {Store} store @param {boolean} hasLocks */
  constructor(tower, store, hasLocks) {
    this.store = store;
    this.hasLocks = hasLocks;
    this.tower = tower;
    this.stack = new Stack(tower, store.state);
    this.survey = survey(this.stack, store.state);
    const stack = html("div", { className: "stack" }, this.#handles, this.sheet, this.#names);
    this.element = html("div", { className: "board" }, stack);
    this.setTower(tower);
    const start = this.stack.spots.find((spot) => spot.node === `0:${tower.start}`);
    if (start) this.cursorAt = [start.x, start.y];
    followPointers(
      this.sheet,
      (at, event) => stroke(this, at, event),
      (...pinch) => this.#pinch(...pinch),
    );
    this.sheet.onkeydown = (event) => takeKey(this, event);
    this.sheet.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => {
      const [wide, high] = [this.element.clientWidth, this.element.clientHeight];
      if (!wide) return;
      const isFirst = !this.#size[0];
      // A line or a panel that opens below leaves the cells as they are, so the board never moves under a pen.
      this.#size = [wide, wide === this.#size[0] ? Math.max(high, this.#size[1]) : high];
      this.show();
      if (isFirst && hasLocks) this.bringIntoSight([this.cursorAt], this.view.width / 2);
    }).observe(this.element);
  }

  /** Call `show` next. @param {Tower} tower */
  setTower(tower) {
    const isAlike = tower.layers.length === this.#layers.length && tower.around === this.tower.around;
    this.tower = tower;
    if (isAlike) return;
    this.middle = tower.around / 2;
    this.#layers = tower.layers.map((_, layer) => new LayerView(this, layer));
    const copies = (/** @type {string} */ id) =>
      [-1, 0, 1].map((turn) => svg("use", { href: `#${this.prefix}${id}`, x: turn * tower.around }));
    const coats = ["ground", "ink"].flatMap((coat) =>
      this.#layers.map(({ places }, layer) => {
        fill(places[coat], ...copies(`${coat}${layer}`));
        return places[coat];
      }),
    );
    fill(this.#world, ...coats, ...copies("joints"), ...this.#veils, this.cursor);
    const sources = this.#layers.flatMap((each) => [each.ground, each.ink]);
    fill(this.sheet, svg("defs", {}, ...sources, this.#joints), this.#world);
    fill(this.#names, ...this.#layers.map((each) => each.name));
    fill(this.#handles, ...this.#layers.map((each) => each.handle));
  }

  show() {
    const { tower, store } = this;
    if (!this.stack.fits(tower, store.state)) this.stack = new Stack(tower, store.state);
    this.survey = survey(this.stack, store.state);
    this.#fit();
    for (const layer of store.state.order) this.#layers[layer].show();
    this.#showJoints();
    this.sheet.classList.toggle("moving", !this.pen.start);
    this.sheet.classList.toggle("typing", Boolean(this.pen.type));
    const [x, y] = this.cursorAt;
    setAttributes(this.cursor, { x: this.middle + this.stack.across(this.middle, x) - 0.45, y: y - 0.45 });
  }

  /** @param {number} factor */
  zoom(factor) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    this.#pinch(factor, [left + width / 2, top + height / 2], [0, 0]);
  }

  /** Sizes the board for the layer at this point of the window, which stays where it is. @param {Point} still */
  workAt(still) {
    const point = this.onBoard(still);
    this.#working = this.stack.layerAt(point[1]);
    this.#pinch(1, still, [0, 0]);
    if (this.hasLocks) this.bringIntoSight([point], 1);
  }

  /** Turns and scrolls as little as shows these points, with `margin` cells round them. @param {Point[]} points */
  bringIntoSight(points, margin = 1.5) {
    if (!points.length) return;
    const { element, stack } = this;
    this.#working = stack.layerAt(points[0][1]);
    this.#fit();
    const { scale, width } = this.view;
    /** How far a window of this size must go, to hold offsets from its middle. @param {number[]} offsets @param {number} size */
    const shift = (offsets, size) => {
      const [low, high] = [
        Math.max(...offsets) + margin - size / 2,
        Math.min(...offsets) - margin + size / 2,
      ];
      return low > high ? (low + high) / 2 : clamp(0, low, high);
    };
    const [high, first] = [element.clientHeight / scale, stack.across(this.middle, points[0][0])];
    element.scrollTop +=
      scale *
      shift(
        points.map(([, y]) => y - element.scrollTop / scale - high / 2),
        high,
      );
    const offsets = points.map(([x]) => first + stack.across(points[0][0], x));
    this.turnTo(this.middle + (width < this.tower.around ? shift(offsets, width) : 0));
  }

  /** At which the layer's narrowest cell can be drawn in. The studio keeps the whole tower in sight. @param {number} layer */
  #usableScale(layer) {
    if (!this.hasLocks) return 0;
    const { cells, hasTags } = this.tower.layers[layer];
    return (hasTags ? TAGGED : isTouch() ? FINGER : POINTER) / Math.min(...cells.map((cell) => cell.width));
  }

  /** Whether a tap on the layer could not be aimed. @param {number} layer */
  isTooSmall(layer) {
    return !this.#zoomed && this.view.scale < 0.8 * this.#usableScale(layer);
  }

  /** A whole turn fits the width; and the whole height fits too, while cells stay large enough to draw in. */
  #fit() {
    const { around } = this.tower;
    const [room, tall] = [Math.max(100, this.#size[0] - SIDES), this.#size[1] - 16];
    const whole = Math.min(room / (around + 2 * SEAM_ROOM), clamp(tall / this.stack.height, 38, 72));
    const scale = this.#zoomed ?? Math.max(whole, this.#usableScale(this.#working));
    const width = Math.min(room / scale, 2 * around - 2, around + 4);
    const left = this.middle - width / 2;
    this.view = { scale, left, width };
    setAttributes(this.sheet, { width: width * scale, height: this.stack.height * scale });
    setAttributes(this.#world, { transform: `scale(${scale}) translate(${-left})` });
    this.#veils.forEach((veil, side) => {
      const x = this.middle + (side ? around / 2 : -1.5 * around);
      setAttributes(veil, { x, width: around, height: this.stack.height });
    });
  }

  /** A line that stops in a joint ends in an open ring, and two that meet there in a bead. */
  #showJoints() {
    const dots = (/** @type {(spot: Spot) => boolean} */ test) =>
      this.stack.spots
        .filter(test)
        .map(({ x, y }) =>
          pathData([
            [x, y],
            [x, y],
          ]),
        )
        .join("");
    const ends = (/** @type {number} */ count) =>
      dots((spot) => !spot.name && this.survey.drawn.get(spot.node)?.length === count);
    const shapes = [
      { colour: `${FAULT}70`, width: 0.45, path: dots((spot) => this.survey.faults.has(spot.node)) },
      { colour: INK.path, width: 0.22, path: dots((spot) => spot.node === `0:${this.tower.start}`) },
      { colour: INK.path, width: 0.32, path: ends(1) + ends(2) },
      { colour: "#fff", width: 0.2, path: ends(1) },
    ];
    fill(this.#joints, ...shapeElements(shapes));
  }

  /** From the window's pixels. @param {Point} point @returns {Point} */
  onBoard([x, y]) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [this.view.left + (x - left) / this.view.scale, (y - top) / this.view.scale];
  }

  /** @param {Point} point @returns {Hit} */
  hit(point) {
    const layer = this.stack.layerAt(point[1]);
    const at = this.stack.onLayer(layer, point);
    const { cells, steps } = this.tower.layers[layer];
    const offset = (/** @type {number} */ x, /** @type {number} */ y) => [
      this.stack.across(x, at[0]),
      at[1] - y,
    ];
    const share = (/** @type {Cell} */ cell) => {
      const [right, down] = offset(...cell.at);
      return Math.max(Math.abs(right) / cell.width, Math.abs(down));
    };
    const cell = cells.find((each) => share(each) <= 0.5);
    const step = least(steps, (each) => {
      const { x, y } = middleOf(each);
      return Math.hypot(...offset(x, y));
    });
    return { layer, at, cell, step, isCentral: cell !== undefined && share(cell) < 0.27 };
  }

  /** @param {number} layer @param {number} rotation @param {number} level */
  moveLayer(layer, rotation, level) {
    const { name, title, pin } = this.tower.layers[layer];
    let { state } = this.store;
    if (state.layers[layer].locked) return tell(say("isLocked", { name: title }));
    const turned = modulo(rotation, this.tower.around);
    if (turned !== state.layers[layer].rotation) {
      if (pin.rotation === null) state = withLayer(state, layer, { rotation: turned });
      else tell(say("isGiven"));
    }
    this.store.change(restack(this.tower, state, layer, level), name);
  }

  /** @param {number} middle */
  turnTo(middle) {
    this.middle = modulo(middle, this.tower.around);
    this.show();
    this.onTurn(this.middle);
  }

  /** @param {number} factor @param {Point} still @param {Point} shift */
  #pinch(factor, still, shift) {
    const before = this.onBoard([still[0] - shift[0], still[1] - shift[1]]);
    if (factor !== 1) this.#zoomed = clamp(this.view.scale * factor, 12, 200);
    this.#fit();
    const after = this.onBoard(still);
    this.element.scrollTop += (before[1] - after[1]) * this.view.scale;
    this.turnTo(this.middle + before[0] - after[0]);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey) this.#pinch(wheelFactor(event), [event.clientX, event.clientY], [0, 0]);
    else if (Math.abs(sideways) >= Math.abs(event.deltaY))
      this.turnTo(this.middle + sideways / this.view.scale);
    else return;
    event.preventDefault();
  }
}
