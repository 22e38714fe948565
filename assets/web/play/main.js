// The page of `towerweave play`: all that a tower and a weave have in common.

import { button, data, fill, html, icon, inNextFrame, isTouch, press, say } from "../common/dom.js";
import { foldedRules, ruleElements } from "../common/shapes.js";
import { tabbed } from "../common/tabs.js";
import { undoButtons } from "../common/undo.js";
import { browserStore } from "./game_store.js";
import { hintsInPage } from "./hint_source.js";
import { hintPanel } from "./hints.js";
import { Saving } from "./saving.js";
import { sha256 } from "./sha256.js";
import { startTour } from "./tour.js";
import { towerGame } from "./tower_game.js";
import { weaveGame } from "./weave_game.js";

/** @param {unknown[]} values */
export const digest = (...values) => sha256(JSON.stringify([data.puzzle, ...values]));

// The parts start the same way for everyone, by chance that owes nothing to the answer.
let draws = 0;
const random = (/** @type {number} */ below) =>
  Number.parseInt(digest("start", draws++).slice(0, 8), 16) % below;

/** @param {HelpLine[]} lines */
const helpLines = (lines) =>
  [
    ...lines,
    ["trialHelp", "trial"],
    ["undo", "undo"],
    ["redo", "redo"],
    ["zoomIn", "zoomIn"],
    ["zoomOut", "zoomOut"],
  ]
    .sort((a, b) => a.length - b.length)
    .map(([word, face]) => html("p", { className: "help" }, face && icon(face), say(word)));

/**
 * An event's page brings a store and a panel of hints of its own.
 * @template {{trial?: State}} State @param {Game<State>} game @param {GameStore} store @param {HTMLElement} [ownHints]
 */
export function play(game, store, ownHints) {
  const { history } = game;
  const saving = new Saving(game, store, () => catchUp());
  const isRuleClosed = () => Boolean(data.closedRules) && !saving.hasOpenedRule;
  const hints = data.hints && hintPanel(game, hintsInPage(game, data.hints), saving, isRuleClosed);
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
  const status = html("div", { role: "status" });
  const goal = html("div", {}, game.goal);
  const tour = (/** @type {string} */ word) => data.tour && button(say(word), () => startTour(data.tour));
  const line = html("div", { className: "status" }, goal, status, tour("tour"));
  const help = html("div");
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
    game.hideTurning(isRuleClosed());
    const isOpening = !isRuleClosed() && envelope.parentNode;
    if (isOpening) envelope.replaceWith(...ruleElements(JSON.parse(atob(data.closedRules))));
    if (isOpening || !help.firstChild) fill(help, ...helpLines(game.help(isTouch())));
    const parts = game.parts(state);
    const isSolved = digest(parts) === data.whole;
    const right = parts.map(
      (part, index) => data.parts !== null && digest(index, part) === data.parts[index],
    );
    game.show(right);
    const names = game.partNames.filter((name, index) => name && right[index]);
    const remark = game.remark((almost) => digest(game.parts(almost)) === data.almost);
    const remarks = [remark && say(remark), names.length && say("rightParts", { parts: names.join(", ") })];
    const text = isSolved ? `${say("solved")} ${data.ending}`.trim() : remarks.filter(Boolean).join(" ");
    if (status.textContent !== text) fill(status, text);
    goal.hidden = Boolean(text);
    line.dataset.says = isSolved ? "solved" : remark;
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

  const rules = html(
    "div",
    { className: "text" },
    html("p", {}, html("b", {}, game.goal)),
    html("p", {}, tour("tourLong")),
    data.closedRules && envelope,
    ...foldedRules(data.rules),
    html("details", { className: "rule" }, html("summary", {}, say("howTo")), help),
  );
  const partRule = html("div", { className: "text" });
  /** @type {[string, HTMLElement][]} */
  const panels = [
    ["board", html("div")],
    game.panel,
    ["rules", rules],
    ["game", saving.element],
    ["partRule", partRule],
  ];
  if (hints || ownHints) panels.splice(3, 0, ["hints", ownHints ?? hints.element]);
  const tabs = tabbed(panels);
  // Where there is room, the board always shows, and needs no tab.
  const isRoomy = matchMedia("(min-width: 700px) and (min-aspect-ratio: 1) and (min-height: 500px)");
  const goHome = () => tabs.open(isRoomy.matches ? game.panel[0] : "board");
  isRoomy.onchange = goHome;
  goHome();
  game.onRule = (part) => {
    /** @type {RuleNote[]} */
    const notes = data.rules.filter((/** @type {RuleNote} */ note) => note.parts.includes(part));
    // The general note on regions comes first on the sheet, and last here.
    if (notes[1]?.picture) notes.push(...notes.splice(0, 1));
    const close = Object.assign(button(say("close"), goHome, icon("close")), { className: "close" });
    fill(partRule, close, ...(notes.length ? ruleElements(notes) : [html("p", {}, say("noRule"))]));
    tabs.open("partRule");
    partRule.scrollTop = 0;
  };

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
    html("main", {}, game.board, line, game.tools, trialBar),
    tabs.element,
  );
  show();
  document.body.dataset.state = "ready";
  return { catchUp };
}

/** @returns {Game<Parsed>} */
export const newGame = () => (data.kind === "tower" ? towerGame : weaveGame)(data.board, random);

if (!data.station) play(newGame(), browserStore(data.puzzle));
