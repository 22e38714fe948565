// Keeps the draft in step with its file, with other tabs, and with the browser's storage of unsaved work.

import { data, html, tell } from "../common/dom.js";
import { store, stored } from "../common/storage.js";
import { ask, labelled, textBox } from "./forms.js";
import { call, messageOf } from "./server.js";

const WATCH_MILLISECONDS = 700;

const NEWEST_RUN = "towerweave studio's newest run";

/** Unsaved work. `version` is the file's when it was kept. @typedef {{text: string, version: string, isNew?: boolean}} Backup */

export class FileKeeper {
  /** The file as the draft last agreed with it. */
  disk = { path: "", name: "", version: "", text: "" };
  /** Why the file cannot be watched, if so. */
  trouble = "";
  /** Whether a text from elsewhere is on its way into the draft. */
  isTakingOver = false;
  onChange = () => {};
  #turn = Promise.resolve();
  /** The backup that this tab last wrote, or took from another. Only its own changes are written. */
  #kept = "";
  /** The text that this tab last took from another. A tab that only follows has nothing to lose. */
  #followed = "";
  /** The origin of the drafts that may be saved over the file. @type {object} */
  #origin;

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.#origin = desk.draft.origin;
  }

  /** Whether the draft is another puzzle than the one in the file, as after New. */
  get #isNew() {
    return this.disk.text !== "" && this.desk.draft.origin !== this.#origin;
  }

  get hasFile() {
    return this.disk.path !== "" && !this.#isNew;
  }

  get isUnsaved() {
    return this.desk.draft.text !== this.disk.text;
  }

  /** @returns {Backup | null} */
  get backup() {
    return this.isUnsaved
      ? { text: this.desk.draft.text, version: this.disk.version, isNew: this.#isNew }
      : null;
  }

  get #key() {
    return `towerweave studio ${this.disk.path}`;
  }

  /** Whether the studio has been started again since this tab was opened. The backup is then the new tab's. */
  get #isOld() {
    return (stored(NEWEST_RUN) ?? data.run) !== data.run;
  }

  open() {
    return this.#inTurn(() => this.#open());
  }

  async #open() {
    store(NEWEST_RUN, data.run);
    this.disk = await call("watch", {});
    /** @type {Backup | null} */
    const unsaved = stored(this.#key) ?? data.unsaved;
    await this.desk.replace(data.firstText || this.disk.text);
    if (unsaved?.text && unsaved.text !== this.desk.draft.text) {
      const isBehind = !unsaved.isNew && unsaved.version !== this.disk.version;
      const question = data.firstText
        ? "You have unsaved work from last time."
        : isBehind && `${this.disk.name} has changed since you left unsaved work on it.`;
      const isLeft = question && (await which(question, "Bring back my work", "Leave it")) === "Leave it";
      await this.#take(unsaved.text, this.#originOf(unsaved), !isLeft);
      if (!isLeft) tell("Your unsaved work is back.");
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
    const { backup } = this;
    if (this.#isOld || this.isTakingOver || JSON.stringify(backup) === this.#kept) return;
    this.#kept = JSON.stringify(backup);
    if (!store(this.#key, backup)) tell("This browser will not keep unsaved work, so save often.");
  }

  /** A draft that has no file of its own is always saved under a new name. */
  save(isUnderNewName = false) {
    return this.#inTurn(async () => {
      await this.desk.settled();
      await this.#followFile();
      const oldKey = this.#key;
      const write = async (name = "") => {
        const { text, origin } = this.desk.draft;
        this.disk = { ...(await call("save", { text, version: this.disk.version, name })), text };
        this.#origin = origin;
      };
      if (this.hasFile && !isUnderNewName) await write();
      else await this.#askName(write);
      if (oldKey !== this.#key) store(oldKey, null);
      this.keep();
    });
  }

  /** Asks again until `write` takes the name. @param {(name: string) => Promise<void>} write */
  async #askName(write) {
    const name = textBox(`${this.desk.draft.editor?.title || this.desk.draft.kind}.toml`);
    const folder = this.disk.path ? `beside ${this.disk.name}` : "in the folder where the studio was started";
    const refusal = html("span", { className: "alarm" });
    const body = html("span", {}, labelled(`Its name, ${folder}`, name), refusal);
    while ((await ask("Save as", body, "Save", "Cancel")) === "Save") {
      try {
        return await write(name.value || "draft");
      } catch (error) {
        refusal.textContent = messageOf(error);
      }
    }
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
      disk = await call("watch", { version: this.disk.version, path: this.disk.path });
      this.trouble = "";
    } catch (error) {
      this.trouble = messageOf(error);
      return;
    }
    if (disk.text === undefined) return;
    await this.desk.settled();
    const [{ text, origin }, isNew, isUnsaved] = [this.desk.draft, this.#isNew, this.isUnsaved];
    const isOtherFile = disk.path !== this.disk.path; // another tab has used Save as
    this.disk = disk;
    if (disk.text === text) this.#origin = origin;
    else if (isNew || (isOtherFile && isUnsaved)) this.#origin = {};
    else if (disk.text) {
      const question = `${disk.name} has been changed elsewhere, and you have changes here that are not saved.`;
      const isTaken =
        !isUnsaved || (await which(question, "Take the file's", "Keep mine")) === "Take the file's";
      this.#origin = isOtherFile ? {} : origin;
      await this.#take(disk.text, this.#origin, isTaken);
    }
    this.keep();
  }

  /** @param {StorageEvent} event */
  async #followOtherTab(event) {
    await this.#followFile();
    await this.desk.settled();
    const [mine, theirs] = [this.desk.draft.text, stored(this.#key) ?? this.disk];
    if (this.trouble || this.#isOld || event.key !== this.#key || theirs.text === mine) return;
    const startedFrom = JSON.parse(event.oldValue ?? "{}").text;
    const isClash = this.isUnsaved && mine !== startedFrom && mine !== this.#followed;
    if (isClash && theirs === this.disk) return void store(this.#key, this.backup);
    const [question, yes] = ["This draft has been changed in another tab too.", "Take the other tab's"];
    const isTaken = !isClash || (await which(question, yes, "Keep mine")) === yes;
    await this.#take(theirs.text, this.#originOf(theirs), isTaken);
    this.#followed = theirs.text;
    this.#kept = isTaken ? JSON.stringify(this.backup) : "";
    this.keep();
  }

  /** @param {Backup} backup */
  #originOf(backup) {
    return backup.isNew ? {} : this.#origin;
  }

  /** Whichever text is not taken is one Undo away. @param {string} text @param {object} origin @param {boolean} isTaken */
  async #take(text, origin, isTaken) {
    const mine = this.desk.draft;
    this.isTakingOver = true;
    await this.desk.replace(text, { origin });
    if (!isTaken) await this.desk.replace(mine.text, { origin: mine.origin });
    this.isTakingOver = false;
  }
}

/** Escape gives neither answer, and each caller then keeps the unsaved work. @param {string} question @param {string[]} answers */
const which = (question, ...answers) =>
  ask("Which version?", `${question} Undo brings the other back.`, ...answers);
