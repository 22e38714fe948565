// A weave in the studio: its people, and its facts in a table that takes a paste from a spreadsheet.

import { button, fill, html } from "../common/dom.js";
import { picture } from "../common/shapes.js";
import { checkBox, labelled, menu, numberBox, refillForm, textBox } from "./forms.js";
import { factsDialog } from "./own_facts.js";

const HEADINGS = { year: "Year", text: "Fact", truth: "True", tile: "Tile", id: "Id", mark: "Mark" };
const TILES = ["+", "/", "\\"];

/** @param {import("./desk.js").Desk} desk @returns {Editor} */
export function weaveEditor(desk) {
  const settings = html("div", { className: "text" });
  const main = html("main", { className: "text facts" });
  const scene = html("div", { className: "woven" });
  return {
    settings,
    main,
    scene,
    show({ editor }, isSettled) {
      if (!isSettled) return;
      refillForm(settings, ...weaveSettings(desk, editor));
      const help =
        "Paste from a spreadsheet into any cell, and it fills the table from there. A first line of headings, such as Year, Fact and True, puts the columns right. A longer list makes a new weave.";
      const arrange = button("Arrange these facts…", () => factsDialog(desk, listOf(editor)));
      refillForm(
        main,
        html("p", { className: "quiet" }, help),
        html("p", {}, arrange),
        factTable(desk, editor),
      );
    },
    showFindings(findings, isStale) {
      if (findings.picture) fill(scene, picture(findings.picture));
      scene.classList.toggle("stale", isStale || !findings.picture);
    },
    pointAt() {},
  };
}

/** @param {import("./desk.js").Desk} desk @param {Parsed} weave */
function weaveSettings(desk, weave) {
  const set = (/** @type {string} */ key, /** @type {unknown} */ value) =>
    desk.edit({ edit: "set_keys", keys: { [key]: value || null } });
  const size = { edit: "set_size", rows: weave.row.length, columns: weave.column.length };
  const everyone = [...weave.top, ...weave.left];
  const ids = [...weave.row, ...weave.column].flatMap((strip) =>
    strip.cells.flatMap((/** @type {Parsed} */ fact) => fact.id ?? []),
  );
  const people = (/** @type {string} */ edge, /** @type {string} */ word) =>
    /** @type {string[]} */ (weave[edge]).map((person, index) =>
      labelled(
        `${word} ${index + 1}`,
        textBox(person, (name) => desk.edit({ edit: "rename_person", edge, index, name })),
      ),
    );
  const meetings = /** @type {{people: string[], at?: string}[]} */ (weave.meeting).map(
    ({ people: pair, at = "" }, meeting) => {
      const partners = pair.map((person, side) =>
        menu(everyone, person, (name) => desk.edit({ edit: "set_partner", meeting, side, name })),
      );
      const passing = menu([["", "anywhere"], ...ids], at, (id) =>
        desk.edit({ edit: "set_entry", key: "meeting", index: meeting, keys: { at: id || null } }),
      );
      const boxes = ids.length ? [...partners, passing] : partners;
      return html(
        "div",
        { className: "meeting" },
        ...boxes.map((box, i) => named(box, `Meeting ${meeting + 1}, ${["who", "meets", "at"][i]}`)),
      );
    },
  );
  return [
    labelled(
      "Title",
      textBox(weave.title ?? "", (text) => set("title", text)),
    ),
    labelled(
      "Message",
      textBox(weave.message ?? "", (text) => set("message", text)),
    ),
    labelled(
      "Letters come from",
      menu(
        [
          ["years", "the years' digit sums"],
          ["marks", "marked letters"],
        ],
        weave.code ?? "years",
        (code) => set("code", code),
      ),
    ),
    labelled(
      "Rows",
      numberBox(size.rows, 1, (rows) => desk.edit({ ...size, rows })),
    ),
    labelled(
      "Columns",
      numberBox(size.columns, 1, (columns) => desk.edit({ ...size, columns })),
    ),
    labelled(
      "Strips may be reversed",
      checkBox(weave.reversible === true, (on) => set("reversible", on)),
    ),
    html(
      "section",
      { className: "rule people" },
      html("h2", {}, "People"),
      ...people("top", "Top"),
      ...people("left", "Left"),
    ),
    html("section", { className: "rule" }, html("h2", {}, "Who meets whom"), ...meetings),
  ];
}

/** @param {import("./desk.js").Desk} desk @param {Parsed} weave */
function factTable(desk, weave) {
  const columns = Object.entries(HEADINGS).slice(0, weave.code === "marks" ? undefined : -1);
  let count = 0;
  const bodies = ["row", "column"].flatMap((key) =>
    /** @type {{name: string, cells: Parsed[]}[]} */ (weave[key]).map(({ name, cells }, index) => {
      const rename = textBox(name, (typed) =>
        desk.edit({ edit: "set_entry", key, index, keys: { name: typed } }),
      );
      const heading = html(
        "th",
        { rowSpan: cells.length },
        key,
        named(rename, `Name of ${key} ${index + 1}`),
      );
      const lines = cells.map((fact, cell) => {
        const first = count++;
        const boxes = columns.map(([field, word]) => {
          const set = (/** @type {unknown} */ value) =>
            desk.edit({ edit: "set_facts", first, field, pasted: String(value) });
          const box =
            field === "truth"
              ? checkBox(fact.truth === true, set)
              : field === "tile"
                ? menu(TILES, fact.tile, set)
                : textBox(String(fact[field] ?? ""), set);
          box.onpaste = (event) => {
            const text = event.clipboardData?.getData("text") ?? "";
            const room = 2 * weave.row.length * weave.column.length - first;
            const dated = text.split("\n").filter((line) => /\d/.test(line));
            if (!/[\t\n]/.test(text) || dated.length > room) return;
            event.preventDefault();
            set(text);
          };
          return html(
            "td",
            { className: field === "text" ? "wide" : field },
            named(box, `${word} ${first + 1}`),
          );
        });
        return html("tr", {}, cell === 0 && heading, ...boxes);
      });
      return html("tbody", { className: `strip-${key}` }, ...lines);
    }),
  );
  return html(
    "table",
    {},
    html(
      "thead",
      {},
      html("tr", {}, html("th", {}, "Strip"), ...columns.map(([, word]) => html("th", {}, word))),
    ),
    ...bodies,
  );
}

/** The table's facts as a paste; nothing if it is blank. @param {Parsed} weave */
function listOf(weave) {
  const facts = [...weave.row, ...weave.column].flatMap((strip) => strip.cells).filter((fact) => fact.text);
  const lines = facts.map(
    ({ year, text, truth }) =>
      `${year < 0 ? `${-year} BC` : year < 100 ? `AD ${year}` : year}\t"${text.replaceAll('"', '""')}"\t${truth}`,
  );
  return facts.length ? new Blob([["Year\tFact\tTrue", ...lines].join("\n")]) : undefined;
}

/** @param {import("./forms.js").Control} box @param {string} name */
function named(box, name) {
  box.name = name;
  box.setAttribute("aria-label", name);
  return box;
}
