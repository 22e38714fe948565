// The playing page at an event. The team's phones share one game, and the server judges it and gives the hints.

import { data, fill, html, say } from "../common/dom.js";
import { store, stored } from "../common/storage.js";
import { digest, newGame, play } from "../play/main.js";
import { address, call, polling } from "./connection.js";
import { ladderPanel } from "./ladders.js";
import { merged } from "./merge.js";

const { station, puzzle } = data;
/** @type {Game<Parsed>} */
const game = newGame();
const key = `towerweave ${location.search} ${puzzle}`;
const written = (/** @type {Parsed} */ state) => JSON.stringify(game.write(state));
const stateOf = (/** @type {Parsed} */ saved) => (saved ? game.read(saved) : game.start);

// `base` is the server's game of this `version`. All is kept on the phone too, as it may be off the network.
/** @type {{round: number, version: number, base: Parsed, mine: Parsed}} */
const kept = stored(key) ?? { round: -1, version: 0, base: null, mine: null };
let takeOver = () => {};
let judged = ""; // the digest of the last game that the server has seen
let isDrawing = false;
for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
  addEventListener(
    name,
    (event) => {
      isDrawing = /** @type {PointerEvent} */ (event).buttons > 0;
    },
    true,
  );
}

const { remark, hideTurning } = game;
game.hideTurning = () => hideTurning(data.hidesTurning);
game.remark = (isAlmost) => (judged === digest(game.parts(game.history.state)) ? remark(isAlmost) : "");
data.whole = "only the server knows";

function digests() {
  const states = [game.history.state];
  remark((almost) => {
    states.push(almost);
    return false;
  });
  return states.map((state) => digest(game.parts(state)));
}

const sync = polling(async () => {
  const { round, version, mine } = kept;
  const isChanged =
    JSON.stringify(mine) !== JSON.stringify(kept.base) &&
    written(stateOf(mine)) !== written(stateOf(kept.base));
  const sent = digests();
  const reply = await call("game", {
    station,
    puzzle,
    round,
    version,
    digests: sent,
    game: isChanged ? mine : undefined,
  });
  if (reply.puzzle !== puzzle || reply.isHeld !== data.isHeld) return location.reload();
  if ("game" in reply) {
    if (isDrawing) return; // the stroke is finished first
    const [base, theirs] = [stateOf(kept.base), stateOf(reply.game)];
    const isVoid = round >= 0 && round !== reply.round; // the host has started again
    const joined = (/** @type {Parsed} */ own) =>
      game.write(isVoid ? theirs : merged(base, stateOf(game.write(own)), theirs));
    const { state } = game.history;
    const rest = { game: data.format, puzzle, times: [], ...reply.game };
    kept.mine = { ...rest, ...joined(state), trial: state.trial && joined(state.trial) };
    kept.base = reply.game;
    takeOver();
    sync();
  } else {
    if (isChanged) kept.base = mine;
    if (judged !== sent[0]) page.catchUp();
    judged = sent[0];
    Object.assign(data, reply.right);
  }
  store(key, Object.assign(kept, { round: reply.round, version: reply.version }));
  await hints?.update(reply.hints);
}, 1500);

/** @type {GameStore} */
const sharedStore = {
  load: () => kept.mine,
  save(saved) {
    store(key, Object.assign(kept, { mine: saved }));
    sync();
    return true;
  },
  older: () => [],
  watch(look) {
    takeOver = look;
  },
};

const hints = data.ladders.length > 0 ? ladderPanel(station, data.ladders) : undefined;
const panel = html("div", { className: "text" });
fill(panel, hints?.element ?? say("ruleHeld"));
data.words.kept = say("sharedGame");
const page = play(game, sharedStore, panel);
document
  .querySelector("header")
  ?.prepend(html("a", { className: "button", href: address(""), "aria-label": say("backToTeam") }, "←"));
