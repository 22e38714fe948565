// The form beside a tower's board: the tower, its layers, and the chosen layer.

import { button, html, press } from "../common/dom.js";
import { checkBox, labelled, menu, numberBox, textBox } from "./forms.js";
import { importFloor } from "./jobs.js";
import { playersLanguage } from "./making.js";
import { run } from "./running.js";

/**
 * @param {import("./desk.js").Desk} desk @param {TowerEditor} editor @param {number} chosen
 * @param {TowerState} state @param {(layer: number) => void} choose
 */
export function towerSettings(desk, editor, chosen, state, choose) {
  const { board } = editor;
  const layers = state.order.toReversed().map((layer) => {
    const element = button(board.layers[layer].name, () => choose(layer));
    press(element, layer === chosen);
    return element;
  });
  const add = menu([["", "Add a floor…"], ...editor.floorRules], "", (rule) =>
    desk.edit({ edit: "add_floor", rule, high: board.layers[1].rows }),
  );
  add.setAttribute("aria-label", "Add a floor");
  const names = board.layers.map(({ name }) => name);
  const clear = button("Clear the intent", () =>
    desk.edit({ edit: "set_intent", layers: names, assembly: true, facts: [] }),
  );
  clear.disabled = !editor.intent.length;
  return [
    labelled(
      "Title",
      textBox(editor.title, (title) => desk.edit({ edit: "set_keys", keys: { title } })),
    ),
    labelled(
      "Cells around",
      numberBox(board.around, 4, (around) => desk.edit({ edit: "set_width", around })),
    ),
    labelled(
      "Floors may be flipped",
      checkBox(board.flips, (flips) => desk.edit({ edit: "set_keys", keys: { flips } })),
    ),
    html(
      "div",
      { className: "layers" },
      ...layers,
      add,
      button("Import a floor…", () => importFloor(desk)),
    ),
    html("section", { className: "rule" }, ...layerSettings(desk, editor, chosen, state)),
    html(
      "section",
      { className: "rule" },
      html(
        "p",
        { className: "quiet" },
        "The path that you draw, and how you stack the floors, are your intent. Players never see it.",
      ),
      clear,
    ),
  ];
}

/** @param {import("./desk.js").Desk} desk @param {TowerEditor} editor @param {number} chosen @param {TowerState} state */
function layerSettings(desk, { board, forms }, chosen, state) {
  const [{ name: layer, pin, round, rows }, form] = [board.layers[chosen], forms[chosen]];
  const edit = (/** @type {string} */ name, /** @type {object} */ rest) =>
    desk.edit({ edit: name, layer, ...rest });
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    edit("set_keys", { keys: { [key]: value } });
  const listed = (/** @type {string} */ text) =>
    text
      .split(text.includes(",") || /\d/.test(text) ? "," : /\s/)
      .map((each) => each.trim())
      .filter(Boolean);
  const options = form.options.map(({ key, label, value }) => {
    if (typeof value === "boolean")
      return labelled(
        label,
        checkBox(value, (on) => set(key, on)),
      );
    if (typeof value === "string")
      return labelled(
        label,
        textBox(value, (text) => set(key, text)),
      );
    return labelled(
      label,
      textBox(value.join(", "), (text) => set(key, listed(text))),
    );
  });
  const size = round
    ? labelled(
        "Cells in each ring, from the inside",
        textBox(form.lengths.join(" "), (text) =>
          edit("set_rows", { lengths: (text.match(/\d+/g) ?? []).map(Number) }),
        ),
      )
    : labelled(
        "Rows",
        numberBox(rows, 1, (high) =>
          edit("set_rows", { lengths: Array(Math.min(high, 10_000)).fill(board.around) }),
        ),
      );
  const { flipped, rotation } = state.layers[chosen];
  const stands = { position: state.order.indexOf(chosen), flipped, rotation };
  /** @type {[keyof typeof pin, string][]} */
  const pins = [
    ["position", "its place in the stack"],
    ["flipped", "which way up it is"],
    ["rotation", "its rotation"],
  ];
  return [
    html("h2", {}, layer),
    !round &&
      labelled(
        "Name",
        textBox(layer, (name) => edit("rename_floor", { name })),
      ),
    labelled(
      "Rule",
      menu(form.rules, form.rule, (rule) => edit("set_rule", { rule })),
    ),
    html("p", { className: "quiet" }, form.wording),
    size,
    ...options,
    ...pins.slice(round ? (chosen ? 2 : 3) : 0).map(([key, words]) =>
      labelled(
        `Tell players ${words}`,
        checkBox(pin[key] !== null, (on) => set(key, on ? stands[key] : null)),
      ),
    ),
    html(
      "p",
      {},
      button("Make this layer again", () =>
        run(desk, `Making ${layer} again`, "redo", { redo: layer, language: playersLanguage() }),
      ),
    ),
    !round && button("Remove this floor", () => edit("remove_floor", {})),
  ];
}
