// A game as a file and in its store, with a record of where the time went.

import { button, data, download, fill, html, say, tell } from "../common/dom.js";
import { unsealed } from "./sha256.js";

const LONGEST_PAUSE = 600; // seconds; a longer one is a break, and is not counted
const STORE_MILLISECONDS = 400; // after a move, so that storing takes nothing from its frame
const MOST_BYTES = 16e6;
const MOST_SET_ASIDE = 5;

/** @typedef {{part: string, from: string, seconds: number}} Spell */

/** @template {{trial?: State}} State */
export class Saving {
  /** @type {Spell[]} */
  #times = [];
  /** The games that Start again or Open has replaced, the newest first. @type {{at: number, game: Parsed}[]} */
  #setAside = [];
  /** The stored game as this tab last saw it. */
  #seen = "null";
  hasOpenedRule = false;
  /** The hints that have been told, the newest last. @type {Rung[][]} */
  hints = [];
  #lastMove = Date.now();
  #due = 0;
  #note = html("p", { className: "quiet" }, say("kept"));
  #table = html("div");

  /** @param {Game<State>} game @param {GameStore} store @param {() => void} onRestored Called when another tab's work is taken over. */
  constructor(game, store, onRestored) {
    this.store = store;
    this.game = game;
    const picker = html("input", { type: "file", accept: ".json,application/json", hidden: true });
    picker.onchange = async () => {
      for (const file of picker.files ?? []) await this.#open(file);
      picker.value = "";
    };
    const stem =
      data.title
        .replace(/[^\p{L}\p{N}]+/gu, "-")
        .slice(0, 50)
        .replace(/^-|-$/g, "") || data.kind;
    const save = () =>
      download(`${stem}.game.json`, new Blob([JSON.stringify(this.#saved())], { type: "application/json" }));
    const restart = () => {
      this.#replace(game.start);
      tell(say("restarted"));
    };
    const buttons = [
      button(say("save"), save),
      button(say("open"), () => picker.click()),
      button(say("restart"), restart),
    ];
    this.element = html(
      "div",
      { className: "text" },
      html("div", { className: "row" }, ...buttons, picker),
      this.#note,
      this.#table,
    );
    if (!this.#restore()) this.#restoreOlder();
    if (this.#isAtStart && this.#setAside.length)
      this.#attempt(() => game.history.past.push(this.#stateOf(this.#setAside[0].game)));
    for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, () => this.#flush());
    store.watch(() => this.#restore() && onRestored());
    this.#show();
  }

  /** Keeps the game. The time since the last move went to `part`. @param {string} [part] */
  keep(part) {
    const seconds = (Date.now() - this.#lastMove) / 1000;
    const [last, isBreak] = [this.#times.at(-1), seconds > LONGEST_PAUSE];
    if (part !== undefined) {
      if (
        last?.part === part &&
        !isBreak &&
        Date.parse(last.from) + 1000 * (last.seconds + 60) > this.#lastMove
      )
        last.seconds += seconds;
      else
        this.#times.push({
          part,
          from: new Date(isBreak ? Date.now() : this.#lastMove).toISOString(),
          seconds: isBreak ? 0 : seconds,
        });
      this.#lastMove = Date.now();
    }
    this.#due ||= setTimeout(() => this.#flush(), STORE_MILLISECONDS);
  }

  #flush() {
    if (!this.#due) return;
    clearTimeout(this.#due);
    this.#due = 0;
    this.#show();
    const kept = { ...this.#saved(), setAside: this.#setAside, hints: this.hints };
    if (this.store.save(kept)) this.#seen = JSON.stringify(kept);
    else if (this.#note.textContent !== say("notKept")) {
      this.#note.textContent = say("notKept");
      tell(say("notKept"));
    }
  }

  /** Takes the stored game over, if it is news. So this tab never writes an older game over another's. */
  #restore() {
    const kept = this.store.load();
    if (!kept || JSON.stringify(kept) === this.#seen) return false;
    this.#seen = JSON.stringify(kept);
    return this.#attempt(() => {
      this.game.history.reset(this.#read(kept));
      this.#setAside = kept.setAside ?? [];
      this.hints = kept.hints ?? [];
      this.#show();
    });
  }

  /** The work that a page of format 1 has left in this browser. */
  #restoreOlder() {
    this.#attempt(() => {
      const own = this.store
        .older()
        .map((each) => this.#own(each))
        .find(Boolean);
      if (own) this.game.history.reset(this.#read(own));
    });
  }

  /** With no storage, or none that can be read, the game goes on without it. @param {() => unknown} work */
  #attempt(work) {
    try {
      work();
      return true;
    } catch {
      return false;
    }
  }

  get #isAtStart() {
    const { game } = this;
    return JSON.stringify(game.write(game.history.state)) === JSON.stringify(game.write(game.start));
  }

  /** Another game in place of this one, which is set aside, as Undo does not outlast a reload. @param {State} state */
  #replace(state) {
    const mine = this.#isAtStart ? [] : [{ at: Date.now(), game: this.#saved() }];
    this.#setAside = [...mine, ...this.#setAside].slice(0, MOST_SET_ASIDE);
    this.game.history.change(state);
    this.#flush();
  }

  #saved() {
    const { state } = this.game.history;
    return {
      game: data.format,
      puzzle: data.puzzle,
      title: data.title,
      ...this.game.write(state),
      trial: state.trial && this.game.write(state.trial),
      opened: (data.closedRules && this.hasOpenedRule) || undefined,
      times: this.#times.map((spell) => ({ ...spell, seconds: Math.round(10 * spell.seconds) / 10 })),
    };
  }

  /** The game in this page's terms; nothing if it is another puzzle's. @param {Parsed} saved @returns {Parsed} */
  #own(saved) {
    if (saved.game > 1) return saved.puzzle === data.puzzle && saved;
    const map = unsealed(data.gameMap, saved.puzzle);
    return (
      map && {
        ...this.game.asPrinted(saved, map),
        trial: saved.trial && this.game.asPrinted(saved.trial, map),
      }
    );
  }

  /** @param {Parsed} saved @returns {State} */
  #stateOf(saved) {
    return { ...this.game.read(saved), trial: saved.trial && this.game.read(saved.trial) };
  }

  /** Its state; and its times become this page's. @param {Parsed} saved */
  #read(saved) {
    const state = this.#stateOf(saved);
    const isSpell = (/** @type {Spell} */ spell) =>
      typeof spell.part === "string" && Number.isFinite(spell.seconds);
    if (!saved.times.every(isSpell)) throw new Error("the times are damaged");
    this.#times = saved.times;
    this.hasOpenedRule ||= saved.opened === true;
    return state;
  }

  /** @param {File} file */
  async #open(file) {
    let [word, title] = ["damaged", ""];
    try {
      const saved = file.size < MOST_BYTES && JSON.parse(await file.text());
      title = String(saved.title).slice(0, 200);
      if (saved.game > data.format) word = "newerGame";
      else if (saved.game >= 1 && saved.puzzle) {
        const own = this.#own(saved);
        if (own) this.#replace(this.#read(own));
        word = own ? "opened" : "otherPuzzle";
      }
    } catch {
      // Whatever is wrong with it, the word is "damaged".
    }
    tell(say(word, { name: file.name, title }));
  }

  #show() {
    const totals = new Map();
    for (const { part, seconds } of this.#times) totals.set(part, (totals.get(part) ?? 0) + seconds);
    const lines = [...totals].map(([part, total]) =>
      html(
        "p",
        {},
        html("b", {}, this.game.titleOf(part)),
        `: ${say("minutes", { minutes: Math.floor(total / 60), seconds: Math.floor(total % 60) })}`,
      ),
    );
    const earlier = this.#setAside.map((each) => {
      const time = new Date(each.at).toLocaleString(document.documentElement.lang);
      const bringBack = () => {
        this.#setAside = this.#setAside.filter((other) => other !== each);
        this.#replace(this.#stateOf(each.game));
      };
      return html("p", {}, button(say("bringBack", { time }), bringBack));
    });
    const section = (/** @type {string} */ word, /** @type {HTMLElement[]} */ items) =>
      items.length ? [html("h3", {}, say(word)), ...items] : [];
    fill(this.#table, ...section("earlierGames", earlier), ...section("time", lines));
  }
}
