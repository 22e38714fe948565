// What takes a while: starting a draft, finishing it, and making its files. Each runs one of the commands.

import { button, data, download, fill, html, tell } from "../common/dom.js";
import { ask, checkBox, dialog, labelled, menu, numberBox, textBox } from "./forms.js";
import { call, messageOf, stream } from "./server.js";

const DIFFICULTIES = ["easy", "medium", "hard"];
const STARTS = ["tower", "weave"]; // the jobs that make a new draft

/** Shows its progress, and can be stopped. @param {import("./desk.js").Desk} desk @param {string} title @param {string} job @param {object} options */
export async function run(desk, title, job, options) {
  await desk.settled();
  const [stop, stage] = [new AbortController(), html("p", { role: "status" }, "Starting…")];
  const box = dialog(
    title,
    html("progress"),
    stage,
    button("Stop", () => box.close()),
  );
  box.addEventListener("close", () => stop.abort());
  try {
    for await (const line of stream("make", { job, text: desk.draft.text, options }, stop.signal)) {
      if (line.error) throw new Error(line.error);
      if (line.progress) fill(stage, line.progress);
      if (line.text) await desk.replace(line.text, { origin: STARTS.includes(job) ? {} : undefined });
      if (line.file) {
        const stem = (desk.draft.editor?.title || desk.draft.kind).replace(/[^\p{L}\p{N}]+/gu, "-");
        download(
          `${stem}-${job}${line.suffix}`,
          new Blob([Uint8Array.from(atob(line.file), (letter) => letter.charCodeAt(0))]),
        );
      }
      if (line.notes?.length) ask("Done, with warnings", line.notes.join("\n"), "Close");
    }
  } catch (error) {
    if (!stop.signal.aborted) ask("That did not work", messageOf(error), "Close");
  }
  box.close();
}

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
    await run(desk, "Finishing it", "finish", { difficulty: difficulty.value });
}

/** @param {import("./desk.js").Desk} desk */
export function startDialog(desk) {
  const [around, high, floors, message] = [
    numberBox(8, 4),
    numberBox(3, 1),
    numberBox(2, 1),
    textBox("well done"),
  ];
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
    for (const file of picker.files ?? []) {
      const bytes = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte));
      from({ bytes: btoa(bytes.join("")), name: file.name })();
    }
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
        closing(() => run(desk, "Generating", "tower", { ...size(), floors: rules() })),
      ),
    ),
    html("h3", {}, "A weave"),
    labelled("Its message", message),
    row(
      button("A blank weave", from({ start: "weave" })),
      button(
        "A generated weave",
        closing(() => run(desk, "Generating", "weave", { message: message.value })),
      ),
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

/** @param {import("./desk.js").Desk} desk */
export function makingPanel(desk) {
  const [paper, diameter, teams] = [
    menu(
      [
        ["a4", "A4"],
        ["letter", "Letter"],
        ["a3", "A3"],
      ],
      "a4",
    ),
    numberBox("", 7),
    numberBox(1, 1),
  ];
  const format = menu(
    [
      ["stl", "STL"],
      ["3mf", "3MF"],
    ],
    "stl",
  );
  const [check, hints] = [
    menu(
      [
        ["whole", "when it is solved"],
        ["parts", "each right layer"],
        ["none", "nothing"],
      ],
      "whole",
    ),
    checkBox(false),
  ];
  Object.assign(diameter, { placeholder: "to fit the page", step: "any" });
  const can = labelled("Width of your cans, in mm", diameter);
  const options = () => ({
    ...{
      paper: paper.value,
      teams: teams.value,
      format: format.value,
      check: check.value,
      hints: hints.checked,
    },
    diameter: can.hidden ? "" : diameter.value,
  });
  const maker = (/** @type {string} */ name, /** @type {string} */ job) =>
    button(name, () => run(desk, name, job, options()));
  const scramble = maker("Scramble the file", "scramble");
  scramble.title = "Writes the same tower so that its file does not show the assembly";
  const pages = html("div", { className: "pages" });
  const makers = [
    Object.assign(maker("Kit", "kit"), { className: "primary" }),
    maker("PDF", "pdf"),
    maker("Solids", "solids"),
    maker("Playable page", "play"),
    scramble,
  ];
  const fields = [
    labelled("Paper", paper),
    can,
    labelled("Teams", teams),
    labelled("Solids as", format),
    labelled("The page tells", check),
    labelled("Hints on the page", hints),
  ];
  const element = html(
    "div",
    { className: "text" },
    html("div", { className: "row" }, ...makers),
    html("div", { className: "pairs" }, ...fields),
    pages,
  );
  let [previewed, stop] = ["", new AbortController()];

  const preview = async () => {
    can.hidden = scramble.hidden = desk.draft.kind !== "tower";
    const order = { job: "preview", text: desk.draft.text, options: options() };
    if (element.hidden || JSON.stringify(order) === previewed) return;
    previewed = JSON.stringify(order);
    stop.abort();
    stop = new AbortController();
    pages.classList.add("stale");
    try {
      for await (const line of stream("make", order, stop.signal)) {
        if (line.progress) continue;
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
  paper.onchange = diameter.onchange = preview;
  new ResizeObserver(preview).observe(element);
  return { element, preview };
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
    await desk.settled();
    const { text, notes } = await call("import", {
      address: address.value,
      rule: rule.value,
      text: desk.draft.text,
    });
    await desk.replace(text);
    await ask("The floor is added", notes.join("\n\n"), "Close");
  } catch (error) {
    if ((await ask("That did not work", messageOf(error), "Try again", "Close")) === "Try again")
      await importFloor(desk, address.value);
  }
}
