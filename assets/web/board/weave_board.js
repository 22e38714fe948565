// A weave's board, the two facts of the picked crossing in large type, and the list of all facts.

import { ARROW_KEYS, button, fill, html, icon, press, say, setAttributes, svg, tell } from "../common/dom.js";
import { clamp } from "../common/helpers.js";
import { followPointers } from "../common/pointers.js";
import { badge, shapeElements } from "../common/shapes.js";
import { crossing, crossings, judged, lineFrom, moved, toggled } from "./weave_state.js";

/** @import { History } from "../common/history.js" */

const INK = "#1d2430";
const TRIAL = "#0072b2";
const READABLE = 84; // pixels to a cell, at which a fact is set in 10.5 px

export class WeaveBoard {
  sheet = svg("svg", { class: "sheet", tabindex: 0, role: "application", "aria-label": say("weaveBoard") });
  #frame = html("div", { className: "board" }, this.sheet);
  #cards = html("div", { className: "crossing" });
  element = html("div", { className: "weave" }, this.#frame, this.#cards);
  /** The strips of the crossing whose facts are shown. @type {number[]} */
  #picked;
  /** Pixels to a cell, once the solver has zoomed. @type {number | undefined} */
  #zoomed;
  #scale = 1;
  /** @type {Pointing} */
  #pointing = {};
  hidesReversing = false;

  /** @param {Weave} weave @param {History<WeaveState>} history */
  constructor(weave, history) {
    this.weave = weave;
    this.history = history;
    this.#picked = [history.state.rows[0], history.state.columns[0]];
    followPointers(
      this.sheet,
      (at, event) => this.#press(at, event),
      (factor, _, [right, down]) => {
        this.zoom(factor);
        this.#frame.scrollBy(-right, -down);
      },
    );
    this.sheet.onkeydown = (event) => this.#key(event);
    new ResizeObserver(() => this.zoom(1)).observe(this.#frame);
  }

  /** @param {number} factor */
  zoom(factor) {
    const [left, top, right, bottom] = this.weave.drawing.box;
    const frame = this.#frame;
    if (!frame.clientWidth) return;
    const [wide, high, before] = [right - left, bottom - top, this.#scale];
    const whole = Math.max(1, Math.min((frame.offsetWidth - 2) / wide, (frame.offsetHeight - 2) / high));
    if (factor !== 1) this.#zoomed = clamp(before * factor, whole, 4 * READABLE);
    const scale = Math.max(whole, this.#zoomed ?? (whole < 0.8 * READABLE ? READABLE : 0));
    this.#scale = scale;
    const middle = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    setAttributes(this.sheet, {
      viewBox: `${left} ${top} ${wide} ${high}`,
      width: wide * scale,
      height: high * scale,
    });
    if (factor !== 1) frame.scrollBy(middle[0] * (scale / before - 1), middle[1] * (scale / before - 1));
  }

  /** @param {Pointing} pointing */
  pointAt(pointing) {
    this.#pointing = pointing;
    const [place] = [...Object.values(pointing.marks ?? {}), ...(pointing.cells ?? [])];
    const [r, c] = (place?.match(/\d+/g) ?? []).map(Number);
    if (c) this.#pick(r - 1, c - 1);
    else this.show();
  }

  show() {
    const {
      weave,
      history: { state },
    } = this;
    const { pitch } = weave;
    const all = crossings(weave, state);
    /** @param {{r: number, c: number}} place @param {Shape[]} shapes */
    const put = ({ r, c }, shapes) =>
      svg("g", { transform: `translate(${c * pitch + 0.5} ${r * pitch + 0.5})` }, ...shapeElements(shapes));
    const strips = [...state.rows, ...state.columns].map((strip) => {
      const { isColumn, facts, shapes } = weave.strips[strip];
      const [middle, lane] = [
        (facts.length * pitch - pitch + 1) / 2,
        (isColumn ? state.columns : state.rows).indexOf(strip) * pitch + 0.5,
      ];
      const angle = (isColumn ? 90 : 0) + (state.reversed.includes(strip) ? 180 : 0);
      const transform = `translate(${isColumn ? [lane, middle] : [middle, lane]}) rotate(${angle}) translate(${-middle} -.5)`;
      return svg("g", { transform }, ...shapeElements(shapes));
    });
    const tiles = all.map((each) =>
      put(each, [
        { colour: weave.strips[each.upper.strip].colour, path: "M-.5-.5h1v1h-1z" },
        {
          colour: INK,
          width: 0.025,
          path: each.isColumnUp ? "M-.5-.6v1.2M.5-.6v1.2" : "M-.6-.5h1.2M-.6.5h1.2",
        },
        ...each.upper.fact.lines,
      ]),
    );
    const lines = weave.meetings.map(({ people, colour }) => {
      const { end, path } = lineFrom(weave, state, people[0]);
      return { colour, path, width: end === people[1] ? 0.08 : 0.05, dashed: end !== people[1] };
    });
    const [r, c] = this.#place();
    const facts = all.map((each) => {
      const { id, fact, truth } = each.upper;
      const place = `r${each.r + 1}c${each.c + 1}`;
      const colour = state.trial && state.trial.truths[id] !== truth ? TRIAL : INK;
      const frame = (/** @type {string} */ colour) => ({
        colour,
        width: 0.06,
        path: "M-.56-.56h1.12v1.12h-1.12z",
      });
      return put(each, [
        ...fact.shapes,
        ...(truth === undefined
          ? []
          : [
              {
                colour,
                width: 0.04,
                path: truth ? "M.54-.62l.06.06.11-.14" : "M.56-.69l.13.13m0-.13-.13.13",
              },
            ]),
        ...(each.isClash ? [{ ...frame("#7b1fa2"), dashed: true }] : []),
        ...(each.r === r && each.c === c ? [frame(TRIAL)] : []),
        ...(this.#pointing.cells?.includes(place) ? [frame("#7b1fa2")] : []),
        ...Object.entries(this.#pointing.marks ?? {}).flatMap(([letter, at]) =>
          at === place ? badge(letter, [-0.55, 0.55], 0, 0.22) : [],
        ),
      ]);
    });
    fill(
      this.sheet,
      ...shapeElements(weave.drawing.shapes),
      ...strips,
      ...tiles,
      ...shapeElements(lines),
      ...facts,
    );
    const here = crossing(weave, state, r, c);
    refill(
      this.#cards,
      [here.row, here.column].map((side) => this.#card(side, side === here.upper)),
    );
  }

  #place() {
    const { rows, columns } = this.history.state;
    return [rows.indexOf(this.#picked[0]), columns.indexOf(this.#picked[1])];
  }

  /** @param {ReturnType<typeof crossing>["row"]} side @param {boolean} isUpper */
  #card({ strip, id, fact }, isUpper) {
    const { weave, history } = this;
    const { name, isColumn, colour } = weave.strips[strip];
    const isLocked = history.state.locked.includes(strip);
    const lane = this.#place()[Number(isColumn)];
    /** @param {string} word @param {string} face @param {() => WeaveState} move */
    const control = (word, face, move) =>
      Object.assign(
        button(say(word, { name }), () => history.change(move(), name), icon(face)),
        { disabled: isLocked && face !== "lock" },
      );
    const lock = control("lockStrip", "lock", () => toggled(history.state, "locked", strip));
    press(lock, isLocked);
    const raise = button(say("onTop"), () => isUpper || this.#swap());
    press(raise, isUpper);
    return html(
      "div",
      { className: `card${isUpper ? " top" : ""}`, style: `background:${colour}` },
      html(
        "div",
        { className: "row" },
        control("earlier", isColumn ? "left" : "up", () => moved(history.state, strip, lane - 1)),
        control("later", isColumn ? "right" : "down", () => moved(history.state, strip, lane + 1)),
        weave.reversible &&
          !this.hidesReversing &&
          control("reverse", "flip", () => toggled(history.state, "reversed", strip)),
        lock,
      ),
      html(
        "p",
        {},
        html("small", { className: "quiet" }, `${say(isColumn ? "column" : "row", { name })}\n`),
        ...factWords(fact),
      ),
      html("div", { className: "row" }, ...truthButtons(history, id, name), raise),
    );
  }

  /** @param {number} r @param {number} c */
  #pick(r, c) {
    const { rows, columns } = this.history.state;
    this.#picked = [rows[clamp(r, 0, rows.length - 1)], columns[clamp(c, 0, columns.length - 1)]];
    this.show();
    const [left, top] = this.weave.drawing.box;
    const [y, x] = this.#place().map(
      (lane, axis) => (lane * this.weave.pitch + 0.5 - [top, left][axis]) * this.#scale,
    );
    const [frame, reach] = [this.#frame, 0.8 * this.#scale];
    frame.scrollTo(
      clamp(frame.scrollLeft, x + reach - frame.clientWidth, x - reach),
      clamp(frame.scrollTop, y + reach - frame.clientHeight, y - reach),
    );
  }

  #swap() {
    const [{ state }, [r, c]] = [this.history, this.#place()];
    const { key, isColumnUp, upper } = crossing(this.weave, state, r, c);
    this.history.change(
      { ...state, tops: { ...state.tops, [key]: !isColumnUp } },
      this.weave.strips[upper.strip].name,
    );
  }

  /** @param {number} side 0 for the picked row, and 1 for its column. @param {number} lane */
  #move(side, lane) {
    const { state } = this.history;
    const { name } = this.weave.strips[this.#picked[side]];
    if (state.locked.includes(this.#picked[side])) tell(say("isLocked", { name }));
    this.history.change(moved(state, this.#picked[side], lane), name);
  }

  /**
   * Reading changes nothing: a tap picks, and a drag pans. Only a mouse, with nothing to pan, carries a strip.
   * @param {Point} pressed @param {PointerEvent} event @returns {import("../common/pointers.js").Drag}
   */
  #press(pressed, event) {
    const { rows, columns } = this.history.state;
    const lanes = (/** @type {Point} */ at) => {
      const { x, y } = new DOMPoint(...at).matrixTransform(this.sheet.getScreenCTM()?.inverse());
      return [y, x].map((along) => Math.round((along - 0.5) / this.weave.pitch));
    };
    const [r, c] = lanes(pressed);
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = this.#frame;
    if (event.pointerType !== "mouse" || scrollWidth > clientWidth || scrollHeight > clientHeight) {
      return {
        move: ([x, y]) => this.#frame.scrollTo(scrollLeft + pressed[0] - x, scrollTop + pressed[1] - y),
        end: (isTap) => isTap && this.#pick(r, c),
      };
    }
    const isOn = [rows[r] !== undefined, columns[c] !== undefined];
    /** @type {number | undefined} */
    let side;
    this.#pick(r, c);
    this.history.begin();
    return {
      move: (at) => {
        side ??= Math.abs(at[0] - pressed[0]) > Math.abs(at[1] - pressed[1]) ? 1 : 0;
        if (isOn[side]) this.#move(side, clamp(lanes(at)[side], 0, [rows, columns][side].length - 1));
      },
      end: () => this.history.end(),
      cancel: () => this.history.cancel(),
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [way, [r, c]] = [ARROW_KEYS[event.key], this.#place()];
    if (way && event.shiftKey) this.#move(Math.abs(way[0]), way[0] ? c + way[0] : r + way[1]);
    else if (way) this.#pick(r + way[1], c + way[0]);
    else if (event.key === " " || event.key === "Enter") this.#swap();
    else return;
    event.preventDefault();
  }
}

/** @param {History<WeaveState>} history @param {string} id @param {string} strip */
function truthButtons(history, id, strip) {
  return [true, false].map((truth) => {
    const element = button(say(String(truth)), () => history.change(judged(history.state, id, truth), strip));
    press(element, history.state.truths[id] === truth);
    return element;
  });
}

/** @param {Weave} weave @param {History<WeaveState>} history */
export function factList(weave, history) {
  const element = html("div", { className: "text" });
  const show = () => {
    const { state } = history;
    const meetings = weave.meetings.map(({ people: [start, other], colour }) => {
      const { end } = lineFrom(weave, state, start);
      const swatch = html("i", { className: "swatch", style: `background:${colour}` });
      return html("p", {}, swatch, say(end === other ? "reaches" : "misses", { start, end, other }));
    });
    const strips = [...state.rows, ...state.columns].map((strip) => {
      const { name, isColumn, facts } = weave.strips[strip];
      const rows = facts.map((fact, cell) =>
        html(
          "div",
          { className: "fact" },
          html("span", {}, ...factWords(fact)),
          ...truthButtons(history, `${strip}:${cell}`, name),
        ),
      );
      return html(
        "section",
        { className: "rule" },
        html("h3", {}, say(isColumn ? "column" : "row", { name })),
        ...rows,
      );
    });
    refill(element, [...meetings, ...strips]);
  };
  return { element, show };
}

/** As `fill`, but the button in the same place keeps the focus. @param {HTMLElement} element @param {HTMLElement[]} children */
function refill(element, children) {
  const focused = [...element.querySelectorAll("button")].findIndex((each) => each.matches(":focus"));
  fill(element, ...children);
  element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** @param {Strip["facts"][0]} fact */
function factWords({ year, text, mark }) {
  const letters = [...text];
  const words =
    mark < 0
      ? [text]
      : [
          letters.slice(0, mark).join(""),
          html("mark", {}, html("u", {}, letters[mark])),
          letters.slice(mark + 1).join(""),
        ];
  return [html("b", {}, year), " ", ...words];
}
