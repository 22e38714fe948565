// The 3D view of every page: solids, their labels, and the camera's controls.

import { ARROW_KEYS, button, fill, html, inNextFrame, press, say, svg } from "../common/dom.js";
import { clamp, least } from "../common/helpers.js";
import { followPointers, wheelFactor } from "../common/pointers.js";
import { Camera } from "./camera.js";
import { facesWalked, Renderer } from "./webgl.js";

const LEADER = 12; // pixels from a part to its label

export class Scene {
  camera = new Camera();
  /** @type {Solid[]} */
  #solids = [];
  /** @type {(Label & {element: HTMLElement})[]} */
  #labels = [];
  /** @type {Renderer | undefined} */
  #renderer;
  #walked = 1;
  /** A sample of the solids' corners. @type {Vector[]} */
  #points = [];
  #canvas = html("canvas", { tabIndex: 0, "aria-label": say("scene"), title: say("sceneHelp") });
  #leaders = svg("path");
  #names = html("div");
  #tip = html("div", { className: "tip", hidden: true });
  #notice = html("p", { className: "notice" });
  #namer = button(say("names"), () => {
    press(this.#namer, this.#names.hidden === true);
    this.#names.hidden = !this.#names.hidden;
    this.#redraw();
  });
  #redraw = inNextFrame(() => this.#draw());

  /** In radians. @param {number} azimuth @param {number} elevation */
  constructor(azimuth, elevation) {
    const canvas = this.#canvas;
    const reset = () => {
      Object.assign(this.camera, { azimuth, elevation, isMoved: false });
      this.#redraw();
    };
    const parts = [canvas, svg("svg", {}, this.#leaders), this.#names, this.#tip, this.#notice];
    const buttons = html("div", { className: "row" }, button(say("seeAll"), reset), this.#namer);
    this.element = html("div", { className: "scene" }, ...parts, buttons);
    press(this.#namer, true);
    const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true }); // so that it can be printed
    this.isWorking = gl !== null;
    if (!gl) {
      fill(this.element, Object.assign(this.#notice, { textContent: say("noScene") }));
      return;
    }
    this.#renderer = new Renderer(gl);
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // or the browser would not give it back
      this.#renderer = undefined;
      this.#notice.textContent = say("lostScene");
    });
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer = new Renderer(gl);
      this.#notice.textContent = "";
      this.#redraw();
    });
    this.#listen();
    reset();
    new ResizeObserver(() => this.#draw()).observe(canvas); // at once, or the last frame would show stretched
  }

  /** @param {Solid[]} solids @param {Label[]} labels */
  show(solids, labels) {
    this.#solids = solids;
    this.#points = solids.flatMap(({ positions }) => {
      const count = positions.length / 3;
      const stride = Math.ceil(count / 200);
      return Array.from({ length: Math.ceil(count / stride) }, (_, i) => [
        ...positions.subarray(3 * i * stride, 3 * i * stride + 3),
      ]);
    });
    this.#namer.hidden = !labels.length;
    this.#labels = labels.map((label) => ({
      ...label,
      element: html(
        "div",
        { className: "label" },
        html("b", {}, label.text),
        html("small", {}, label.detail),
      ),
    }));
    fill(this.#names, ...this.#labels.map((label) => label.element));
    this.#redraw();
  }

  /** Shows so much of the path, and keeps its tip in sight. @param {number} share */
  walk(share) {
    this.#walked = share;
    const tip = this.#tipPlace();
    if (tip?.isOnAxis === false) this.camera.azimuth = Math.atan2(tip.at[1], tip.at[0]);
    if (tip && this.camera.isMoved)
      this.camera.keepInSight([tip.at], this.#room, 0.3 * Math.min(...this.#room));
    this.#redraw();
  }

  get #room() {
    return [this.#canvas.clientWidth, this.#canvas.clientHeight];
  }

  /** A corner that shows near the middle, and in front. */
  #pivot() {
    const [{ camera }, [width, height]] = [this, this.#room];
    const { axes } = camera;
    const cost = (/** @type {Vector} */ point) => {
      const [x, y] = camera.project(point, 0, axes);
      const nearness = point.reduce((sum, each, i) => sum + each * axes[2][i], 0);
      return Math.hypot(x - width / 2, y - height / 2) / camera.scale - 0.2 * nearness;
    };
    return least(this.#points, cost) ?? camera.focus;
  }

  #tipPlace() {
    const solid = this.#solids.find((each) => each.reached);
    if (!solid || this.#walked >= 1) return undefined;
    const corner = 3 * solid.faces[3 * Math.max(0, facesWalked(solid, this.#walked) - 1)];
    const at = [...solid.positions.subarray(corner, corner + 3)];
    // An unrolled tower is a sheet, and has one side.
    const isSheet = solid.positions.every((y, i) => i % 3 !== 1 || Math.abs(y - at[1]) < 0.6);
    return { at, isOnAxis: isSheet || Math.hypot(at[0], at[1]) < 0.3 };
  }

  #draw() {
    const canvas = this.#canvas;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (!this.#renderer || !width || !height || !this.#solids.length) return;
    const sharpness = clamp(devicePixelRatio, 1.5, 2);
    const pixels = { width: Math.round(width * sharpness), height: Math.round(height * sharpness) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    this.#names.className = 36 * this.#labels.length > height || width < 600 ? "tight" : "";
    if (this.camera.isMoved) this.camera.keepInSight(this.#points, [width, height], 40);
    else this.#frame(width, height);
    this.#renderer.draw(this.#solids, this.camera, [width, height], this.#walked);
    this.#placeLabels(width, height);
    const tip = this.#tipPlace();
    this.#tip.hidden = !tip;
    if (tip) place(this.#tip, this.camera.project(tip.at), width, height);
    this.element.dataset.state = "drawn";
  }

  /** Each label with its part's edge, and the x beyond which no part is in its way. */
  #labelPlaces() {
    const { camera } = this;
    const places = (this.#names.hidden ? [] : this.#labels).map(({ at, reach, element }, level) => {
      const [x, y] = camera.project(at, reach);
      const depth = reach * camera.scale * Math.abs(Math.sin(camera.elevation));
      return {
        element,
        x,
        y,
        depth,
        level,
        wide: element.offsetWidth,
        high: element.offsetHeight + 1,
        top: 0,
      };
    });
    return places.map((label) => {
      const beside = places.filter(({ y, depth }) => Math.abs(y - label.y) < depth + label.high);
      return { ...label, clear: Math.max(label.x, ...beside.map(({ x }) => x)) };
    });
  }

  /** With room for the labels beside the parts. @param {number} width @param {number} height */
  #frame(width, height) {
    let room = width;
    for (let round = 0; round < 4; round++) {
      this.camera.frame(this.#points, room, height);
      const rights = this.#labelPlaces().map(({ clear, wide }) => clear + LEADER + wide + 2);
      room = Math.max(width / 2, room - Math.max(width, ...rights) + width);
    }
  }

  /** Each stays whole: they are pushed apart, and back from the edges. One whose part is out of sight is left out. @param {number} width @param {number} height */
  #placeLabels(width, height) {
    const placed = this.#labelPlaces().filter(({ element, y }) => {
      const isSeen = y > -LEADER && y < height + LEADER;
      element.style.visibility = isSeen ? "" : "hidden";
      return isSeen;
    });
    placed.sort((a, b) => Math.round(a.y - b.y) || b.level - a.level);
    let edge = 0;
    for (const label of placed) {
      label.top = Math.max(edge, label.y - label.high / 2);
      edge = label.top + label.high;
    }
    edge = height;
    let leaders = "";
    for (const { element, x, y, clear, wide, high, top } of placed.reverse()) {
      edge = Math.min(top, edge - high);
      const left = clamp(clear + LEADER, 0, width - wide - 2);
      place(element, [left, edge], width, height);
      leaders += `M${x} ${y}L${left} ${edge + high / 2}`;
    }
    this.#leaders.setAttribute("d", leaders);
  }

  #listen() {
    const [canvas, camera] = [this.#canvas, this.camera];
    const inside = (/** @type {Point} */ [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [x - left, y - top];
    };
    followPointers(
      canvas,
      (pressed) => {
        let before = pressed;
        const pivot = this.#pivot();
        return {
          move: (at, event) => {
            const [right, down] = [at[0] - before[0], at[1] - before[1]];
            if (event.shiftKey || event.buttons > 1) camera.slide([right, down]);
            else camera.turn(right, down, pivot);
            before = at;
            this.#redraw();
          },
        };
      },
      (factor, middle, shift) => {
        camera.slide(shift);
        camera.zoom(factor, inside(middle));
        this.#redraw();
      },
    );
    canvas.onwheel = (event) => {
      event.preventDefault();
      camera.zoom(wheelFactor(event), inside([event.clientX, event.clientY]));
      this.#redraw();
    };
    canvas.onkeydown = (event) => {
      const [way, factor] = [ARROW_KEYS[event.key], { "+": 1.2, "-": 1 / 1.2 }[event.key]];
      if (event.ctrlKey || event.metaKey || !(way || factor)) return;
      event.preventDefault();
      if (factor) camera.zoom(factor, camera.centre);
      else camera.turn(30 * way[0], 15 * way[1], this.#pivot());
      this.#redraw();
    };
  }
}

/**
 * In shares of the canvas, so that it stretches with it where no frame is drawn, as in print.
 * @param {HTMLElement} element @param {Vector} at @param {number} width @param {number} height
 */
function place(element, [x, y], width, height) {
  Object.assign(element.style, { left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` });
}
