// One layer on a tower's board: its drawing, its marks, its name, and the buttons beside it.

import { ARROW_KEYS, button, fill, html, icon, press, say, setAttributes, svg } from "../common/dom.js";
import { followPointers } from "../common/pointers.js";
import { shapeElements } from "../common/shapes.js";
import { carry } from "./tower_drags.js";
import { inkedShapes, letterShapes } from "./tower_marks.js";
import { flip, isDeck, mayFlip, withLayer } from "./tower_state.js";

const HALO = { "paint-order": "stroke", stroke: "#fbf8f1", "stroke-width": 14 }; // keeps a letter clear of the path

export class LayerView {
  /** Beside the layer, so that it covers nothing. */
  name = button("", () => this.board.onName(this.number));
  /** Where the copies of `ground` and `ink` stand. @type {Record<string, SVGGElement>} */
  places = { ground: svg("g"), ink: svg("g") };
  #extra = svg("g", { style: "opacity: var(--extra, 1)" });
  /** What the elements were last made from. @type {unknown[]} */
  #shown = [];

  /** @param {import("./tower_board.js").TowerBoard} board @param {number} number */
  constructor(board, number) {
    const { store } = board;
    this.board = board;
    this.number = number;
    this.ground = svg("g", { id: `${board.prefix}ground${number}` });
    this.ink = svg("g", { id: `${board.prefix}ink${number}` });
    this.grip = button("", () => {}, icon(number && !isDeck(board.tower, number) ? "move" : "slide"));
    this.grip.className = "grip";
    followPointers(this.grip, (at) => carry(board, number, at));
    this.grip.onkeydown = (event) => {
      const [way, { layers, order }] = [ARROW_KEYS[event.key], store.state];
      if (!way) return;
      event.preventDefault();
      if (number === 0) board.turnTo(board.middle - way[0]);
      else board.moveLayer(number, layers[number].rotation + way[0], order.indexOf(number) - way[1]);
    };
    /** @param {string} face @param {(state: TowerState) => TowerState} move */
    const control = (face, move) =>
      button("", () => store.change(move(store.state), board.tower.layers[number].name), icon(face));
    this.flipper = control("flip", (state) => flip(board.tower, state, number, board.middle));
    this.lock = control("lock", (state) =>
      withLayer(state, number, { locked: !state.layers[number].locked }),
    );
    this.handle = html("div", { className: "handle" }, this.grip, this.lock);
  }

  show() {
    const { number, board } = this;
    const { tower, stack, view, store, middle } = board;
    const [layer, state] = [tower.layers[number], store.state.layers[number]];
    const { extra, over, isRight, isChosen } = board.decorate(number);
    const before = store.state.trial?.layers[number].marks;
    const sources = [layer, state.marks, state.flipped, before, over];
    if (this.#shown[0] !== layer) fill(this.ground, ...shapeElements(layer.drawing.shapes), this.#extra);
    if (this.#shown[sources.length] !== extra) fill(this.#extra, ...shapeElements(extra ?? []));
    if (sources.some((source, i) => source !== this.#shown[i])) {
      const shapes = [...inkedShapes(layer, state.marks, before), ...letterShapes(layer, state)];
      fill(this.ink, ...shapeElements([...shapes, ...layer.clues, ...(over ?? [])]));
      for (const text of this.ink.querySelectorAll("text:not([fill='#fff'])")) setAttributes(text, HALO);
    }
    this.#shown = [...sources, extra];
    // Of the layer's three copies, the second is the one nearest the middle.
    const half = (state.flipped ? -tower.around : tower.around) / 2;
    const x = middle + stack.across(middle, stack.origin(number) + half) - half;
    const top = stack.tops[number];
    const transform = state.flipped
      ? `translate(${x} ${top + layer.rows}) rotate(180)`
      : `translate(${x} ${top})`;
    for (const place of Object.values(this.places)) setAttributes(place, { transform });

    this.name.className = `name${isRight ? " right" : ""}${isChosen ? " chosen" : ""}`;
    const name = `${isRight ? "✓ " : ""}${layer.title}`;
    if (this.name.textContent !== name) fill(this.name, html("span", {}, name));
    const place = { top: `${(top - 0.25) * view.scale}px`, height: `${(layer.rows + 0.5) * view.scale}px` };
    for (const element of [this.handle, this.name]) Object.assign(element.style, place);
    this.#showButtons(layer.title, state.locked);
  }

  /** @param {string} name @param {boolean} isLocked */
  #showButtons(name, isLocked) {
    const { number, board } = this;
    const words = new Map([
      [this.grip, number ? "grip" : "turnView"],
      [this.flipper, "flip"],
      [this.lock, "lock"],
      [this.name, "ruleOf"],
    ]);
    for (const [element, word] of words)
      setAttributes(element, { title: say(word, { name }), "aria-label": say(word, { name }) });
    press(this.flipper, board.store.state.layers[number].flipped);
    this.flipper.disabled = isLocked;
    if (board.hidesFlips || !mayFlip(board.tower, number)) this.flipper.remove();
    else if (!this.flipper.parentNode) this.grip.after(this.flipper);
    this.lock.hidden = !board.hasLocks || number === 0;
    press(this.lock, isLocked);
  }
}
