// The pens that draw on a tower, and the bar from which a pen is taken.

import { button, fill, html, icon, press, say } from "../common/dom.js";
import { NOTE_COLOURS } from "./tower_marks.js";
import { keyOf, marked, ON_PATH } from "./tower_state.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {Node} face
 * @property {Pen} pen
 * @property {{name: string, face: Node | string, choose(): void}[]} [choices]
 */

/** @param {import("./tower_board.js").TowerBoard} board @returns {Record<string, Tool>} */
export function drawingTools(board) {
  const { store } = board;
  const markAt = (/** @type {number} */ layer, /** @type {string} */ key) =>
    store.state.layers[layer].marks[key];
  /** @param {number} layer @param {string} key @param {string | undefined} mark */
  const set = (layer, key, mark) =>
    store.change(marked(store.state, layer, key, mark), board.tower.layers[layer].name);
  /** @param {number} layer @param {string} key @param {string} mark */
  const toggle = (layer, key, mark) => set(layer, key, markAt(layer, key) === mark ? undefined : mark);

  /** @param {Hit} hit */
  const tapCross = ({ layer, step, isCentral }) => {
    if (step && !isCentral) set(layer, keyOf(step), markAt(layer, keyOf(step)) ? undefined : "cross");
  };

  /**
   * The first step decides whether the stroke draws or erases.
   * @param {(stride: Stride) => string | undefined} markFor
   * @param {(old: string, mark: string) => boolean} isDone
   * @param {(mark: string) => string | undefined} erased
   * @returns {Gesture}
   */
  const stroke = (markFor, isDone = (old, mark) => old === mark, erased = () => undefined) => {
    /** @type {boolean | undefined} */
    let isErasing;
    /** @type {(Stride & {old: string})[]} */
    const erasures = [];
    return {
      tap: tapCross,
      stride(stride) {
        const [old, mark] = [markAt(stride.layer, stride.key), markFor(stride)];
        if (!mark) return;
        isErasing ??= isDone(old, mark);
        // Along a line and on through its open ring: that was meant to join, so the line comes back.
        if (isErasing && !isDone(old, mark) && erasures.at(-1)?.layer !== stride.layer) {
          for (const each of erasures) set(each.layer, each.key, each.old);
          isErasing = false;
        }
        if (isErasing && isDone(old, mark)) erasures.push({ ...stride, old });
        if (isErasing === isDone(old, mark)) set(stride.layer, stride.key, isErasing ? erased(mark) : mark);
      },
    };
  };
  const crosses = () => ({
    ...stroke(() => "cross"),
    tap: (/** @type {Hit} */ hit) =>
      hit.isCentral ? toggle(hit.layer, `cross ${hit.cell?.name}`, "x") : tapCross(hit),
  });

  /** @param {Hit} hit @param {string} key */
  const write = ({ layer, cell }, key) => {
    const isErasing = key === "Backspace" || key === "Delete";
    if (cell?.clue !== "." || !board.tower.layers[layer].words.length || !(isErasing || /^\p{L}$/u.test(key)))
      return false;
    set(layer, `letter ${cell.name}`, isErasing ? undefined : [...key.toUpperCase()][0]);
    return true;
  };

  const letters = [...new Set(board.tower.layers.flatMap((layer) => [...layer.words.join("")]))].sort();
  let [letter, colour] = [letters[0], "1"];
  /** @returns {Gesture} */
  const tint = () => {
    /** @type {boolean | undefined} */
    let isErasing;
    const pass = (/** @type {Hit} */ { layer, cell }) => {
      if (!cell) return;
      isErasing ??= markAt(layer, `colour ${cell.name}`) === colour;
      set(layer, `colour ${cell.name}`, isErasing ? undefined : colour);
    };
    return { pass, tap: pass };
  };

  /** A right-click always gives crosses. @param {string} word @param {() => Gesture} start @returns {Tool} */
  const tool = (word, start) => ({
    name: say(word),
    face: icon(word),
    pen: { start: (isSecondary) => (isSecondary ? crosses() : start()), type: write },
  });
  const mayBranch = (/** @type {Stride} */ { layer, key }) =>
    board.tower.layers[layer].hasBranches && !key.endsWith("top");
  return {
    move: { name: say("move"), face: icon("move"), pen: {} },
    path: tool("path", () =>
      stroke(
        () => "path",
        (old) => ON_PATH.includes(old),
      ),
    ),
    cross: tool("cross", crosses),
    arrow: tool("arrow", () =>
      stroke(
        (stride) => (stride.isForward ? "forward" : "back"),
        undefined,
        () => "path",
      ),
    ),
    branch: tool("branch", () => stroke((stride) => (mayBranch(stride) ? "branch" : undefined))),
    letter: {
      ...tool("letter", () => ({
        tap: (hit) =>
          write(hit, markAt(hit.layer, `letter ${hit.cell?.name}`) === letter ? "Delete" : letter),
      })),
      choices: letters.map((each) => ({
        name: each,
        face: each,
        choose: () => {
          letter = each;
        },
      })),
    },
    colour: {
      ...tool("colour", tint),
      choices: NOTE_COLOURS.map((each, index) => ({
        name: say("colourNumber", { number: index + 1 }),
        face: html("i", { className: "swatch", style: `background:${each}` }),
        choose: () => {
          colour = String(index + 1);
        },
      })),
    },
  };
}

export class ToolBar {
  element = html("div", { className: "tools", role: "toolbar" });
  /** @type {Tool[]} */
  tools = [];
  #chosen = "";
  #picked = "";
  #palette = html("div", { className: "palette" });
  /** @type {HTMLElement[]} */
  #buttons = [];

  /** @param {import("./tower_board.js").TowerBoard} board */
  constructor(board) {
    this.board = board;
    addEventListener("keydown", (event) => {
      const index = Number(event.key) - 1;
      const isTaken =
        event.defaultPrevented ||
        (event.target instanceof Element && event.target.matches("input, textarea, select"));
      if (this.tools[index] && !isTaken && !(event.ctrlKey || event.metaKey || event.altKey))
        this.choose(index);
    });
  }

  /** The tool of the same name stays in hand, or else `fallback` is taken. @param {Tool[]} tools @param {number} fallback */
  offer(tools, fallback) {
    this.tools = tools;
    this.#buttons = tools.map((tool, index) =>
      button(tool.name, () => this.choose(index), tool.face, html("span", {}, tool.name)),
    );
    fill(this.element, ...this.#buttons, this.#palette);
    const kept = tools.findIndex((tool) => tool.name === this.#chosen);
    this.choose(kept < 0 ? fallback : kept);
  }

  /** @param {number} index */
  choose(index) {
    const { name, pen, choices = [] } = this.tools[index];
    this.#chosen = name;
    this.board.pen = pen;
    for (const [each, element] of this.#buttons.entries()) press(element, each === index);
    const pick = (/** @type {number} */ picked) => {
      choices[picked]?.choose();
      this.#picked = choices[picked]?.name ?? this.#picked;
      for (const [each, element] of buttons.entries()) press(element, each === picked);
    };
    const buttons = choices.map((choice, each) => button(choice.name, () => pick(each), choice.face));
    fill(this.#palette, ...buttons);
    pick(
      Math.max(
        0,
        choices.findIndex((choice) => choice.name === this.#picked),
      ),
    );
    this.board.show();
  }
}
