// One list of states for undo and redo. A state is never changed in place.

/** @template State */
export class History {
  /** @type {State[]} */
  past = [];
  /** @type {State[]} */
  future = [];
  /** `part` names what was worked on. @type {(part?: string) => void} */
  onChange = () => {};
  /** Null outside a gesture; else whether it has made its move. @type {boolean | null} */
  #hasMoved = null;

  /** @param {State} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {State} state @param {string} [part] */
  change(state, part) {
    if (state === this.state) return;
    if (!this.#hasMoved) this.past.push(this.state);
    if (this.#hasMoved === false) this.#hasMoved = true;
    this.future = [];
    this.state = state;
    this.onChange(part);
  }

  /** Until `end`, all changes are one move. */
  begin() {
    this.#hasMoved = false;
  }

  end() {
    this.#hasMoved = null;
  }

  /** Takes back the gesture, as when its finger turns out to be one of two. */
  cancel() {
    if (this.#hasMoved) this.#travel(this.past, []);
    this.end();
  }

  /** Starts afresh from a state that was reached elsewhere, so that Undo cannot wipe it. @param {State} state */
  reset(state) {
    Object.assign(this, { state, past: [], future: [] });
    this.end();
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** @param {State[]} source @param {State[]} sink */
  #travel(source, sink) {
    const state = source.pop();
    if (state === undefined) return;
    sink.push(this.state);
    this.state = state;
    this.end();
    this.onChange();
  }
}
