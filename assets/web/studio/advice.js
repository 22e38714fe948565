// What the reasoner has found, in words, with a button for each change that it offers.

import { button, fill, html } from "../common/dom.js";
import { run } from "./running.js";

const VERDICTS = {
  unique: "One solution",
  multiple: "Several solutions",
  none: "No solution",
  unknown: "No verdict",
};
const UNFITTED = "That is a model, not yet fitted to people.";
const SMALL_RIVAL = 24; // steps; one that differs in more is mostly noise, and shows only on request

/** @param {Draft} draft @param {Findings} findings @param {boolean} isStale */
export function verdictOf(draft, findings, isStale) {
  if (!draft.text) return { status: "empty", words: "No draft" };
  if (draft.problems.length) return { status: "invalid", words: "Not a puzzle yet" };
  if (isStale || (!findings.status && !findings.done)) return { status: "thinking", words: "Thinking…" };
  const status = findings.status ?? "unknown";
  return { status, words: VERDICTS[status] };
}

/** @param {import("./desk.js").Desk} desk @param {Editor | undefined} editor @param {Findings} findings */
export function adviceElements(desk, editor, findings) {
  const { problems, warnings } = desk.draft;
  /** @param {string} title @param {import("../common/dom.js").Child[]} children */
  const section = (title, children) =>
    children.length > 0 && html("section", { className: "rule" }, html("h3", {}, title), ...children);
  const lines = (/** @type {string[]} */ texts) => texts.map((text) => html("p", {}, text));
  /** @param {Advice[] | undefined} advice @param {string} verb */
  const offers = (advice, verb) =>
    (advice ?? []).map(({ text, cells, edit }) => {
      const [point, leave] = [() => editor?.pointAt({ cells }), () => editor?.pointAt({})];
      const action =
        edit &&
        Object.assign(
          button(verb, () => desk.edit(edit)),
          { onfocus: point, onblur: leave },
        );
      return html(
        "div",
        { className: "offer", onpointerenter: point, onpointerleave: leave },
        html("span", {}, text),
        action,
      );
    });
  if (problems.length) return [section("To mend", lines(problems))];

  const { solution, forced, rival, spare, keepsIntent, minutes } = findings;
  const adopt = () => {
    const layers = desk.draft.editor.board.layers.map((/** @type {Layer} */ layer) => layer.name);
    desk.edit({ edit: "set_intent", layers, assembly: true, facts: solution });
  };
  return [
    findings.error && html("p", {}, findings.error),
    keepsIntent === false && html("p", { className: "alarm" }, "No solution keeps your intent."),
    forced && html("p", { className: "quiet" }, "Grey on the board is what the clues force."),
    Boolean(findings.suggestions?.length) &&
      Object.assign(
        button("Place as few clues as make it unique", () => run(desk, "Placing clues", "place", {})),
        { className: "primary" },
      ),
    section("Clues that would rule a rival out", offers(findings.suggestions, "Place")),
    findings.suggestions?.length === 0 &&
      keepsIntent &&
      html("p", {}, "No one clue tells the solutions apart. Move marks or borders where they differ."),
    findings.repairs
      ? section("Any one of these mends it", offers(findings.repairs, "Remove"))
      : section("These cannot all hold", offers(findings.conflict, "Remove")),
    section("Warnings", lines([...new Set([...warnings, ...(findings.warnings ?? [])])])),
    rival && rivalFolder(editor, rival, lines(findings.differences ?? [])),
    ...(findings.sections ?? []).map((each) => section(each.title, lines(each.lines))),
    section(
      `Grade: ${findings.grade === "trial" ? "it needs trial and error" : findings.grade}`,
      findings.steps?.length
        ? [
            minutes &&
              html("p", {}, `A team of four may need ${minutes[0]} to ${minutes[1]} minutes. ${UNFITTED}`),
            stepper(editor, findings.steps),
          ]
        : [],
    ),
    section("Spare clues: any one can go", offers(spare, "Remove")),
    spare?.length === 0 && html("p", {}, "No clue is spare."),
    solution &&
      button(
        findings.status === "unique" ? "Draw the solution as my intent" : "Draw one solution as my intent",
        adopt,
      ),
    findings.status && !findings.done && html("p", { className: "quiet" }, "Thinking on…"),
  ];
}

/** @param {Editor | undefined} editor @param {NonNullable<Findings["steps"]>} steps */
function stepper(editor, steps) {
  const words = html("p", { role: "log" }, `Step through the ${steps.length} steps by which it is solved.`);
  const slider = html("input", { type: "range", min: 0, max: steps.length, value: 0, "aria-label": "Step" });
  const show = (/** @type {number} */ by) => {
    slider.valueAsNumber += by;
    const number = slider.valueAsNumber;
    const step = steps[number - 1];
    fill(words, step ? `${number}. ${step.text} (level ${step.level})` : "");
    editor?.pointAt(step ? { ...step, facts: steps.slice(0, number).flatMap((each) => each.facts) } : {});
  };
  slider.oninput = () => show(0);
  return html(
    "div",
    {},
    html(
      "div",
      { className: "offer" },
      button("Back", () => show(-1)),
      slider,
      button("Next", () => show(1)),
    ),
    words,
  );
}

/** @param {Editor | undefined} editor @param {Fact[]} rival @param {HTMLElement[]} lines */
function rivalFolder(editor, rival, lines) {
  const summary = html("summary", {}, "Where a rival differs, dashed on the board");
  const folder = html(
    "details",
    { open: rival.length <= SMALL_RIVAL, ontoggle: () => editor?.showRival?.(folder.open) },
    summary,
    ...lines,
  );
  editor?.showRival?.(folder.open);
  return folder;
}
