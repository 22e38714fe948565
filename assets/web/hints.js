// Hints from where the solver is: first at a mistake, or else at the first step that the board does not show.

import { button, fill, html, say } from "./dom.js";

/** @template State @param {Game<State>} game @param {Hints} hints */
export function hintPanel(game, hints) {
  const told = html("div", { role: "log" });
  const more = button(say("hint"), () => tellMore());
  more.className = "primary";
  const element = html(
    "div",
    { className: "text" },
    html("p", { className: "quiet" }, say("hintsWarning")),
    told,
    more,
  );
  const solved = hints.answer.length ? game.stateOf(hints.answer) : undefined;
  /** @type {Rung[]} */
  let rungs = [];
  let shown = 0;

  /** @returns {Rung[]} */
  const nextRungs = () => {
    const { state } = game.history;
    const wrong = solved && game.claims(state).find((fact) => !game.shows(solved, fact));
    if (!wrong)
      return (
        hints.steps.find((step) => !game.hasTaken(state, step.facts))?.rungs ?? [{ text: say("noHint") }]
      );
    const cells = wrong.between ?? [wrong.from ?? "", wrong.to ?? ""];
    const name = wrong.layer ?? cells[0].slice(0, cells[0].lastIndexOf(":"));
    const place = wrong.layer
      ? { text: say("mistakeStanding", { name }) }
      : { text: say("mistakeAt", { from: cells[0], to: cells[1] }), cells };
    return [{ text: say("mistake") }, { text: say("mistakeOn", { name }) }, place];
  };

  const show = () => {
    fill(told, ...rungs.slice(0, shown).map((rung) => html("p", { className: "rule" }, rung.text)));
    Object.assign(more, {
      textContent: say(shown ? "moreHint" : "hint"),
      disabled: shown > 0 && shown === rungs.length,
    });
    game.pointAt(rungs.slice(0, shown).findLast((rung) => rung.cells?.length)?.cells ?? []);
  };
  const tellMore = () => {
    if (!shown) rungs = nextRungs();
    shown++;
    show();
  };
  /** A hint stays until the board has moved on from it. */
  const update = () => {
    if (!shown || JSON.stringify(nextRungs()) === JSON.stringify(rungs)) return;
    shown = 0;
    show();
  };
  return { element, update };
}
