// The dialog that makes a weave of a setter's own list: a dropped spreadsheet, or pasted cells.

import { button, fill, html } from "../common/dom.js";
import { dialog, labelled, languageMenu, menu, textBox } from "./forms.js";
import { chooseLanguage } from "./making.js";
import { run } from "./running.js";
import { base64Of, call, messageOf } from "./server.js";

const ROLES = [
  ["", "Choose…"],
  ["year", "The year"],
  ["text", "The fact"],
  ["true", "Yes means true"],
  ["false", "Yes means false"],
  ["ignore", "Leave out"],
];
const ROWS_SHOWN = 4;

/** Takes a list into the dialog, while one is open. @type {((list: Blob) => void) | undefined} */
let takeList;

/** @param {import("./desk.js").Desk} desk @param {Blob} [list] A file, or pasted cells. */
export function factsDialog(desk, list) {
  if (takeList) return list && takeList(list);
  /** @type {{rows: string[][], roles: string[]} | undefined} */
  let sheet;
  const [table, trouble, tongue] = [
    html("div", { className: "columns" }),
    html("p", { className: "alarm" }),
    html("div"),
  ];
  const [message, title, people] = [
    textBox(""),
    textBox(""),
    html("textarea", { rows: 3, placeholder: "Ann; Bob" }),
  ];
  const code = menu(
    [
      ["marks", "a marked letter in each fact"],
      ["years", "the years' digit sums"],
    ],
    "years",
  );
  let language = languageMenu("en");
  fill(tongue, labelled("Language", language));

  takeList = async (blob) => {
    try {
      const name = blob instanceof File ? blob.name : "";
      const read = await call("sheet", { bytes: await base64Of(blob), name });
      [sheet, language, code.value] = [read, languageMenu(read.language), "marks"];
      const { rows, roles } = /** @type {NonNullable<typeof sheet>} */ (sheet);
      const menus = roles.map((role, column) => {
        const box = menu(ROLES, role, (chosen) => roles.splice(column, 1, chosen));
        box.setAttribute("aria-label", `Column ${column + 1}`);
        return html("th", {}, box);
      });
      const lines = rows
        .slice(0, ROWS_SHOWN)
        .map((cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell))));
      fill(
        table,
        html("p", {}, `${read.count} facts. Say which column is which:`),
        html("table", {}, html("tr", {}, ...menus), ...lines),
      );
      fill(tongue, labelled("Language", language));
      fill(trouble);
    } catch (error) {
      fill(trouble, messageOf(error));
    }
  };

  /** The options that give the list to the generator. */
  const listed = () => {
    if (!sheet) return {};
    const { rows, roles } = sheet;
    const count = (/** @type {string[]} */ ...keys) => roles.filter((role) => keys.includes(role)).length;
    if (count("") || count("year") !== 1 || count("text") !== 1 || count("true", "false") > 1)
      throw new Error(
        "Choose one column for the year, one for the fact, at most one for its truth, and leave the others out.",
      );
    const columns = roles.flatMap((role, column) => (role === "ignore" ? [] : [`${role}=${column + 1}`]));
    const quoted = (/** @type {string} */ cell) => `"${cell.replaceAll('"', '""')}"`;
    return {
      facts: rows.map((cells) => cells.map(quoted).join("\t")).join("\n"),
      columns: [...columns, ...(count("true", "false") ? [] : ["true=all"])].join(),
    };
  };
  const make = async () => {
    try {
      if (!message.value.trim()) throw new Error("Type the message that the weave is to spell.");
      const typed = { message: message.value, title: title.value, people: people.value.trim() };
      const options = { ...typed, code: code.value, language: language.value, ...listed() };
      fill(trouble);
      if (!(await run(desk, "Weaving", "weave", options))) return;
      chooseLanguage(language.value);
      box.close();
    } catch (error) {
      fill(trouble, messageOf(error));
    }
  };

  const picker = html("input", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods", hidden: true });
  picker.onchange = () => picker.files?.[0] && takeList?.(picker.files[0]);
  const words =
    "Drop a spreadsheet here, or paste its cells: a year and a fact in each row, and whether it is true. With no list, it uses well-known facts.";
  const box = dialog(
    "A weave from your facts",
    html(
      "div",
      { className: "drop" },
      html("p", {}, words),
      button("Choose a file…", () => picker.click()),
      picker,
    ),
    table,
    html(
      "div",
      { className: "pairs" },
      labelled("Its message", message),
      labelled("Its title", title),
      labelled("Letters come from", code),
      tongue,
    ),
    labelled("Who met whom: a pair in each line, or blank for famous pairs", people),
    trouble,
    html(
      "div",
      { className: "row" },
      Object.assign(button("Make the weave", make), { className: "primary" }),
      button("Cancel", () => box.close()),
    ),
  );
  box.classList.add("wide");
  box.addEventListener("close", () => {
    takeList = undefined;
  });
  if (list) takeList(list);
}
