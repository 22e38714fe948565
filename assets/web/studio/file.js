// Keeps the draft in step with its file, with other tabs, and with the browser's storage of unsaved work.

import { data, tell } from "../common/dom.js";
import { ask, labelled, textBox } from "./forms.js";
import { call, messageOf } from "./server.js";

const WATCH_MILLISECONDS = 700;

export class FileKeeper {
  /** The file as the draft last agreed with it. */
  disk = { path: "", name: "", version: "", text: "" };
  /** Why the file cannot be watched, if so. */
  trouble = "";
  onChange = () => {};
  #turn = Promise.resolve();
  /** The text that this tab last took from another. A tab that only follows has nothing to lose. */
  #followed = "";

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  get isUnsaved() {
    return this.desk.draft.text !== this.disk.text;
  }

  get #key() {
    return `towerweave studio ${this.disk.path}`;
  }

  async open() {
    this.disk = await call("watch", {});
    const unsaved = this.#readStorage() ?? data.unsaved;
    await this.desk.replace(data.firstText || this.disk.text);
    if (unsaved?.text && unsaved.text !== this.desk.draft.text) {
      const isBehind = unsaved.version !== this.disk.version || data.firstText;
      const question = data.firstText
        ? "You have unsaved work from last time."
        : `${this.disk.name} has changed since you left unsaved work on it.`;
      await this.#choose(unsaved.text, isBehind ? question : "", "Bring back my work", "Leave it");
      if (!isBehind) tell("Your unsaved work is back.");
    }
    addEventListener(
      "storage",
      (event) => event.key === this.#key && this.#inTurn(() => this.#followOtherTab(event)),
    );
    const watch = () =>
      this.#inTurn(() => this.#followFile()).then(() => setTimeout(watch, WATCH_MILLISECONDS));
    watch();
  }

  /** Call after each change of the draft. */
  keep() {
    if (this.desk.draft.text === this.#followed && this.isUnsaved) return;
    const stored = JSON.stringify({ text: this.desk.draft.text, version: this.disk.version });
    try {
      if (this.isUnsaved) localStorage.setItem(this.#key, stored);
      else localStorage.removeItem(this.#key);
    } catch {
      tell("This browser will not keep unsaved work, so save often.");
    }
  }

  save() {
    return this.#inTurn(async () => {
      await this.desk.settled();
      await this.#followFile();
      const name = textBox(`${this.desk.draft.editor?.title || this.desk.draft.kind}.toml`);
      const field = labelled("Its name, in the folder where the studio was started", name);
      if (!this.disk.path && (await ask("Save as", field, "Save", "Cancel")) !== "Save") return;
      const [{ text }, oldKey] = [this.desk.draft, this.#key];
      this.disk = { ...(await call("save", { text, version: this.disk.version, name: name.value })), text };
      if (oldKey !== this.#key) localStorage.removeItem(oldKey);
      this.keep();
    });
  }

  /** One at a time, so that a save is not taken for someone else's change. @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#turn = this.#turn
      .then(work)
      .catch((error) => tell(messageOf(error)))
      .then(this.onChange);
    return this.#turn;
  }

  async #followFile() {
    let disk;
    try {
      disk = await call("watch", { version: this.disk.version });
      this.trouble = "";
    } catch (error) {
      this.trouble = messageOf(error);
      return;
    }
    if (disk.version === this.disk.version) return;
    await this.desk.settled();
    const isClash = this.isUnsaved && disk.text !== this.desk.draft.text;
    const question = `${disk.name} has been changed elsewhere, and you have changes here that are not saved.`;
    this.disk = disk;
    if (disk.text) await this.#choose(disk.text, isClash ? question : "", "Take the file's", "Keep mine");
    this.keep();
  }

  /** @param {StorageEvent} event */
  async #followOtherTab(event) {
    const [mine, theirs] = [this.desk.draft.text, this.#readStorage()];
    if (!theirs || theirs.text === mine) return;
    const startedFrom = JSON.parse(event.oldValue ?? "{}").text;
    const isClash = this.isUnsaved && mine !== startedFrom && mine !== this.#followed;
    this.#followed = theirs.text;
    await this.#choose(
      theirs.text,
      isClash ? "This draft has been changed in another tab too." : "",
      "Take the other tab's",
      "Keep mine",
    );
  }

  /**
   * With no question it takes the text. Whichever is not chosen is one Undo away.
   * @param {string} text @param {string} question @param {string} yes @param {string} no
   */
  async #choose(text, question, yes, no) {
    const mine = this.desk.draft.text;
    const isTaken =
      !question || (await ask("Which version?", `${question} Undo brings the other back.`, yes, no)) === yes;
    await this.desk.replace(text);
    if (!isTaken) await this.desk.replace(mine);
  }

  /** @returns {{text: string, version: string} | null} */
  #readStorage() {
    try {
      return JSON.parse(localStorage.getItem(this.#key) ?? "null");
    } catch {
      return null;
    }
  }
}
