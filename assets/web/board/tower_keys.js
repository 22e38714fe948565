// The keys on a tower's board: they move the cursor, and hand the rest to the pen.

import { ARROW_KEYS } from "../common/dom.js";
import { least } from "../common/helpers.js";

/** @import { TowerBoard } from "./tower_board.js" */

/** @param {TowerBoard} board @param {KeyboardEvent} event */
export function takeKey(board, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const way = ARROW_KEYS[event.key];
  const hit = board.hit(board.cursorAt);
  if (way) moveCursor(board, way, event.shiftKey);
  else if (event.key === " " || event.key === "Enter") board.pen.start?.(event.shiftKey).tap?.(hit);
  else if (!board.pen.type?.(hit, event.key)) return;
  event.preventDefault();
  board.show();
}

/** @param {TowerBoard} board @param {Point} way @param {boolean} isDrawing */
function moveCursor(board, [right, down], isDrawing) {
  const { spots, strides } = board.stack;
  const [x, y] = board.cursorAt;
  const here = least(spots, (spot) => Math.hypot(board.stack.across(x, spot.x), spot.y - y));
  // A pen that does not follow the lines goes by the deck's cells, and steps over the joints.
  const gesture = board.pen.start?.(false) ?? {};
  const cells = board.tower.layers.flatMap((each, layer) =>
    each.cells.map((cell) => board.stack.onBoard(layer, cell.at)),
  );
  const stops = gesture.stride ? spots.map((spot) => /** @type {Point} */ ([spot.x, spot.y])) : cells;
  const next = least(stops, (stop) => {
    const [dx, dy] = [board.stack.across(x, stop[0]), stop[1] - y];
    const [ahead, aside] = [dx * right + dy * down, Math.abs(dx * down - dy * right)];
    return ahead > 0.01 ? (down ? 9 * ahead + aside : ahead + 99 * aside) : Infinity;
  });
  if (!next) return;
  const there = spots.find((spot) => spot.x === next[0] && spot.y === next[1]);
  const stride = here && there && strides.get(here.node)?.get(there.node);
  if (isDrawing && stride) gesture.stride?.(stride);
  for (const share of isDrawing ? [0, 0.5, 1] : [])
    gesture.pass?.(board.hit([x + share * board.stack.across(x, next[0]), y + share * (next[1] - y)]));
  board.cursorAt = next;
  board.onTouch(board.stack.layerAt(next[1]));
  if (Math.abs(board.stack.across(board.middle, next[0])) > board.view.width / 2 - 0.5) board.turnTo(next[0]);
  board.show();
  board.cursor.scrollIntoView({ block: "nearest" });
}
