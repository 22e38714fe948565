// What a drag does on a tower's board: it draws with the pen, or carries a layer.

import { least } from "../common/helpers.js";
import { GAP, restack } from "./tower_state.js";

/** @import { Drag } from "../common/pointers.js" */
/** @import { TowerBoard } from "./tower_board.js" */

const SAMPLE = 0.15; // cells between two looks at where a quick pointer has been

/** @param {TowerBoard} board @param {Point} pressed @param {PointerEvent} event @returns {Drag | undefined} */
export function stroke(board, pressed, event) {
  const first = board.onBoard(pressed);
  const hit = board.hit(first);
  if (hit.cell) board.cursorAt = board.stack.onBoard(hit.layer, hit.cell.at);
  if (event.button === 1) return carry(board, 0, pressed);
  if (!board.pen.start) return carry(board, hit.layer, pressed);
  board.onTouch(hit.layer);
  const gesture = board.pen.start(event.button === 2);
  const spotAt = (/** @type {Point} */ [x, y], slack = 1) =>
    board.stack.spots.find(
      (spot) =>
        Math.abs(spot.y - y) <= slack * spot.reach[1] &&
        Math.abs(board.stack.across(spot.x, x)) <= slack * spot.reach[0],
    );
  let [last, spot] = [first, spotAt(first) ?? spotAt(first, 1.2)];
  let pointer = pressed;
  board.store.begin();
  return {
    move: (to) => {
      pointer = to;
      const [from, now] = [last, board.onBoard(to)];
      const samples = Math.ceil(Math.hypot(now[0] - from[0], now[1] - from[1]) / SAMPLE);
      if (from === first) gesture.pass?.(hit);
      for (let i = 1; i <= samples; i++) {
        last = [from[0] + ((now[0] - from[0]) * i) / samples, from[1] + ((now[1] - from[1]) * i) / samples];
        gesture.pass?.(board.hit(last));
        const next = spotAt(last) ?? spot;
        if (spot && next) stride(board, gesture, spot, next, last);
        spot = next;
      }
    },
    end: (isTap) => {
      if (isTap && !board.isTooSmall(hit.layer)) gesture.tap?.(hit);
      board.store.end();
      board.workAt(pointer);
    },
    cancel: () => board.store.cancel(),
  };
}

/**
 * A pointer that cuts a corner goes round it, by the spot that it is nearer to.
 * @param {TowerBoard} board @param {Gesture} gesture @param {Spot} from @param {Spot} to @param {Point} pointer
 */
function stride(board, gesture, from, to, [x, y]) {
  if (from.node === to.node) return;
  const { strides, spots } = board.stack;
  const between = (/** @type {Spot} */ a, /** @type {Spot} */ b) => strides.get(a.node)?.get(b.node);
  const isNear = (/** @type {Spot} */ spot) =>
    Math.abs(board.stack.across(spot.x, x)) < 1 && Math.abs(spot.y - y) < 1;
  const corners = between(from, to)
    ? []
    : spots.filter((spot) => between(from, spot) && between(spot, to) && isNear(spot));
  const corner = least(corners, (spot) => Math.hypot(board.stack.across(spot.x, x), spot.y - y));
  for (const stride of corner ? [between(from, corner), between(corner, to)] : [between(from, to)]) {
    if (stride) gesture.stride?.(stride);
  }
}

/** Dragging the garden turns the view. @param {TowerBoard} board @param {number} layer @param {Point} pressed @returns {Drag} */
export function carry(board, layer, pressed) {
  const [middle, scrolled, { rotation }] = [
    board.middle,
    board.element.scrollTop,
    board.store.state.layers[layer],
  ];
  const held = board.onBoard(pressed)[1] - board.stack.tops[layer];
  board.onTouch(layer);
  board.store.begin();
  return {
    move: (at) => {
      const right = (at[0] - pressed[0]) / board.view.scale;
      if (layer === 0) {
        board.element.scrollTop = scrolled - (at[1] - pressed[1]);
        board.turnTo(middle - right);
        return;
      }
      const edges = board.element.getBoundingClientRect();
      board.element.scrollTop += at[1] < edges.top + 20 ? -12 : at[1] > edges.bottom - 20 ? 12 : 0;
      const { state } = board.store;
      const top = board.onBoard(at)[1] - held;
      // The level at which its top would be nearest to where it is held.
      const level = least([...state.order.keys()], (each) => {
        const { order } = restack(board.tower, state, layer, each);
        const above = order
          .slice(each + 1)
          .reduce((sum, other) => sum + board.tower.layers[other].rows + GAP, 0);
        return order[each] === layer ? Math.abs(board.stack.tops[order.length - 1] + above - top) : Infinity;
      });
      board.moveLayer(layer, rotation + Math.round(right), level ?? 0);
    },
    end: () => board.store.end(),
    cancel: () => board.store.cancel(),
  };
}
