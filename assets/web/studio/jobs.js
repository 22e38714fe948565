// What takes a while: starting a draft, finishing it, and importing a floor.

import { button, data, html, tell } from "../common/dom.js";
import { ask, dialog, labelled, menu, numberBox, textBox } from "./forms.js";
import { playersLanguage } from "./making.js";
import { factsDialog } from "./own_facts.js";
import { report, run } from "./running.js";
import { base64Of, call, messageOf } from "./server.js";

const DIFFICULTIES = ["easy", "medium", "hard"];

/** @param {import("./desk.js").Desk} desk */
export async function finish(desk) {
  const difficulty = menu(DIFFICULTIES, "medium");
  const body = html(
    "span",
    {},
    "The generator keeps your clues and your intent, and adds what makes the solution unique. Undo takes it back.",
    labelled("Difficulty", difficulty),
  );
  if ((await ask("Finish it for me", body, "Finish it", "Cancel")) === "Finish it")
    await run(desk, "Finishing it", "finish", { difficulty: difficulty.value, language: playersLanguage() });
}

/** @param {import("./desk.js").Desk} desk */
export function startDialog(desk) {
  const [around, high, floors] = [numberBox(8, 4), numberBox(3, 1), numberBox(2, 1)];
  const size = () => ({
    around: around.valueAsNumber,
    high: high.valueAsNumber,
    floors: floors.valueAsNumber,
  });
  const rules = () =>
    Array.from(
      { length: Math.min(100, floors.valueAsNumber) },
      (_, i) => data.usualFloors[i % data.usualFloors.length],
    ).join();
  /** @param {() => Promise<unknown>} work */
  const closing = (work) => () => {
    box.close();
    work().catch((error) => tell(messageOf(error)));
  };
  const from = (/** @type {object} */ start) =>
    closing(async () => desk.replace((await call("new", { ...start })).text, { origin: {} }));
  const picker = html("input", { type: "file", accept: ".toml", hidden: true });
  picker.onchange = async () => {
    for (const file of picker.files ?? []) from({ bytes: await base64Of(file), name: file.name })();
  };
  const row = (/** @type {HTMLElement[]} */ ...children) => html("div", { className: "row" }, ...children);
  const box = dialog(
    "Start from",
    html("h3", {}, "A tower"),
    row(labelled("Around", around), labelled("High", high), labelled("Floors", floors)),
    row(
      Object.assign(
        button("A blank tower", () => from({ start: "tower", ...size() })()),
        { className: "primary" },
      ),
      button(
        "A generated tower",
        closing(() =>
          run(desk, "Generating", "tower", { ...size(), floors: rules(), language: playersLanguage() }),
        ),
      ),
    ),
    html("h3", {}, "A weave"),
    row(
      button(
        "A weave with your message and facts…",
        closing(async () => factsDialog(desk)),
      ),
      button("A blank weave", from({ start: "weave" })),
    ),
    html("h3", {}, "An example, or a file"),
    row(
      ...data.examples.map((/** @type {string[]} */ [start, title]) =>
        Object.assign(button(start, from({ start })), { title }),
      ),
      button("A copy of a file…", () => picker.click()),
      picker,
    ),
  );
  return box;
}

/** @param {import("./desk.js").Desk} desk @param {string} pasted */
export async function importFloor(desk, pasted = "") {
  const [address, rule] = [
    textBox(pasted),
    menu([["", "as puzz.link says"], ...desk.draft.editor.floorRules], ""),
  ];
  const body = html(
    "span",
    {},
    labelled("A puzz.link or Penpa+ address", address),
    labelled("Its rule; Penpa+ does not say", rule),
  );
  if ((await ask("Import a floor", body, "Import", "Cancel")) !== "Import") return;
  try {
    const tryIt = async () => {
      await desk.settled();
      const { text, editor } = desk.draft;
      return call("import", { address: address.value, rule: rule.value, text, around: editor.board.around });
    };
    let reply = await tryIt();
    if (reply.width) {
      const [question, yes] = [
        `It is ${reply.width} cells wide, and the tower is ${desk.draft.editor.board.around} around.`,
        `Make the tower ${reply.width} around`,
      ];
      if ((await ask("The floor has another width", question, yes, "Cancel")) !== yes) return;
      desk.edit({ edit: "set_width", around: reply.width });
      reply = await tryIt();
    }
    if (reply.width) return;
    await desk.replace(reply.text);
    await report("The floor is added", reply.notes.join("\n\n"));
  } catch (error) {
    if ((await ask("That did not work", messageOf(error), "Try again", "Close")) === "Try again")
      await importFloor(desk, address.value);
  }
}
