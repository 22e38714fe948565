// The pens that set clues and borders. They know no rule: each layer's form says what it takes.
// An edit is sketched at once, and Python's drawing replaces the sketch.

import { icon, tell } from "../common/dom.js";
import { least } from "../common/helpers.js";
import { pathData, picture } from "../common/shapes.js";

const EMPTY = ".";
const ENTRANCE = "Entrance";
const TYPE = "Type"; // no mark in hand, so a click only picks the cell
/** @type {Record<string, string>} */
const MARK_NAMES = { ".": "Erase", "#": "Blocked", "¿": "A clue must stand here" };
const SAME_CLUE_MILLISECONDS = 900; // between two keys of one clue, such as 1 and 2 for 12

/**
 * @param {import("./desk.js").Desk} desk @param {import("../board/tower_board.js").TowerBoard} board
 * @param {() => TowerEditor} editor @param {(layer: number, shapes: Shape[]) => void} sketch
 * @returns {(layer: number) => import("../board/tower_pens.js").Tool[]}
 */
export function clueTools(desk, board, editor, sketch) {
  let mark = EMPTY;
  let typed = { cell: "", keys: "", at: 0 };
  const nameOf = (/** @type {number} */ layer) => board.tower.layers[layer].name;

  /** @param {number} layer @param {Cell} cell @param {string} mark @param {boolean} on @param {object} gesture */
  const put = (layer, cell, mark, on, gesture) => {
    const sample = editor().forms[layer].marks.find(
      (each) => each.mark === (on ? mark : EMPTY).toUpperCase() || each.mark === (on ? mark : EMPTY),
    );
    const transform = `translate(${cell.at}) scale(${0.94 * Math.min(1, cell.width)})`;
    sketch(layer, sample?.shapes.map((shape) => ({ ...shape, transform })) ?? []);
    desk.edit({ edit: "set_clue", layer: nameOf(layer), cell: cell.name, mark, on }, gesture);
  };

  /** The first cell decides whether a stroke places or removes, and it stays on its layer. @param {number} own @param {boolean} isSecondary @returns {Gesture} */
  const place = (own, isSecondary) => {
    const [done, chosen] = [new Set(), isSecondary ? EMPTY : mark];
    /** @type {boolean | undefined} */
    let on;
    const pass = (/** @type {Hit} */ { layer, cell }) => {
      if (!cell || layer !== own || done.has(cell.name)) return;
      done.add(cell.name);
      if (chosen === TYPE) return;
      if (chosen === ENTRANCE) return moveEntrance(cell, done);
      const { clue } = board.tower.layers[layer].cells.find(({ slot }) => slot === cell.name) ?? cell;
      on ??= !(editor().forms[layer].marksCombine ? clue.includes(chosen) : clue === chosen);
      put(layer, cell, chosen, on, done);
    };
    return { pass, tap: pass };
  };

  /** @param {Cell} cell @param {object} gesture */
  const moveEntrance = (cell, gesture) => {
    const [row, column] = cell.slot.slice(1).split("c").map(Number);
    if (row === board.tower.layers[0].rows)
      desk.edit({ edit: "set_keys", layer: nameOf(0), keys: { entrance: column } }, gesture);
    else tell("The entrance is a cell of the garden's outermost ring, which is its lowest row here.");
  };

  /** @param {Hit} hit @param {string} key */
  const type = ({ layer, cell }, key) => {
    const isErasing = key === "Backspace" || key === "Delete";
    if (!cell || !(isErasing || [...key].length === 1)) return false;
    const goesOn =
      typed.cell === `${layer}${cell.name}` &&
      Date.now() - typed.at < SAME_CLUE_MILLISECONDS &&
      /\d$/.test(typed.keys);
    typed = {
      cell: `${layer}${cell.name}`,
      keys: isErasing ? EMPTY : (goesOn ? typed.keys : "") + key,
      at: Date.now(),
    };
    put(layer, cell, typed.keys, true, {});
    return true;
  };

  /** Each side between two cells of a layer, with its two ends. @param {number} layer */
  const sidesOf = (layer) => {
    const cells = new Map(board.tower.layers[layer].cells.map((cell) => [cell.slot, cell]));
    return editor().forms[layer].sides.map(([a, b, isBorder]) => {
      const [
        first,
        {
          at: [x, y],
          width,
        },
      ] = [a, b].map((slot) => /** @type {Cell} */ (cells.get(slot)));
      /** @type {Point[]} */
      const ends = [
        [x - width / 2, y - 0.5],
        first.at[1] === y ? [x - width / 2, y + 0.5] : [x + width / 2, y - 0.5],
      ];
      /** @type {Point} */
      const middle = [(ends[0][0] + ends[1][0]) / 2, (ends[0][1] + ends[1][1]) / 2];
      return { cells: [a, b], isBorder, ends, middle };
    });
  };

  /** A drag along the gridlines takes each side whose middle it passes. @param {number} own @returns {Gesture} */
  const divide = (own) => {
    const [sides, done] = [sidesOf(own), new Set()];
    /** @type {boolean | undefined} */
    let on;
    const take = (/** @type {Hit} */ { layer, at: [x, y] }, /** @type {number} */ reach) => {
      const distance = (/** @type {{middle: Point}} */ { middle }) =>
        Math.hypot(board.stack.across(x, middle[0]), y - middle[1]);
      const side = least(sides, distance);
      if (!side || layer !== own || distance(side) > reach || done.has(side)) return;
      done.add(side);
      on ??= !side.isBorder;
      if (on === side.isBorder) return;
      sketch(layer, [{ colour: on ? "#1d2430" : "#fbf8f1", width: 0.1, path: pathData(side.ends) }]);
      desk.edit({ edit: "set_border", layer: nameOf(layer), cells: side.cells, on }, done);
    };
    return {
      pass: (hit) => take(hit, 0.27),
      tap: (hit) => (sides.length ? take(hit, 0.5) : tell("This floor's rule has no regions.")),
    };
  };

  let lastLayer = 1;
  return (layer) => {
    const { marks } = editor().forms[layer];
    // A press on another layer only chooses it, unless it takes the mark that is in hand.
    let isFresh = layer !== lastLayer && !marks.some((each) => each.mark === mark);
    setTimeout(() => {
      isFresh = false;
    });
    lastLayer = layer;
    /** @param {string} value @param {Node | string} face */
    const choice = (value, face) => ({
      name: MARK_NAMES[value] ?? value,
      face,
      choose: () => {
        mark = value;
      },
    });
    const choices = marks.map((each) =>
      choice(
        each.mark,
        each.mark === EMPTY
          ? MARK_NAMES[EMPTY]
          : picture({ box: [-0.5, -0.5, 0.5, 0.5], shapes: each.shapes }),
      ),
    );
    if (marks.filter((each) => /^[\p{L}\d]+$/u.test(each.mark)).length > 3)
      choices.unshift(choice(TYPE, TYPE));
    if (layer === 0) choices.push(choice(ENTRANCE, ENTRANCE));
    return [
      {
        name: "Clue",
        face: icon("clue"),
        choices,
        pen: { start: (isSecondary) => (isFresh ? {} : place(layer, isSecondary)), type },
      },
      { name: "Border", face: icon("border"), pen: { start: () => divide(layer) } },
    ];
  };
}
