// Python's drawings, as SVG and on a canvas.

import { html, svg } from "./dom.js";

// Python fits text by the widths of DejaVu Sans, and these others are no wider.
const FONT = '"DejaVu Sans", Verdana, sans-serif';
const HALF_CAPITAL = 0.3645;
const EM = 100; // browsers set very small type badly, so it is set at this size and scaled

/** @param {Shape[]} shapes */
export function shapeElements(shapes) {
  return shapes.map(
    ({ colour, path, width, dashed, text, at, size = 1, angle = 0, bold, anchor, transform }) => {
      if (text !== undefined) {
        const place = {
          transform: `${transform ?? ""} translate(${at}) rotate(${angle}) scale(${size / EM})`,
          y: EM * HALF_CAPITAL,
        };
        const font = { "font-family": FONT, "font-size": EM, "font-weight": bold ? "bold" : undefined };
        return svg("text", { ...place, ...font, fill: colour, "text-anchor": anchor ?? "middle" }, text);
      }
      if (width === undefined)
        return svg("path", { d: path, transform, fill: colour, "fill-rule": "evenodd" });
      const pen = {
        stroke: colour,
        "stroke-width": width,
        "stroke-dasharray": dashed ? dashes(width) : undefined,
      };
      return svg("path", { d: path, transform, fill: "none", ...pen });
    },
  );
}

/** @param {CanvasRenderingContext2D} context @param {Shape[]} shapes */
export function paint(context, shapes) {
  Object.assign(context, { lineCap: "round", lineJoin: "round" });
  for (const {
    colour,
    path,
    width,
    dashed,
    text,
    at = [0, 0],
    size = 1,
    angle = 0,
    bold,
    anchor,
  } of shapes) {
    context.save();
    context.fillStyle = context.strokeStyle = colour;
    if (text !== undefined) {
      context.translate(at[0], at[1]);
      context.rotate((angle * Math.PI) / 180);
      context.scale(size / EM, size / EM);
      context.font = `${bold ? "bold " : ""}${EM}px ${FONT}`;
      context.textAlign = anchor === "start" || anchor === "end" ? anchor : "center";
      context.fillText(text, 0, EM * HALF_CAPITAL);
    } else if (width === undefined) {
      context.fill(new Path2D(path), "evenodd");
    } else {
      context.lineWidth = width;
      context.setLineDash(dashed ? dashes(width) : []);
      context.stroke(new Path2D(path));
    }
    context.restore();
  }
}

/** @param {number} width */
const dashes = (width) => [1.2 * width, 2 * width];

/** @param {Point[]} points */
export const pathData = (points) => `M${points.map(([x, y]) => `${x.toFixed(3)} ${y.toFixed(3)}`).join("L")}`;

/** @param {Drawing} drawing */
export function picture({ box: [left, top, right, bottom], shapes }) {
  const viewBox = [left, top, right - left, bottom - top].join(" ");
  return svg("svg", { class: "picture", viewBox, "aria-hidden": true }, ...shapeElements(shapes));
}

/** A hint's letter on a disc. @param {string} text @param {Point} at @returns {Shape[]} */
export const badge = (text, at, angle = 0, size = 0.4) => [
  { colour: "#fff", path: pathData([at, at]), width: 1.5 * size },
  { colour: "#7b1fa2", path: pathData([at, at]), width: 1.3 * size },
  { colour: "#fff", text, at, size, angle, bold: true },
];

/** Each shows its title alone until it is opened. @param {RuleNote[]} notes */
export function foldedRules(notes) {
  return notes.map(({ title, picture: drawing, text }) =>
    html(
      "details",
      { className: "rule" },
      html("summary", {}, title),
      drawing && picture(drawing),
      html("p", {}, text),
    ),
  );
}

/** @param {RuleNote[]} notes */
export function ruleElements(notes) {
  return notes.map((note) =>
    html(
      "section",
      { className: "rule" },
      note.picture && picture(note.picture),
      html("h3", {}, note.title),
      html("p", {}, note.text),
    ),
  );
}
