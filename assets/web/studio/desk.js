// The draft and its history. Python makes each edit; they wait in one line, so the page never has to.

import { tell } from "../common/dom.js";
import { History } from "../common/history.js";
import { ask } from "./forms.js";
import { call, messageOf } from "./server.js";

export class Desk {
  /** The layer that was last worked on. @type {string | undefined} */
  layer;
  /** Called when an edit is asked for, and again when it is made or refused. */
  onChange = () => {};
  /** @type {History<Draft>} */
  #history = new History(
    /** @type {Draft} */ ({ text: "", kind: null, problems: [], warnings: [], editor: null, origin: {} }),
  );
  #line = Promise.resolve();
  #waiting = 0;
  /** Edits that have not been sent yet, and so can still be joined. @type {{gesture: object, edits: Edit[]} | undefined} */
  #batch;
  /** @type {object | undefined} */
  #lastGesture;

  get draft() {
    return this.#history.state;
  }

  get past() {
    return this.#history.past;
  }

  get future() {
    return this.#history.future;
  }

  get isSettled() {
    return this.#waiting === 0;
  }

  /** The edits of one `gesture` are undone together. @param {Edit} edit @param {object} gesture */
  edit(edit, gesture = {}) {
    if (typeof edit.layer === "string") this.layer = edit.layer;
    if (this.#batch?.gesture === gesture) {
      this.#batch.edits.push(edit);
      return;
    }
    const batch = { gesture, edits: [edit] };
    this.#queue(async () => {
      if (this.#batch === batch) this.#batch = undefined;
      const draft = await call("edit", { text: this.draft.text, edits: batch.edits });
      const question = `This change deletes ${draft.loss}.`;
      if (draft.loss && (await ask("Delete them?", question, "Cancel", "Delete")) !== "Delete") return;
      this.#enter({ ...draft, origin: this.draft.origin }, gesture);
    });
    this.#batch = batch;
  }

  /** Another text in place of the draft; with an `origin`, another puzzle. @param {string} text @param {{gesture?: object, origin?: object}} options */
  replace(text, { gesture = {}, origin } = {}) {
    return this.#queue(async () => {
      const draft = await call("edit", { text, edits: [] });
      this.#enter({ ...draft, origin: origin ?? this.draft.origin }, gesture);
    });
  }

  undo() {
    this.#queue(async () => this.#history.undo());
  }

  redo() {
    this.#queue(async () => this.#history.redo());
  }

  /** Once no edit is on its way. */
  async settled() {
    while (!this.isSettled) await this.#line;
  }

  /** @param {Draft} draft @param {object} gesture */
  #enter(draft, gesture) {
    if (draft.text === this.draft.text && draft.origin === this.draft.origin) return;
    if (gesture !== this.#lastGesture) this.#history.begin();
    this.#lastGesture = gesture;
    if (this.draft.text || this.past.length) this.#history.change(draft);
    else this.#history.state = draft;
  }

  /** @param {() => Promise<void>} work */
  #queue(work) {
    this.#batch = undefined;
    this.#waiting++;
    this.#line = this.#line
      .then(work)
      .catch((error) => tell(messageOf(error)))
      .then(() => {
        this.#waiting--;
        this.onChange();
      })
      .catch(reportError);
    this.onChange();
    return this.#line;
  }
}
