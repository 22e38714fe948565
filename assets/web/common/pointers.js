// Turns pointer events into one drag at a time, or a pinch.

const TAP_PIXELS = 7;

/**
 * @typedef {object} Drag
 * @property {(at: Point, event: PointerEvent) => void} move Called only once it is no tap.
 * @property {(isTap: boolean) => void} [end]
 * @property {() => void} [cancel]
 */

/**
 * Points are in the window's pixels.
 * @param {HTMLElement | SVGElement} element
 * @param {(at: Point, event: PointerEvent) => Drag | undefined} start
 * @param {(factor: number, middle: Point, shift: Point) => void} [pinch]
 */
export function followPointers(element, start, pinch) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {Drag | undefined} */
  let drag;
  /** Where it was pressed, while it may still be a tap. @type {Point | undefined} */
  let origin;
  element.oncontextmenu = (event) => event.preventDefault();
  element.onpointerdown = (event) => {
    if (event.isPrimary) pointers.clear();
    element.setPointerCapture(event.pointerId);
    origin = [event.clientX, event.clientY];
    pointers.set(event.pointerId, origin);
    drag?.cancel?.();
    drag = pointers.size === 1 ? start(origin, event) : undefined;
  };
  element.onpointermove = (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    /** @type {Point} */
    const now = [event.clientX, event.clientY];
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, now);
    if (other) {
      /** @type {Point} */
      const middle = [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2];
      pinch?.(apart(now, other) / apart(before, other), middle, [
        (now[0] - before[0]) / 2,
        (now[1] - before[1]) / 2,
      ]);
    } else if (!origin || apart(now, origin) > TAP_PIXELS) {
      origin = undefined;
      drag?.move(now, event);
    }
  };
  element.onpointerup = element.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    drag?.end?.(origin !== undefined && event.type === "pointerup");
    drag = undefined;
  };
}

/** @param {Point} a @param {Point} b */
const apart = (a, b) => Math.max(1, Math.hypot(a[0] - b[0], a[1] - b[1]));

/** How much a turn of the wheel enlarges. @param {WheelEvent} event */
export const wheelFactor = (event) => Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015));
