// The board that the player and the studio share: a tower unrolled, which repeats to the left and right.
// It moves the layers itself, and hands all other input to its pen.

import {
  ARROW_KEYS,
  button,
  clamp,
  fill,
  html,
  icon,
  least,
  modulo,
  press,
  say,
  setAttributes,
  svg,
  tell,
} from "./dom.js";
import { followPointers, wheelFactor } from "./pointers.js";
import { pathData, shapeElements } from "./shapes.js";
import { FAULT, INK, inkedShapes, letterShapes, middleOf } from "./tower_marks.js";
import { flip, GAP, isDeck, mayFlip, restack, Stack, survey, withLayer } from "./tower_state.js";

const SIDES = 62; // pixels, for the handles and the rail
const SEAM_ROOM = 0.6; // cells of the next turn that show on either side, at least
const HALO = { "paint-order": "stroke", stroke: "#fbf8f1", "stroke-width": 14 }; // keeps a letter clear of the path
const SAMPLE = 0.15; // cells between two looks at where a quick pointer has been

/** @typedef {Pick<import("./history.js").History<TowerState>, "state" | "change" | "begin" | "end" | "cancel">} Store */

export class TowerBoard {
  /** @type {Pen} */
  pen = {};
  /** Called with the layer that is pressed. @type {(layer: number) => void} */
  onTouch = () => {};
  /** Called with the x that is now in the middle. @type {(middle: number) => void} */
  onTurn = () => {};
  /** What a layer shows under and over its state. @type {(layer: number) => {extra?: Shape[], over?: Shape[], isRight?: boolean, isChosen?: boolean}} */
  decorate = () => ({});
  sheet = svg("svg", { class: "sheet", tabindex: 0, role: "application", "aria-label": say("towerBoard") });
  /** Pixels to a cell, and the x of the left edge. */
  view = { scale: 40, left: 0, width: 1 };
  #size = [0, 0]; // kept, as asking for it would lay the page out in the middle of a stroke
  #zoom = 1;
  #middle = 0;
  #handles = html("div", { className: "handles" });
  #world = svg("g");
  #joints = svg("g", { id: "joints" });
  #veils = [0, 1].map(() => svg("rect", { fill: "#eef0f4", opacity: 0.55 }));
  #cursor = svg("rect", { class: "cursor", width: 0.9, height: 0.9, rx: 0.12 });
  /** @type {Point} */
  #cursorAt = [0.5, 0];
  /** @type {ReturnType<TowerBoard["layerView"]>[]} */
  #layers = [];

  /** @param {Tower} tower @param {Store} store @param {boolean} hasLocks */
  constructor(tower, store, hasLocks) {
    this.store = store;
    this.hasLocks = hasLocks;
    this.tower = tower;
    this.stack = new Stack(tower, store.state);
    this.survey = survey(this.stack, store.state);
    const stack = html(
      "div",
      { className: "stack" },
      this.#handles,
      this.sheet,
      html("div", { className: "rail" }),
    );
    this.element = html("div", { className: "board" }, stack);
    this.setTower(tower);
    const start = this.stack.spots.find((spot) => spot.node === `0:${tower.start}`);
    if (start) this.#cursorAt = [start.x, start.y];
    followPointers(
      this.sheet,
      (at, event) => this.#press(at, event),
      (...pinch) => this.#pinch(...pinch),
    );
    this.sheet.onkeydown = (event) => this.#key(event);
    this.sheet.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(() => {
      this.#size = [this.element.clientWidth, this.element.clientHeight];
      this.show();
    }).observe(this.element);
  }

  /** Call `show` next. @param {Tower} tower */
  setTower(tower) {
    const isAlike = tower.layers.length === this.#layers.length && tower.around === this.tower.around;
    this.tower = tower;
    if (isAlike) return;
    this.#middle = tower.around / 2;
    this.#layers = tower.layers.map((_, layer) => this.layerView(layer));
    const copies = (/** @type {string} */ id) =>
      [-1, 0, 1].map((turn) => svg("use", { href: `#${id}`, x: turn * tower.around }));
    const coats = ["ground", "ink"].flatMap((coat) =>
      this.#layers.map(({ places }, layer) => {
        fill(places[coat], ...copies(`${coat}${layer}`));
        return places[coat];
      }),
    );
    fill(this.#world, ...coats, ...copies("joints"), ...this.#veils, this.#cursor);
    const sources = this.#layers.flatMap((each) => [each.ground, each.ink]);
    fill(
      this.sheet,
      svg("defs", {}, ...sources, this.#joints),
      this.#world,
      ...this.#layers.map((each) => each.name),
    );
    fill(this.#handles, ...this.#layers.map((each) => each.handle));
  }

  show() {
    const { tower, store } = this;
    if (!this.stack.fits(tower, store.state)) this.stack = new Stack(tower, store.state);
    this.survey = survey(this.stack, store.state);
    this.#fit();
    for (const layer of store.state.order) this.#showLayer(layer);
    this.#showJoints();
    this.sheet.classList.toggle("moving", !this.pen.start);
    this.sheet.classList.toggle("typing", Boolean(this.pen.type));
    const [x, y] = this.#cursorAt;
    setAttributes(this.#cursor, { x: this.#middle + this.stack.across(this.#middle, x) - 0.45, y: y - 0.45 });
  }

  /** @param {number} factor */
  zoom(factor) {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    this.#pinch(factor, [left + width / 2, top + height / 2], [0, 0]);
  }

  /** Brings a layer into sight. @param {number} layer */
  reveal(layer) {
    this.#layers[layer].handle.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} layer */
  layerView(layer) {
    const grip = button("", () => {}, icon(layer && !isDeck(this.tower, layer) ? "move" : "slide"));
    grip.className = "grip";
    followPointers(grip, (at) => this.#carry(layer, at));
    grip.onkeydown = (event) => {
      const way = ARROW_KEYS[event.key];
      if (!way) return;
      event.preventDefault();
      if (layer === 0) this.#turnTo(this.#middle - way[0]);
      else
        this.#move(
          layer,
          this.store.state.layers[layer].rotation + way[0],
          this.store.state.order.indexOf(layer) - way[1],
        );
    };
    const change = (/** @type {(state: TowerState) => TowerState} */ move) => () =>
      this.store.change(move(this.store.state), this.tower.layers[layer].name);
    const flipper = button(
      "",
      change((state) => flip(this.tower, state, layer, this.#middle)),
      icon("flip"),
    );
    const lock = button(
      "",
      change((state) => withLayer(state, layer, { locked: !state.layers[layer].locked })),
      icon("lock"),
    );
    return {
      grip,
      flipper,
      lock,
      handle: html("div", { className: "handle" }, grip, flipper, lock),
      name: svg("text", { class: "name" }),
      ground: svg("g", { id: `ground${layer}` }),
      extra: svg("g", { style: "opacity: var(--extra, 1)" }),
      ink: svg("g", { id: `ink${layer}` }),
      /** @type {Record<string, SVGGElement>} */
      places: { ground: svg("g"), ink: svg("g") },
      /** What the elements were last made from. @type {unknown[]} */
      shown: [],
    };
  }

  /** A whole turn fits the width; and the whole height fits too, while cells stay large enough to draw in. */
  #fit() {
    const { around } = this.tower;
    const [room, tall] = [Math.max(100, this.#size[0] - SIDES), this.#size[1] - 16];
    const scale =
      this.#zoom * Math.min(room / (around + 2 * SEAM_ROOM), clamp(tall / this.stack.height, 38, 72));
    const width = Math.min(room / scale, 2 * around - 2, around + 4);
    const left = this.#middle - width / 2;
    this.view = { scale, left, width };
    setAttributes(this.sheet, { width: width * scale, height: this.stack.height * scale });
    setAttributes(this.#world, { transform: `scale(${scale}) translate(${-left})` });
    this.#veils.forEach((veil, side) => {
      const x = this.#middle + (side ? around / 2 : -1.5 * around);
      setAttributes(veil, { x, width: around, height: this.stack.height });
    });
  }

  /** @param {number} number */
  #showLayer(number) {
    const { tower, stack, view, store } = this;
    const [layer, state, each] = [tower.layers[number], store.state.layers[number], this.#layers[number]];
    const { extra, over, isRight, isChosen } = this.decorate(number);
    const before = store.state.trial?.layers[number].marks;
    const sources = [layer, state.marks, state.flipped, before, over];
    if (each.shown[0] !== layer) fill(each.ground, ...shapeElements(layer.drawing.shapes), each.extra);
    if (each.shown[sources.length] !== extra) fill(each.extra, ...shapeElements(extra ?? []));
    if (sources.some((source, i) => source !== each.shown[i])) {
      const shapes = [...inkedShapes(layer, state.marks, before), ...letterShapes(layer, state)];
      fill(each.ink, ...shapeElements([...shapes, ...layer.clues, ...(over ?? [])]));
      for (const text of each.ink.querySelectorAll("text")) setAttributes(text, HALO);
    }
    each.shown = [...sources, extra];
    // Of the layer's three copies, the second is the one nearest the middle.
    const half = (state.flipped ? -tower.around : tower.around) / 2;
    const x = this.#middle + stack.across(this.#middle, stack.origin(number) + half) - half;
    const top = stack.tops[number];
    const transform = state.flipped
      ? `translate(${x} ${top + layer.rows}) rotate(180)`
      : `translate(${x} ${top})`;
    for (const place of Object.values(each.places)) setAttributes(place, { transform });

    const { name } = layer;
    const edge = Math.max(0, (view.width - tower.around) / 2) * view.scale;
    const y = (top - (isDeck(tower, number) ? 0.25 : GAP / 2)) * view.scale + 4;
    setAttributes(each.name, {
      x: edge + 2,
      y,
      class: `name${isRight ? " right" : ""}${isChosen ? " chosen" : ""}`,
    });
    each.name.textContent = `${isRight ? "✓ " : ""}${name}${state.flipped ? ` · ${say("flipped")}` : ""}`;
    Object.assign(each.handle.style, {
      top: `${(top - 0.25) * view.scale}px`,
      height: `${(layer.rows + 0.5) * view.scale}px`,
    });
    for (const [element, word] of new Map([
      [each.grip, number ? "grip" : "turnView"],
      [each.flipper, "flip"],
      [each.lock, "lock"],
    ])) {
      setAttributes(element, { title: say(word, { name }), "aria-label": say(word, { name }) });
    }
    Object.assign(each.flipper, { hidden: !mayFlip(tower, number), disabled: state.locked });
    each.lock.hidden = !this.hasLocks || number === 0;
    press(each.lock, state.locked);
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
      { colour: INK.path, width: 0.32, path: ends(1) + ends(2) },
      { colour: "#fff", width: 0.2, path: ends(1) },
    ];
    fill(this.#joints, ...shapeElements(shapes));
  }

  /** From the window's pixels. @param {Point} point @returns {Point} */
  #onBoard([x, y]) {
    const { left, top } = this.sheet.getBoundingClientRect();
    return [this.view.left + (x - left) / this.view.scale, (y - top) / this.view.scale];
  }

  /** @param {Point} point @returns {Hit} */
  #hit(point) {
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

  /** @param {Point} pressed @param {PointerEvent} event @returns {import("./pointers.js").Drag | undefined} */
  #press(pressed, event) {
    const first = this.#onBoard(pressed);
    const hit = this.#hit(first);
    if (hit.cell) this.#cursorAt = this.stack.onBoard(hit.layer, hit.cell.at);
    if (event.button === 1) return this.#carry(0, pressed);
    if (!this.pen.start) return this.#carry(hit.layer, pressed);
    this.onTouch(hit.layer);
    const gesture = this.pen.start(event.button === 2);
    const spotAt = (/** @type {Point} */ [x, y], slack = 1) =>
      this.stack.spots.find(
        (spot) =>
          Math.abs(spot.y - y) <= slack * spot.reach[1] &&
          Math.abs(this.stack.across(spot.x, x)) <= slack * spot.reach[0],
      );
    let [last, spot] = [first, spotAt(first) ?? spotAt(first, 1.2)];
    this.store.begin();
    return {
      move: (to) => {
        const [from, now] = [last, this.#onBoard(to)];
        const samples = Math.ceil(Math.hypot(now[0] - from[0], now[1] - from[1]) / SAMPLE);
        if (from === first) gesture.pass?.(hit);
        for (let i = 1; i <= samples; i++) {
          last = [from[0] + ((now[0] - from[0]) * i) / samples, from[1] + ((now[1] - from[1]) * i) / samples];
          gesture.pass?.(this.#hit(last));
          const next = spotAt(last) ?? spot;
          if (spot && next) this.#stride(gesture, spot, next, last);
          spot = next;
        }
      },
      end: (isTap) => {
        if (isTap) gesture.tap?.(hit);
        this.store.end();
        this.show();
      },
      cancel: () => this.store.cancel(),
    };
  }

  /**
   * A pointer that cuts a corner goes round it, by the spot that it is nearer to.
   * @param {Gesture} gesture @param {Spot} from @param {Spot} to @param {Point} pointer
   */
  #stride(gesture, from, to, [x, y]) {
    if (from.node === to.node) return;
    const { strides, spots } = this.stack;
    const between = (/** @type {Spot} */ a, /** @type {Spot} */ b) => strides.get(a.node)?.get(b.node);
    const isNear = (/** @type {Spot} */ spot) =>
      Math.abs(this.stack.across(spot.x, x)) < 1 && Math.abs(spot.y - y) < 1;
    const corners = between(from, to)
      ? []
      : spots.filter((spot) => between(from, spot) && between(spot, to) && isNear(spot));
    const corner = least(corners, (spot) => Math.hypot(this.stack.across(spot.x, x), spot.y - y));
    for (const stride of corner ? [between(from, corner), between(corner, to)] : [between(from, to)]) {
      if (stride) gesture.stride?.(stride);
    }
  }

  /** Dragging the garden turns the view. @param {number} layer @param {Point} pressed @returns {import("./pointers.js").Drag} */
  #carry(layer, pressed) {
    const [middle, scrolled, { rotation }] = [
      this.#middle,
      this.element.scrollTop,
      this.store.state.layers[layer],
    ];
    const held = this.#onBoard(pressed)[1] - this.stack.tops[layer];
    this.onTouch(layer);
    this.store.begin();
    return {
      move: (at) => {
        const right = (at[0] - pressed[0]) / this.view.scale;
        if (layer === 0) {
          this.element.scrollTop = scrolled - (at[1] - pressed[1]);
          this.#turnTo(middle - right);
          return;
        }
        const edges = this.element.getBoundingClientRect();
        this.element.scrollTop += at[1] < edges.top + 20 ? -12 : at[1] > edges.bottom - 20 ? 12 : 0;
        const { state } = this.store;
        const top = this.#onBoard(at)[1] - held;
        // The level at which its top would be nearest to where it is held.
        const level = least([...state.order.keys()], (each) => {
          const { order } = restack(this.tower, state, layer, each);
          const above = order
            .slice(each + 1)
            .reduce((sum, other) => sum + this.tower.layers[other].rows + GAP, 0);
          return order[each] === layer ? Math.abs(this.stack.tops[order.length - 1] + above - top) : Infinity;
        });
        this.#move(layer, rotation + Math.round(right), level ?? 0);
      },
      end: () => this.store.end(),
      cancel: () => this.store.cancel(),
    };
  }

  /** @param {number} layer @param {number} rotation @param {number} level */
  #move(layer, rotation, level) {
    const { name, pin } = this.tower.layers[layer];
    let { state } = this.store;
    if (state.layers[layer].locked) return tell(say("isLocked", { name }));
    const turned = modulo(rotation, this.tower.around);
    if (turned !== state.layers[layer].rotation) {
      if (pin.rotation === null) state = withLayer(state, layer, { rotation: turned });
      else tell(say("isGiven"));
    }
    this.store.change(restack(this.tower, state, layer, level), name);
  }

  /** @param {number} middle */
  #turnTo(middle) {
    this.#middle = modulo(middle, this.tower.around);
    this.show();
    this.onTurn(this.#middle);
  }

  /** @param {number} factor @param {Point} still @param {Point} shift */
  #pinch(factor, still, shift) {
    const before = this.#onBoard([still[0] - shift[0], still[1] - shift[1]]);
    this.#zoom = clamp(this.#zoom * factor, 0.4, 5);
    this.#fit();
    const after = this.#onBoard(still);
    this.element.scrollTop += (before[1] - after[1]) * this.view.scale;
    this.#turnTo(this.#middle + before[0] - after[0]);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    const sideways = event.shiftKey ? event.deltaX || event.deltaY : event.deltaX;
    if (event.ctrlKey) this.#pinch(wheelFactor(event), [event.clientX, event.clientY], [0, 0]);
    else if (Math.abs(sideways) >= Math.abs(event.deltaY))
      this.#turnTo(this.#middle + sideways / this.view.scale);
    else return;
    event.preventDefault();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const way = ARROW_KEYS[event.key];
    const hit = this.#hit(this.#cursorAt);
    if (way) this.#moveCursor(way, event.shiftKey);
    else if (event.key === " " || event.key === "Enter") this.pen.start?.(event.shiftKey).tap?.(hit);
    else if (!this.pen.type?.(hit, event.key)) return;
    event.preventDefault();
    this.show();
  }

  /** @param {Point} way @param {boolean} isDrawing */
  #moveCursor([right, down], isDrawing) {
    const { spots, strides } = this.stack;
    const [x, y] = this.#cursorAt;
    const here = least(spots, (spot) => Math.hypot(this.stack.across(x, spot.x), spot.y - y));
    // A pen that does not follow the lines goes by the deck's cells, and steps over the joints.
    const gesture = this.pen.start?.(false) ?? {};
    const cells = this.tower.layers.flatMap((each, layer) =>
      each.cells.map((cell) => this.stack.onBoard(layer, cell.at)),
    );
    const stops = gesture.stride ? spots.map((spot) => /** @type {Point} */ ([spot.x, spot.y])) : cells;
    const next = least(stops, (stop) => {
      const [dx, dy] = [this.stack.across(x, stop[0]), stop[1] - y];
      const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
      return ahead > 0.01 ? (down ? 9 * ahead + aside : ahead + 99 * aside) : Infinity;
    });
    if (!next) return;
    const there = spots.find((spot) => spot.x === next[0] && spot.y === next[1]);
    const stride = here && there && strides.get(here.node)?.get(there.node);
    if (isDrawing && stride) gesture.stride?.(stride);
    for (const share of isDrawing ? [0, 0.5, 1] : [])
      gesture.pass?.(this.#hit([x + share * this.stack.across(x, next[0]), y + share * (next[1] - y)]));
    this.#cursorAt = next;
    this.onTouch(this.stack.layerAt(next[1]));
    if (Math.abs(this.stack.across(this.#middle, next[0])) > this.view.width / 2 - 0.5) this.#turnTo(next[0]);
    this.show();
    this.#cursor.scrollIntoView({ block: "nearest" });
  }
}
