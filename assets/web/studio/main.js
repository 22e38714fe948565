// The page of `towerweave studio`: the shell round a tower's or a weave's editor.

import { button, data, fill, html, tell } from "../common/dom.js";
import { tabbed } from "../common/tabs.js";
import { undoButtons } from "../common/undo.js";
import { adviceElements, verdictOf } from "./advice.js";
import { Desk } from "./desk.js";
import { FileKeeper } from "./file.js";
import { ask } from "./forms.js";
import { finish, importFloor, startDialog } from "./jobs.js";
import { makingPanel } from "./making.js";
import { factsDialog } from "./own_facts.js";
import { messageOf, stream } from "./server.js";
import { towerEditor } from "./tower.js";
import { weaveEditor } from "./weave.js";

const desk = new Desk();
const file = new FileKeeper(desk);
const undo = undoButtons(desk);
const making = makingPanel(desk);

const name = html("h1");
const trouble = html("span", { className: "alarm" });
const verdict = html("div", { className: "verdict", role: "status" });
const save = button("Save", () => file.save());
const finisher = button("Finish it for me", () => finish(desk));
const advice = html("div", { className: "text advice" });
const source = html("textarea", { "aria-label": "The file's text", spellcheck: false, wrap: "off" });
const tabs = tabbed([
  ["advice", advice],
  ["make", making.element],
  ["file", source],
]);
const [left, middle, corner] = ["settings", "middle", "corner"].map((className) =>
  html("div", { className }),
);

/** One for each kind, made when it is first needed. @type {Map<string, Editor>} */
const editors = new Map();
/** @type {Editor | undefined} */
let editor;
/** What is known, and the text that it is known of. @type {{text: string, findings: Findings}} */
let known = { text: "", findings: {} };
let thinking = { text: "", stop: new AbortController() };
let typing = {};
let sourceText = "";
/** @type {object[]} */
let advised = [];

function showFindings() {
  const isStale = !desk.isSettled || known.text !== desk.draft.text;
  const { status, words } = verdictOf(desk.draft, known.findings, isStale);
  verdict.dataset.status = status;
  if (verdict.textContent !== words) fill(verdict, words);
  advice.inert = isStale && !desk.draft.problems.length;
  advice.classList.toggle("stale", advice.inert);
  // Made anew only when it has news, so that a step of the explanation stays where it is.
  if (!advice.inert && (advised[0] !== known || advised[1] !== desk.draft)) {
    advised = [known, desk.draft];
    fill(advice, ...adviceElements(desk, editor, known.findings));
  }
  editor?.showFindings(known.findings, isStale);
}

async function think() {
  const { text } = desk.draft;
  thinking.stop.abort();
  thinking = { text, stop: new AbortController() };
  const { signal } = thinking.stop;
  /** @type {Findings} */
  let findings = {};
  try {
    const question = { text, layer: desk.layer, unsaved: file.backup };
    for await (const line of stream("think", question, signal)) {
      findings = { ...findings, ...line };
      known = { text, findings };
      showFindings();
    }
    if (!findings.done) thinking.text = ""; // another tab took the reasoner over
  } catch (error) {
    if (signal.aborted) return;
    known = { text, findings: { ...findings, error: messageOf(error), done: true } };
    showFindings();
  }
}

function showFile() {
  name.textContent = `${file.hasFile ? file.disk.name : "New draft"}${file.isUnsaved ? " (not saved)" : ""}`;
  document.title = `${name.textContent} - towerweave studio`;
  save.disabled = !file.isUnsaved;
  trouble.textContent = file.trouble;
}

/** The text box follows the draft even while it has the cursor, or the next key would undo the change. */
function showSource() {
  const { text } = desk.draft;
  if (text === sourceText) return;
  sourceText = text;
  if (source.value === text) return;
  const { selectionStart, selectionEnd, scrollTop } = source;
  Object.assign(source, { value: text, selectionStart, selectionEnd, scrollTop });
}

async function startAnother() {
  await desk.settled();
  if (file.isUnsaved && desk.draft.text !== data.firstText) {
    const answer = await ask("Save first?", "This draft is not saved.", "Save it", "Do not save", "Cancel");
    if (answer === "Save it") await file.save();
    if (file.isUnsaved && answer !== "Do not save") return;
  }
  startDialog(desk);
}

function show() {
  const { draft, isSettled } = desk;
  if (isSettled) {
    const kind = draft.editor && draft.kind;
    if (kind && !editors.has(kind)) editors.set(kind, (kind === "tower" ? towerEditor : weaveEditor)(desk));
    if (editor !== editors.get(kind) || !kind) {
      editor = editors.get(kind);
      fill(left, editor?.settings);
      fill(corner, editor?.scene);
      fill(
        middle,
        editor?.main ??
          html(
            "p",
            { className: "text" },
            draft.text
              ? "This draft cannot be drawn. Advice says why, and File has its text."
              : "Press New to start.",
          ),
      );
    }
    editor?.show(draft, isSettled);
    showSource();
    finisher.hidden = kind !== "tower";
    if (draft.text && draft.text !== thinking.text) think();
    making.preview();
  } else if (known.text !== thinking.text || !known.findings.done) {
    thinking.stop.abort(); // the edit needs the processor more
    thinking.text = "";
  }
  undo.show();
  showFile();
  showFindings();
}

source.onfocus = () => {
  typing = {};
};
source.oninput = () => desk.replace(source.value, { gesture: typing });
source.onbeforeinput = (event) => {
  if (file.isTakingOver) event.preventDefault();
};
addEventListener("focus", () => desk.isSettled && desk.draft.text !== thinking.text && think());
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  file.save(event.shiftKey);
});
/** A list of facts goes to its dialog, in place of the one to start from. @param {Blob} list */
function takeFacts(list) {
  /** @type {HTMLDialogElement | null} */ (document.querySelector("[aria-label='Start from']"))?.close();
  factsDialog(desk, list);
}
addEventListener("paste", (event) => {
  const text = event.clipboardData?.getData("text") ?? "";
  const isIn = (/** @type {string} */ selector) =>
    event.target instanceof Element && event.target.matches(selector);
  if (event.defaultPrevented || isIn("textarea")) return;
  if (/[\t;,].*\r?\n.*\d/.test(text) || /\d.*\t.*\r?\n./.test(text)) takeFacts(new Blob([text]));
  else if (!isIn("input, dialog *") && desk.draft.kind === "tower" && editor && /^\s*<?https?:/.test(text))
    importFloor(desk, text.trim());
  else return;
  event.preventDefault(); // or the text would land in the new dialog's box as well
});
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const [list] = event.dataTransfer?.files ?? [];
  if (!list) return;
  event.preventDefault();
  if (list.name.endsWith(".toml")) tell("To open a puzzle, press New, and then A copy of a file.");
  else takeFacts(list);
});
addEventListener("beforeunload", (event) => desk.isSettled || event.preventDefault());
document.body.append(
  html(
    "header",
    { className: "row" },
    button("New", startAnother),
    save,
    button("Save as…", () => file.save(true)),
    ...undo.buttons,
    name,
    trouble,
    finisher,
    verdict,
  ),
  left,
  middle,
  html("div", { className: "side" }, corner, tabs.element),
);
desk.onChange = show;
showFile();
await file.open();
desk.onChange = () => {
  if (desk.isSettled) file.keep();
  show();
};
file.onChange = showFile;
desk.onChange();
if (!desk.draft.text) startDialog(desk);
document.body.dataset.state = "ready";
