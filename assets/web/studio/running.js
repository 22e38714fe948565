// Runs one of the commands on the draft. Where its message names an option, a button takes that place.

import { button, download, fill, html } from "../common/dom.js";
import { ask, dialog } from "./forms.js";
import { messageOf, stream } from "./server.js";

const STARTS = ["tower", "weave"]; // the jobs that make a new draft
const ADVICE = "Show the advice";

/** A clause, the button for it, and the options with which that runs the job again. @type {[RegExp, string, object?][]} */
const REMEDIES = [
  [/; (run verify|towerweave verify says why)|(?<=not proven unique)/, ADVICE],
  [/; to finish a draft, leave it out/, ADVICE],
  [/, or --difficulty easy/, "Make it easy", { difficulty: "easy" }],
  [/, or --difficulty medium/, "Make it medium", { difficulty: "medium" }],
  [/, or --difficulty hard/, "Make it hard", { difficulty: "hard" }],
  [/; --force packs it anyway/, "Make it anyway", { force: true }],
  [/; --check none, [^\n]*/, "Make a page that checks nothing", { check: "none", hints: false }],
  [/; (or try )?--code marks[^;\n]*/, "Spell with marked letters", { code: "marks" }],
  [/; or try --top-up[^;\n]*/, "Spell with well-known facts too", { "top-up": true }],
];

/** Shows a command's message. Returns the options of the remedy that is chosen, if any. @param {string} title @param {string} message */
export async function report(title, message) {
  const remedies = REMEDIES.filter(([clause]) => clause.test(message));
  const text = remedies
    .reduce((rest, [clause]) => rest.replace(new RegExp(clause, "g"), ""), message)
    .replace(/^(error|warning): | with --facts/gm, "")
    .replace(/^(facts|people):(\d+):/gm, "Line $2 of the $1:")
    .replace("--redo", "Making a layer again")
    .replace(/--([a-z-]+)/g, (_, name) => `“${name.replaceAll("-", " ")}”`);
  const answer = await ask(title, text, "Close", ...remedies.map(([, name]) => name));
  if (answer === ADVICE) /** @type {HTMLElement} */ (document.querySelector("[name=advice]")).click();
  return remedies.find(([, name]) => name === answer)?.[2];
}

/**
 * Shows its progress, and can be stopped.
 * @param {import("./desk.js").Desk} desk @param {string} title @param {string} job @param {object} options
 * @returns {Promise<boolean>} Whether it worked.
 */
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
        const bytes = Uint8Array.from(atob(line.file), (letter) => letter.charCodeAt(0));
        download(`${stem}-${job}${line.suffix}`, new Blob([bytes]));
      }
      if (line.notes?.length) report("Done", line.notes.join("\n"));
    }
    box.close();
    return true;
  } catch (error) {
    if (stop.signal.aborted) return false;
    box.close();
    const remedy = await report("That did not work", messageOf(error));
    return remedy ? run(desk, title, job, { ...options, ...remedy }) : false;
  }
}
