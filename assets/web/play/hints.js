// Hints from where the solver is: at a mistake, or else at the first step that the board does not show.

import { button, fill, html, say } from "../common/dom.js";

/** @template State @param {Game<State>} game @param {Hints} hints @param {() => boolean} isRuleClosed */
export function hintPanel(game, hints, isRuleClosed) {
  const told = html("div", { role: "log" });
  const more = Object.assign(button(say("hint"), tellMore), { className: "primary" });
  const element = html(
    "div",
    { className: "text" },
    html("p", { className: "quiet" }, say("hintsWarning")),
    told,
    more,
  );
  const solved = game.stateOf(hints.answer);
  /** The steps that have been told in full, and then passed over. @type {Set<Rung[]>} */
  const passed = new Set();
  /** @type {Rung[]} */
  let rungs = [];
  let shown = 0;

  /** @returns {Rung[]} */
  function nextRungs() {
    const { state } = game.history;
    const wrong = game.claims(state).find((fact) => !game.shows(solved, fact));
    if (wrong) return mistakeRungs(wrong);
    if (isRuleClosed()) return [{ text: say("hintsNeedRule") }];
    const step = hints.steps.find((each) => !passed.has(each.rungs) && !game.hasTaken(state, each.facts));
    return step?.rungs ?? [{ text: say("noHint") }];
  }

  function show() {
    fill(told, ...rungs.slice(0, shown).map((rung) => html("p", { className: "rule" }, rung.text)));
    more.textContent = say(shown === 0 ? "hint" : shown < rungs.length ? "moreHint" : "nextHint");
    more.scrollIntoView({ block: "nearest" });
    game.pointAt(rungs.slice(0, shown).findLast((rung) => rung.cells?.length)?.cells ?? []);
  }

  function tellMore() {
    if (shown && shown === rungs.length) {
      passed.add(rungs);
      shown = 0;
    }
    if (!shown) rungs = nextRungs();
    shown++;
    show();
  }

  /** A hint stays until the board has moved on from it. */
  function update() {
    if (!shown || JSON.stringify(nextRungs()) === JSON.stringify(rungs)) return;
    shown = 0;
    show();
  }
  return { element, update };
}

/** @param {Fact} fact @returns {Rung[]} */
function mistakeRungs(fact) {
  const cells = fact.between ?? [fact.from ?? "", fact.to ?? ""];
  const name = fact.strip ?? fact.layer ?? cells[0].slice(0, cells[0].lastIndexOf(":"));
  const word = cells[0] ? "mistakeAt" : fact.cell ? "mistakeTruth" : "mistakeStanding";
  const place = { text: say(word, { name, from: cells[0], to: cells[1], cell: fact.cell }), cells };
  return [{ text: say("mistake") }, { text: say("mistakeOn", { name }) }, place];
}
