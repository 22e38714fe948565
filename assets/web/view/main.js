// The page of `view --html`: the scene that app/viewer/page.py packs, and all that players are given.

import { data, html, say } from "../common/dom.js";
import { ruleElements } from "../common/shapes.js";
import { Scene } from "./scene.js";

/** @param {string} text */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(
    new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")),
  ).arrayBuffer();
}

/** @param {Parsed} body @returns {Promise<Solid>} */
async function solidOf(body) {
  const texture = body.texture && html("img", { src: body.texture });
  await texture?.decode();
  return {
    ...body,
    texture,
    positions: new Float32Array(await unpack(body.positions)),
    normals: new Int8Array(await unpack(body.normals)),
    coordinates: new Float32Array(await unpack(body.coordinates)),
    light: new Uint8Array(await unpack(body.light)),
    faces: new Uint32Array(await unpack(body.faces)),
    reached: body.reached && new Float32Array(await unpack(body.reached)),
  };
}

/** @param {string} word @param {HTMLElement[]} items @param {boolean} open */
function folder(word, items, open) {
  return items.length > 0 && html("details", { open }, html("summary", {}, say(word)), ...items);
}

/** @type {Label[]} */
const labels = data.scene.labels;
/** @type {Solid[]} */
const solids = await Promise.all(data.scene.bodies.map(solidOf));
const scene = new Scene(data.scene.azimuth, data.scene.elevation);
const slider = html("input", { type: "range", min: 0, max: 1, step: 0.001, value: 1 });
slider.oninput = () => scene.walk(slider.valueAsNumber);

const standing = labels
  .toReversed()
  .map(({ text, detail }) => html("p", {}, html("b", {}, text), detail && `: ${detail}`));
const legend = data.legend.map((/** @type {string[]} */ [colour, meaning]) =>
  html("p", {}, html("i", { className: "swatch", style: `background:${colour}` }), meaning),
);
document.body.append(
  html(
    "header",
    {},
    html("h1", {}, data.title),
    ...data.status.slice(0, 1).map((/** @type {string} */ line) => html("p", {}, line)),
  ),
  scene.element,
  html(
    "aside",
    {},
    solids.some((solid) => solid.reached) && html("label", {}, say("walk"), slider),
    ...data.status.slice(1).map((/** @type {string} */ line) => html("p", {}, line)),
    folder("assembly", standing, true),
    folder("colours", legend, true),
    folder("rules", ruleElements(data.rules), false),
    html("p", { className: "quiet" }, say("sceneHelp")),
  ),
);
scene.show(solids, labels);
