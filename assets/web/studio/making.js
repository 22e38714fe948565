// The panel Make: what the commands offer, a preview of one team's pages, and a button for each download.

import { button, data, fill, html } from "../common/dom.js";
import { store, stored } from "../common/storage.js";
import { checkBox, labelled, languageMenu, menu, numberBox, textBox } from "./forms.js";
import { run } from "./running.js";
import { stream } from "./server.js";

const LANGUAGE_KEY = "towerweave studio's language";
const language = languageMenu(stored(LANGUAGE_KEY) ?? "en");

/** The players' language, if it is one that a kit can have. @param {string} code */
export function chooseLanguage(code) {
  if (!data.languages.includes(code)) return;
  language.value = code;
  store(LANGUAGE_KEY, code);
}

export const playersLanguage = () => language.value;

const millimetres = () => Object.assign(numberBox("", 3), { placeholder: "to fit the page", step: "any" });

/** @param {import("./desk.js").Desk} desk */
export function makingPanel(desk) {
  /** Each option of the commands, its label, its control, and the only kind that has it. @type {[string, string, import("./forms.js").Control, string?][]} */
  const fields = [
    ["language", "Players' language", language],
    ["teams", "Teams", numberBox(1, 1)],
    ["answer-word", "Answer word", Object.assign(textBox(""), { placeholder: "none" }), "tower"],
    [
      "paper",
      "Paper",
      menu(
        [
          ["a4", "A4"],
          ["letter", "Letter"],
          ["a3", "A3"],
        ],
        "a4",
      ),
    ],
    ["diameter", "Width of your cans, in mm", millimetres(), "tower"],
    ["floor-height", "Height of your cans, in mm", millimetres(), "tower"],
    ["cell", "Width of a strip, in mm", millimetres(), "weave"],
    ["flat", "Flat strips, with no cans", checkBox(false), "tower"],
    [
      "format",
      "Solids as",
      menu(
        [
          ["stl", "STL"],
          ["3mf", "3MF"],
        ],
        "stl",
      ),
    ],
    [
      "check",
      "The page tells",
      menu(
        [
          ["whole", "when it is solved"],
          ["parts", "each right part"],
          ["none", "nothing"],
        ],
        "whole",
      ),
    ],
    ["hints", "Hints on the page", checkBox(false)],
  ];
  const labels = fields.map(([, name, control]) => labelled(name, control));
  const [rules, pages] = [html("div"), html("div", { className: "pages" })];
  /** The keys of the draft's rules, and of those that are ticked. */
  let [keys, held] = [/** @type {string[]} */ ([]), new Set()];
  const options = () => ({
    ...Object.fromEntries(
      fields
        .filter((_, index) => !labels[index].hidden)
        .map(([key, , box]) => [key, "checked" in box && box.type === "checkbox" ? box.checked : box.value]),
    ),
    "hold-back": keys.filter((key) => held.has(key)),
  });
  const maker = (/** @type {string} */ name, /** @type {string} */ job) =>
    button(name, () => run(desk, name, job, options()));
  const scramble = maker("Scramble the file", "scramble");
  scramble.title = "Writes the same tower so that its file does not show the assembly";
  const makers = [
    Object.assign(maker("Kit", "kit"), { className: "primary" }),
    maker("PDF", "pdf"),
    maker("Solids", "solids"),
    maker("Playable page", "play"),
    scramble,
  ];
  const element = html(
    "div",
    { className: "text" },
    html("div", { className: "row" }, ...makers),
    html("div", { className: "pairs" }, ...labels),
    html("details", {}, html("summary", {}, "Hold rules back, to hand out later"), rules),
    pages,
  );
  let [previewed, stop] = ["", new AbortController()];

  /** @param {string[][]} notes Each rule's key and title. */
  const offerRules = (notes) => {
    if (notes.map(([key]) => key).join() === keys.join()) return;
    keys = notes.map(([key]) => key);
    const boxes = notes.map(([key, title]) =>
      labelled(
        title,
        checkBox(held.has(key), (on) => (on ? held.add(key) : held.delete(key))),
      ),
    );
    fill(rules, ...boxes);
    if (held.size) preview();
  };

  const preview = async () => {
    const { kind, text } = desk.draft;
    scramble.hidden = kind !== "tower";
    for (const [index, [, , , only]] of fields.entries()) labels[index].hidden = (only ?? kind) !== kind;
    const order = { job: "preview", text, options: options() };
    if (element.hidden || JSON.stringify(order) === previewed) return;
    previewed = JSON.stringify(order);
    stop.abort();
    stop = new AbortController();
    pages.classList.add("stale");
    try {
      for await (const line of stream("make", order, stop.signal)) {
        if (line.rules) offerRules(line.rules);
        if (line.progress || line.rules) continue;
        const images = (line.pages ?? []).map((/** @type {string} */ page, /** @type {number} */ i) =>
          html("img", { alt: `Page ${i + 1}`, src: `data:image/svg+xml,${encodeURIComponent(page)}` }),
        );
        fill(
          pages,
          html("p", { className: "quiet" }, line.error ?? `One team gets ${line.count} pages.`),
          ...images,
        );
        pages.classList.remove("stale");
      }
    } catch {
      // A newer preview has taken over, or the header says that the studio has stopped.
    }
  };
  element.onchange = () => {
    chooseLanguage(language.value);
    preview();
  };
  new ResizeObserver(preview).observe(element);
  return { element, preview };
}
