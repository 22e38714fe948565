// Making elements, and the page's data and words. Text is only ever added as text.

/** @type {Parsed} */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

/** @typedef {Node | string | false | null | undefined} Child */

// Strokes in a square of 24.
/** @type {Record<string, string>} */
const ICONS = {
  undo: "M8 5 3 10l5 5M3 10h11a5 5 0 0 1 0 10h-3",
  redo: "m16 5 5 5-5 5m5-5H10a5 5 0 0 0 0 10h3",
  zoomIn: "M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6m-3-3v6",
  zoomOut: "M10 3a7 7 0 1 0 .1 0M15 15l6 6M7 10h6",
  move: "M12 2v20M2 12h20M9 5l3-3 3 3M9 19l3 3 3-3M5 9l-3 3 3 3m14-6 3 3-3 3",
  slide: "M2 12h20M6 8l-4 4 4 4m12-8 4 4-4 4",
  path: "M3 19h7V6h11",
  cross: "m6 6 12 12M18 6 6 18",
  arrow: "M3 12h18m-11-6 6 6-6 6",
  branch: "M4 3v18m0-9h3m3 0h2m3 0h2v3m0 3v2",
  letter: "m5 20 7-16 7 16M8 14h8",
  colour: "M4 4h16v16H4zM4 12l8-8M4 20 20 4m-8 16 8-8",
  clue: "M4 4h16v16H4zm8 4a4 4 0 1 0 .1 0",
  border: "M4 4v8h8v8m4-16h4v4m0 8v4h-4",
  trial: "M9 3h6m-5 0v7l-6 10h16l-6-10V3",
  flip: "M8 20V4M4 8l4-4 4 4m4-4v16m-4-4 4 4 4-4",
  lock: "M5 11h14v10H5zm3 0V7a4 4 0 0 1 8 0v4",
  close: "m6 6 12 12M18 6 6 18",
  up: "m5 15 7-7 7 7",
  down: "m5 9 7 7 7-7",
  left: "m15 5-7 7 7 7",
  right: "m9 5 7 7-7 7",
};

/** @param {string} key @param {Record<string, unknown>} values @returns {string} */
export function say(key, values = {}) {
  /** @type {string} */
  const words = data.words[key];
  return words.replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/**
 * A setting is a property, or an attribute if its name has a hyphen.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} settings @param {Child[]} children
 */
export function html(tag, settings = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-")) element.setAttribute(name, String(value));
    else Object.assign(element, { [name]: value });
  }
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, unknown>} attributes @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  fill(element, ...children);
  return element;
}

/** @param {Element} element @param {Record<string, unknown>} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && element.getAttribute(name) !== String(value))
      element.setAttribute(name, String(value));
  }
}

/** @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}

/** A button that shows `face`, or else its name. @param {string} name @param {() => unknown} onclick @param {Child[]} face */
export function button(name, onclick, ...face) {
  const named = face.length ? { title: name, "aria-label": name } : {};
  return html("button", { type: "button", onclick, ...named }, ...(face.length ? face : [name]));
}

/** @param {Element} element @param {boolean} isPressed */
export function press(element, isPressed) {
  setAttributes(element, { "aria-pressed": isPressed });
}

const toast = html("p", { className: "toast", role: "alert", hidden: true });
let toastTimer = 0;

/** A message that goes away by itself. @param {string} text */
export function tell(text) {
  document.body.append(Object.assign(toast, { textContent: text, hidden: false }));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => Object.assign(toast, { hidden: true }), 2000 + 50 * text.length);
}

/** @param {string} name @param {Blob} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(contents);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Runs `work` once in the next frame, however often it is asked for. @param {() => void} work */
export function inNextFrame(work) {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      work();
    });
  };
}

export const isTouch = () => matchMedia("(pointer: coarse)").matches;

/** @type {Record<string, Point>} */
export const ARROW_KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
