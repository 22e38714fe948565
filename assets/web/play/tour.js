// A one-minute tour on the tiny tower of tour.toml. Each step ends when the guest has done it.

import { TowerBoard } from "../board/tower_board.js";
import { markShapes, TRIAL_INK } from "../board/tower_marks.js";
import { drawingTools } from "../board/tower_pens.js";
import { startingState, withLayer } from "../board/tower_state.js";
import { button, fill, html, say } from "../common/dom.js";
import { History } from "../common/history.js";

/** Each step's words, and the layer and the lines that it shows dashed. @type {[string, number, string[]][]} */
const STEPS = [
  ["tourDraw", 0, ["r2c2|r2c3", "r1c3|r2c3", "r1c3|top"]],
  ["tourSlide", 1, ["r2c2|bottom"]],
  ["tourClimb", 1, ["r2c2|bottom", "r2c2|r2c3", "r2c3|r2c4", "r1c4|r2c4", "r1c4|top"]],
  ["tourSummit", 2, []],
  ["tourDone", 2, []],
];

/** @param {Tower} tower */
export function startTour(tower) {
  tower.layers[1].title = say("tourFloor");
  const history = new History(
    withLayer(
      startingState(tower, () => 0),
      1,
      { rotation: 3 },
    ),
  );
  const board = new TowerBoard(tower, history, false);
  board.pen = drawingTools(board).path.pen;
  const words = html("p", { role: "log" });
  const close = button(say("tourEnd"), () => dialog.close());
  const dialog = html(
    "dialog",
    { className: "tour", "aria-label": say("tour"), onclose: () => dialog.remove() },
    words,
    board.element,
    close,
  );
  const dashes = STEPS.map(([, layer, keys]) =>
    markShapes(tower.layers[layer], Object.fromEntries(keys.map((key) => [key, "path"])), TRIAL_INK),
  );
  history.onChange = () => {
    board.show();
    const [garden, floor] = history.state.layers;
    const isDone = [
      garden.marks["r1c3|top"],
      floor.rotation === 1,
      floor.marks["r1c4|top"],
      board.survey.reachesSummit,
    ];
    const step = board.survey.reachesSummit ? isDone.length : isDone.findIndex((each) => !each);
    const count =
      step < isDone.length &&
      html("b", {}, say("tourStep", { number: step + 1, count: isDone.length }), "\n");
    fill(words, count, say(STEPS[step][0]));
    close.classList.toggle("primary", !count);
    board.decorate = (layer) => ({ extra: layer === STEPS[step][1] ? dashes[step] : undefined });
    board.show();
  };
  document.body.append(dialog);
  dialog.showModal();
  history.onChange();
}
