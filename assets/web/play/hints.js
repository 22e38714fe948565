// The panel that tells a hint a stage at a time, and keeps those that it has told.

import { button, fill, html, say } from "../common/dom.js";
import { picture } from "../common/shapes.js";

/**
 * @template {{trial?: State}} State
 * @param {Game<State>} game @param {HintSource<State>} source @param {import("./saving.js").Saving<State>} saving
 * @param {() => boolean} isRuleClosed
 */
export function hintPanel(game, source, saving, isRuleClosed) {
  const [log, list] = [html("div", { role: "log" }), html("div")];
  const earlier = html("details", { className: "rule" }, html("summary", {}, say("earlierHints")), list);
  const more = Object.assign(button(say("hint"), tellMore), { className: "primary" });
  const warning = html("p", { className: "quiet" }, say("hintsWarning"));
  const element = html("div", { className: "text" }, warning, log, more, earlier);
  /** The hints that have been told in full, and then passed over. @type {Rung[][]} */
  const passed = [];
  /** @type {Rung[]} */
  let rungs = [];
  let shown = 0;

  /** @returns {Promise<Rung[]>} */
  async function next() {
    const { state } = game.history;
    return isRuleClosed() ? [{ text: say("hintsNeedRule") }] : source.next(state, passed);
  }

  /** @param {Rung[]} hint */
  function tell(hint) {
    const stages = hint.map((rung) => {
      const drawing = rung.picture !== undefined && source.picture(rung.picture);
      return html("div", {}, html("p", {}, rung.text), drawing && picture(drawing));
    });
    fill(log, ...stages);
    log.lastElementChild?.scrollIntoView({ block: "nearest" });
    log.lastElementChild?.firstElementChild?.scrollIntoView({ block: "nearest" });
    game.pointAt(hint.at(-1) ?? {});
  }

  function show() {
    warning.hidden = shown > 0;
    more.textContent = say(shown === 0 ? "hint" : shown < rungs.length ? "moreHint" : "nextHint");
    const before = saving.hints.slice(0, shown && rungs[1] ? -1 : undefined).toReversed();
    earlier.hidden = !before.length;
    const again = (/** @type {Rung[]} */ hint) =>
      button(hint.map(({ text }) => text).join(" "), () => tell(hint));
    fill(list, ...before.map(again));
  }

  async function tellMore() {
    if (shown && shown === rungs.length) {
      passed.push(rungs);
      shown = 0;
    }
    if (!shown) rungs = await next();
    const told = (/** @type {number} */ count) => JSON.stringify(rungs.slice(0, count));
    shown++;
    if (rungs[1]) {
      const others = saving.hints.filter(
        (hint) => ![told(shown - 1), told(shown)].includes(JSON.stringify(hint)),
      );
      saving.hints = [...others, rungs.slice(0, shown)];
      saving.keep();
    }
    show();
    tell(rungs.slice(0, shown));
  }

  /** A hint stays until the board has moved on from it. */
  async function update() {
    if (!shown || JSON.stringify(await next()) === JSON.stringify(rungs)) return;
    shown = 0;
    show();
    tell([]);
  }
  show();
  return { element, update };
}
