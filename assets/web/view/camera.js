// Where the 3D view looks from. It turns about its focus, and sliding moves the picture, not the camera.

import { clamp } from "../common/helpers.js";

const VIEW_ANGLE = (22 * Math.PI) / 180;
const STEEPEST = 1.56;
const TURN_PER_PIXEL = 0.008;
const MARGIN = 14; // pixels

/** @param {Vector} a @param {Vector} b */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export class Camera {
  azimuth = 0;
  elevation = 0;
  focus = [0, 0, 0];
  size = 1; // of the scene
  /** Where the focus shows, in pixels. */
  centre = [0, 0];
  /** The pixels that one cell covers at the focus. */
  scale = 1;
  /** Whether it has been slid or zoomed since it framed the scene. */
  isMoved = false;
  #framedScale = 1;

  get distance() {
    return (0.4 * this.size) / Math.tan(VIEW_ANGLE / 2);
  }

  /** The viewer's right, the viewer's up, and the way towards the viewer. */
  get axes() {
    const [cos, sin] = [Math.cos(this.azimuth), Math.sin(this.azimuth)];
    const [level, rise] = [Math.cos(this.elevation), Math.sin(this.elevation)];
    return [
      [-sin, cos, 0],
      [-cos * rise, -sin * rise, level],
      [cos * level, sin * level, rise],
    ];
  }

  /** In pixels. @param {Vector} point @param {number} reach How far to the viewer's right of it. */
  project(point, reach = 0, axes = this.axes) {
    const offset = point.map((x, i) => x - this.focus[i]);
    const scale = (this.scale * this.distance) / (this.distance - dot(offset, axes[2]));
    return [
      this.centre[0] + (dot(offset, axes[0]) + reach) * scale,
      this.centre[1] - dot(offset, axes[1]) * scale,
    ];
  }

  /** Fits the points into a space of so many pixels. @param {Vector[]} points @param {number} width @param {number} height */
  frame(points, width, height) {
    const [low, high] = bounds(points);
    this.focus = low.map((x, i) => (x + high[i]) / 2);
    this.size = Math.hypot(...low.map((x, i) => high[i] - x));
    Object.assign(this, { centre: [0, 0], scale: 1, isMoved: false });
    const axes = this.axes;
    const [near, far] = bounds(points.map((point) => this.project(point, 0, axes)));
    const room = [width, height];
    this.scale = Math.max(0.1, Math.min(...room.map((side, i) => (side - 2 * MARGIN) / (far[i] - near[i]))));
    this.#framedScale = this.scale;
    this.centre = room.map((side, i) => (side - this.scale * (near[i] + far[i])) / 2);
  }

  /** Zoomed in, it turns more slowly, and about `pivot`, which stays where it shows. @param {number} right @param {number} down @param {Vector} pivot */
  turn(right, down, pivot) {
    const [before, closeness] = [this.project(pivot), Math.max(1, this.scale / this.#framedScale)];
    const rate = TURN_PER_PIXEL / Math.sqrt(closeness);
    this.azimuth -= right * rate;
    this.elevation = clamp(this.elevation + down * rate, -STEEPEST, STEEPEST);
    if (closeness > 1) this.slide(this.project(pivot).map((x, i) => before[i] - x));
  }

  /** Slides as little as brings some of the points `inset` pixels inside the picture. @param {Vector[]} points @param {Vector} room @param {number} inset */
  keepInSight(points, room, inset) {
    const axes = this.axes;
    const [low, high] = bounds(points.map((point) => this.project(point, 0, axes)));
    this.slide(room.map((side, i) => clamp(0, inset - high[i], side - inset - low[i])));
  }

  /** @param {Vector} shift */
  slide(shift) {
    this.centre = this.centre.map((x, i) => x + shift[i]);
    this.isMoved = true;
  }

  /** What shows at `still` stays there. @param {number} factor @param {Vector} still */
  zoom(factor, still) {
    const scale = clamp(this.scale * factor, 40 / this.size, 600);
    this.centre = this.centre.map((x, i) => still[i] + ((x - still[i]) * scale) / this.scale);
    Object.assign(this, { scale, isMoved: true });
  }
}

/** @param {Vector[]} points */
function bounds(points) {
  return [Math.min, Math.max].map((pick) => points.reduce((a, b) => a.map((x, i) => pick(x, b[i]))));
}
