// The page of `towerweave play`: all that a tower and a weave have in common.

import { button, data, fill, html, icon, inNextFrame, press, say } from "../common/dom.js";
import { ruleElements } from "../common/shapes.js";
import { tabbed } from "../common/tabs.js";
import { undoButtons } from "../common/undo.js";
import { hintPanel } from "./hints.js";
import { Saving } from "./saving.js";
import { sha256 } from "./sha256.js";
import { towerGame } from "./tower_game.js";
import { weaveGame } from "./weave_game.js";

/** @param {unknown[]} values */
const digest = (...values) => sha256(JSON.stringify([data.puzzle, ...values]));

// The parts start the same way for everyone, by chance that owes nothing to the answer.
let draws = 0;
const random = (/** @type {number} */ below) =>
  Number.parseInt(digest("start", draws++).slice(0, 8), 16) % below;

/** @template {{trial?: State}} State @param {Game<State>} game */
function play(game) {
  const { history } = game;
  const saving = new Saving(game, () => catchUp());
  const isRuleClosed = () => Boolean(data.closedRules) && !saving.hasOpenedRule;
  const hints = data.hints && hintPanel(game, data.hints, isRuleClosed);
  const openRule = () => {
    saving.hasOpenedRule = true;
    history.onChange();
  };
  const envelope = html(
    "section",
    { className: "rule" },
    html("p", {}, say("closedRule")),
    button(say("openRule"), openRule),
  );
  const status = html("div", { className: "status", role: "status" });
  const undo = undoButtons(history);

  const keep = () => history.change({ ...history.state, trial: undefined });
  const trial = button(
    say("trial"),
    () => (history.state.trial ? keep() : history.change({ ...history.state, trial: history.state })),
    icon("trial"),
  );
  const trialBar = html(
    "div",
    { className: "trial row" },
    html("span", {}, say("trialOn")),
    button(say("keep"), keep),
    button(say("discard"), () => history.change(history.state.trial ?? history.state)),
  );

  const show = () => {
    const { state } = history;
    saving.hasOpenedRule ||= game.hasTurned(state);
    if (!isRuleClosed() && envelope.parentNode)
      envelope.replaceWith(...ruleElements(JSON.parse(atob(data.closedRules))));
    game.hideTurning(isRuleClosed());
    const parts = game.parts(state);
    const isSolved = digest(parts) === data.whole;
    const right = parts.map(
      (part, index) => data.parts !== null && digest(index, part) === data.parts[index],
    );
    game.show(right);
    const names = game.partNames.filter((name, index) => name && right[index]);
    const remarks = [
      data.whole && game.remark(state),
      names.length && say("rightParts", { parts: names.join(", ") }),
    ];
    const text = isSolved ? say("solved") : remarks.filter(Boolean).join(" ");
    if (status.textContent !== text) fill(status, text);
    document.body.classList.toggle("solved", isSolved);
    trialBar.hidden = !state.trial;
    press(trial, Boolean(state.trial));
    undo.show();
    hints?.update();
  };

  const catchUp = inNextFrame(show);
  history.onChange = (part) => {
    saving.keep(part);
    catchUp();
  };

  const help = html(
    "details",
    { open: true },
    html("summary", {}, say("howTo")),
    ...game.help.split("\n").map((line) => html("p", {}, line)),
  );
  const rules = html(
    "div",
    { className: "text" },
    data.closedRules && envelope,
    help,
    ...ruleElements(data.rules),
  );
  /** @type {[string, HTMLElement][]} */
  const panels = [["board", html("div")], game.panel, ["rules", rules], ["game", saving.element]];
  if (hints) panels.splice(3, 0, ["hints", hints.element]);
  const tabs = tabbed(panels);
  // Where there is room, the board always shows, and needs no tab.
  const isRoomy = matchMedia("(min-width: 700px) and (min-aspect-ratio: 1) and (min-height: 500px)");
  isRoomy.onchange = () => tabs.open(isRoomy.matches ? game.panel[0] : "board");
  tabs.open(isRoomy.matches ? game.panel[0] : "board");

  const zooms = [
    button(say("zoomOut"), () => game.zoom(1 / 1.25), icon("zoomOut")),
    button(say("zoomIn"), () => game.zoom(1.25), icon("zoomIn")),
  ];
  document.body.append(
    html(
      "header",
      { className: "row" },
      html("h1", { title: data.title }, data.title),
      ...zooms,
      trial,
      ...undo.buttons,
    ),
    html("main", {}, game.board, status, game.tools, trialBar),
    tabs.element,
  );
  show();
  document.body.dataset.state = "ready";
}

if (data.kind === "tower") play(towerGame(data.board, random));
else play(weaveGame(data.board, random));
