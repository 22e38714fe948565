// The tower of the board in 3D: each layer is a ring of faces, painted with its drawing and its marks.

import { html, inNextFrame, say } from "../common/dom.js";
import { paint, pathData } from "../common/shapes.js";
import { Scene } from "../view/scene.js";
import { inkedShapes, letterShapes } from "./tower_marks.js";
import { isDeck } from "./tower_state.js";

const TURN = 2 * Math.PI;
const FACES = 96;
const MOST_PIXELS = 1024;

/** @param {import("./tower_board.js").TowerBoard} board */
export function towerScene(board) {
  const scene = new Scene(Math.PI, 0.42);
  /** @type {{sources: unknown[], canvas: HTMLCanvasElement}[]} */
  const textures = [];

  /** @param {number} number */
  const textureOf = (number) => {
    const { state } = board.store;
    const [layer, own, before] = [
      board.tower.layers[number],
      state.layers[number],
      state.trial?.layers[number].marks,
    ];
    const sources = [layer, own.marks, own.flipped, before];
    if (sources.some((source, i) => source !== textures[number]?.sources[i])) {
      textures[number] = { sources, canvas: painted(board.tower, number, own, before) };
    }
    return textures[number].canvas;
  };

  const show = inNextFrame(() => {
    if (!scene.isWorking || !scene.element.clientWidth) return;
    const { tower, stack, store } = board;
    const radius = tower.around / TURN;
    let z = 0;
    const parts = store.state.order.map((number) => {
      const [layer, { flipped, rotation }] = [tower.layers[number], store.state.layers[number]];
      const [first, base, high] = [stack.origin(number) / radius, z, layer.round ? 0 : layer.rows];
      const outer = layer.round?.box[2] ?? radius;
      /** From the ring's lower or outer edge, 0, to its other. @type {(share: number, edge: number) => Vector[]} */
      const corner = (share, edge) => {
        const [cos, sin] = [Math.cos(first + share * TURN), Math.sin(first + share * TURN)];
        if (!layer.round) {
          const place = flipped ? [1 - share, 1 - edge] : [share, edge];
          return [[radius * cos, radius * sin, base + edge * high], [cos, sin, 0], place];
        }
        const r = edge ? (number ? 0 : radius) : outer;
        const place = [Math.cos(share * TURN), Math.sin(share * TURN)].map((x) => 0.5 + (x * r) / outer / 2);
        return [[r * cos, r * sin, base], [0, 0, 1], place];
      };
      z += high;
      const detail = number
        ? `${flipped && !board.hidesFlips ? `${say("flipped")}, ` : ""}${say("rotation", { rotation })}`
        : "";
      return {
        solid: ring(corner, textureOf(number)),
        label: { text: layer.title, detail, at: [0, 0, base + high / 2], reach: outer },
      };
    });
    scene.show(
      parts.map((part) => part.solid),
      parts.map((part) => part.label),
    );
  });
  new ResizeObserver(show).observe(scene.element);
  board.onTurn = (middle) => {
    scene.camera.azimuth = (middle * TURN) / board.tower.around;
    show();
  };
  return { element: scene.element, show };
}

/** @param {(share: number, edge: number) => Vector[]} corner Its position, normal and place in the texture. @param {HTMLCanvasElement} texture @returns {Solid} */
function ring(corner, texture) {
  const corners = Array.from({ length: 2 * FACES + 2 }, (_, i) => corner((i >> 1) / FACES, i % 2));
  const faces = Array.from({ length: FACES }, (_, i) => [0, 2, 1, 1, 2, 3].map((each) => 2 * i + each));
  return {
    positions: new Float32Array(corners.flatMap((each) => each[0])),
    normals: new Int8Array(corners.flatMap((each) => each[1].map((x) => 127 * x))),
    coordinates: new Float32Array(corners.flatMap((each) => each[2])),
    light: new Uint8Array(corners.length).fill(255),
    faces: new Uint32Array(faces.flat()),
    colour: [1, 1, 1],
    texture,
  };
}

/** @param {Tower} tower @param {number} number @param {LayerState} state @param {Marks} [before] */
function painted(tower, number, state, before) {
  const layer = tower.layers[number];
  const {
    box: [left, top, right, bottom],
    shapes,
  } = layer.round ?? layer.drawing;
  const scale = Math.min(layer.round ? 120 : 80, MOST_PIXELS / Math.max(right - left, bottom - top));
  const canvas = html("canvas", {
    width: Math.round((right - left) * scale),
    height: Math.round((bottom - top) * scale),
  });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(canvas.width / (right - left), canvas.height / (bottom - top));
  context.translate(-left, -top);
  if (!layer.round) {
    paint(context, [
      ...shapes,
      ...inkedShapes(layer, state.marks, before),
      ...letterShapes(layer, state),
      ...layer.clues,
    ]);
    return canvas;
  }
  const inner = isDeck(tower, number) ? 0 : tower.around / TURN;
  /** @param {Point[]} points */
  const bent = (points) => {
    const fine = points.flatMap((to, i) => {
      const from = points[i - 1] ?? to;
      const steps = Math.max(1, Math.ceil(8 * Math.abs(to[0] - from[0])));
      return Array.from({ length: steps }, (_, step) =>
        from.map((x, axis) => x + ((to[axis] - x) * (step + 1)) / steps),
      );
    });
    return pathData(
      fine.map(([x, y]) => {
        const [r, angle] = [inner + ((right - inner) * y) / layer.rows, (x * TURN) / tower.around];
        return [r * Math.cos(angle), -r * Math.sin(angle)];
      }),
    );
  };
  const thinning = Math.min(1, (1.4 * (right - inner)) / layer.rows);
  const marks = inkedShapes(layer, state.marks, before, bent).map((shape) => ({
    ...shape,
    width: shape.width && shape.width * thinning,
  }));
  paint(context, [...shapes, ...marks]);
  return canvas;
}
