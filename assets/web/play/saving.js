// A game as a file and in the browser's storage, with a record of where the time went.

import { button, data, download, fill, html, say, tell } from "../common/dom.js";

const LONGEST_PAUSE = 600; // seconds; a longer one is a break, and is not counted
const STORE_MILLISECONDS = 400; // after a move, so that storing takes nothing from its frame
const MOST_BYTES = 16e6;

/** @typedef {{part: string, from: string, seconds: number}} Spell */

/** @template {{trial?: State}} State */
export class Saving {
  /** @type {Spell[]} */
  #times = [];
  #lastMove = Date.now();
  #due = 0;
  #key = `towerweave ${data.puzzle}`;
  #note = html("p", { className: "quiet" }, say("kept"));
  #table = html("div");

  /** @param {Game<State>} game @param {() => void} onRestored Called when another tab's work is taken over. */
  constructor(game, onRestored) {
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
    const save = () => download(`${stem}.game.json`, new Blob([this.#text()], { type: "application/json" }));
    const restart = () => {
      game.history.change(game.start);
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
    const restore = () => {
      try {
        const saved = localStorage.getItem(this.#key);
        if (saved) game.history.state = this.#read(JSON.parse(saved));
      } catch {
        // With no storage, or none that can be read, the game starts afresh.
      }
    };
    restore();
    for (const leaving of ["pagehide", "visibilitychange"]) addEventListener(leaving, () => this.#store());
    // Another tab's work is taken over, so that this one never writes an older game over it.
    addEventListener("storage", (event) => {
      if (event.key !== this.#key) return;
      restore();
      onRestored();
    });
    this.#showTimes();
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
    this.#due ||= setTimeout(() => this.#store(), STORE_MILLISECONDS);
  }

  #store() {
    if (!this.#due) return;
    clearTimeout(this.#due);
    this.#due = 0;
    this.#showTimes();
    try {
      localStorage.setItem(this.#key, this.#text());
    } catch {
      if (this.#note.textContent !== say("notKept")) tell(say("notKept"));
      this.#note.textContent = say("notKept");
    }
  }

  #text() {
    const { state } = this.game.history;
    const times = this.#times.map((spell) => ({ ...spell, seconds: Math.round(10 * spell.seconds) / 10 }));
    const trial = state.trial && this.game.write(state.trial);
    return JSON.stringify({
      game: data.format,
      puzzle: data.puzzle,
      title: data.title,
      ...this.game.write(state),
      trial,
      times,
    });
  }

  /** @param {Parsed} saved @returns {State} */
  #read(saved) {
    const state = { ...this.game.read(saved), trial: saved.trial && this.game.read(saved.trial) };
    const isSpell = (/** @type {Spell} */ spell) =>
      typeof spell.part === "string" && Number.isFinite(spell.seconds);
    if (!saved.times.every(isSpell)) throw new Error("the times are damaged");
    this.#times = saved.times;
    return state;
  }

  /** @param {File} file */
  async #open(file) {
    let word = "damaged";
    try {
      const saved = file.size < MOST_BYTES && JSON.parse(await file.text());
      if (saved.game > data.format) word = "newerGame";
      else if (saved.puzzle && saved.puzzle !== data.puzzle) word = "otherPuzzle";
      else if (saved.game >= 1) {
        this.game.history.change(this.#read(saved));
        this.#showTimes();
        word = "opened";
      }
    } catch {
      // Whatever is wrong with it, the word is "damaged".
    }
    tell(say(word, { name: file.name }));
  }

  #showTimes() {
    const totals = new Map();
    for (const { part, seconds } of this.#times) totals.set(part, (totals.get(part) ?? 0) + seconds);
    const lines = [...totals].map(([part, total]) =>
      html(
        "p",
        {},
        html("b", {}, part),
        `: ${say("minutes", { minutes: Math.floor(total / 60), seconds: Math.floor(total % 60) })}`,
      ),
    );
    fill(this.#table, lines.length > 0 && html("h3", {}, say("time")), ...lines);
  }
}
