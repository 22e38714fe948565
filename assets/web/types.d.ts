// The data that Python puts in a page, and the state of the boards. Lengths are in cells, and y runs down.

type Point = [number, number];
type Vector = number[];

/** drawing/notation.py. A shape with `text` is text, one with a `width` a line, and any other is filled. */
interface Shape {
  colour: string;
  path?: string;
  width?: number;
  dashed?: boolean;
  text?: string;
  at?: Point;
  size?: number;
  angle?: number;
  bold?: boolean;
  anchor?: string;
  /** In SVG's notation, on the board alone. */
  transform?: string;
}

interface Drawing {
  box: [number, number, number, number];
  shapes: Shape[];
}

interface RuleNote {
  title: string;
  text: string;
  picture: Drawing | null;
  /** The names of the layers that it is about. */
  parts: string[];
}

/** tower/render/web/board.py. The garden is first and the deck last; each layer is unrolled, in its own frame. */
interface Tower {
  around: number;
  flips: boolean;
  start: string;
  layers: Layer[];
}

interface Layer {
  name: string;
  /** Its name for players. */
  title: string;
  hasTags: boolean;
  rows: number;
  pin: { position: number | null; flipped: boolean | null; rotation: number | null };
  /** What lies under the path, and what lies over it. */
  drawing: Drawing;
  clues: Shape[];
  /** The garden or the deck as it is seen from above. */
  round: Drawing | null;
  cells: Cell[];
  /** Where the path runs, if not through the cells. */
  points: { name: string; at: Point }[];
  steps: Step[];
  /** The cells in which the path may cross itself. */
  crossings: string[];
  hasBranches: boolean;
  words: string[];
}

/** Several slots have one `name` where they are merged into one cell. */
interface Cell {
  name: string;
  slot: string;
  at: Point;
  width: number;
  clue: string;
}

/** `b` is "top" or "bottom" for a step over a rim. */
interface Step {
  a: string;
  b: string;
  ways: Point[][];
}

/**
 * By "r1c2|r1c3": "path", "forward" or "back" (the path, with an arrow), "branch" or "cross".
 * By "letter r1c2", "colour r1c2" or "cross r1c2": a note in a cell.
 */
type Marks = Record<string, string>;

interface LayerState {
  flipped: boolean;
  rotation: number;
  locked: boolean;
  marks: Marks;
}

interface TowerState {
  /** The layers' numbers, from the garden up to the deck. */
  order: number[];
  layers: LayerState[];
  /** What a trial started from. */
  trial?: TowerState;
}

/** As docs/playing.md lists them. */
interface Fact {
  between?: string[];
  from?: string;
  to?: string;
  path?: boolean;
  branch?: boolean;
  layer?: string;
  position?: number;
  flipped?: boolean;
  rotation?: number;
  under?: string;
  /** A cell, with `path`, the `word` that starts there, or the `letter` in it. */
  at?: string;
  word?: string;
  letter?: string;
  /** Of a weave. `holds` is false for a place that is ruled out. */
  strip?: string;
  reversed?: boolean;
  holds?: boolean;
  cell?: number;
  truth?: boolean;
}

/** Where a pen can be: a cell, a point of the deck, or a column of the joint above a layer. */
interface Spot {
  layer: number;
  name: string;
  x: number;
  y: number;
  reach: Point;
  /** The same for every spot of one merged cell, and for those of the deck's centre. */
  node: string;
  cell?: Cell;
}

/** A step as it is taken from one node to the next. */
interface Stride {
  layer: number;
  key: string;
  isForward: boolean;
}

/** What is under the pointer. `at` is in the layer's own frame. */
interface Hit {
  layer: number;
  at: Point;
  cell?: Cell;
  step?: Step;
  isCentral: boolean;
}

/** What one press does, until it is let go. */
interface Gesture {
  stride?(stride: Stride): void;
  pass?(hit: Hit): void;
  tap?(hit: Hit): void;
}

/** A pen with no `start` moves the layers. */
interface Pen {
  start?(isSecondary: boolean): Gesture;
  /** Returns whether it took the key. */
  type?(hit: Hit, key: string): boolean;
}

/** weave/render/board.py. */
interface Weave {
  pitch: number;
  reversible: boolean;
  drawing: Drawing;
  strips: Strip[];
  onward: Record<string, Record<string, string>>;
  turns: { ends: Point[]; path: string }[];
  seats: { name: string; slot: Point; at: Point }[];
  meetings: { people: string[]; colour: string }[];
}

interface Strip {
  name: string;
  isColumn: boolean;
  colour: string;
  shapes: Shape[];
  facts: StripFact[];
}

interface StripFact {
  tile: string;
  year: string;
  text: string;
  /** The index of the marked letter, or -1. */
  mark: number;
  lines: Shape[];
  /** The line that reaches each side. */
  ways: Record<string, Point[][]>;
  shapes: Shape[];
}

/** Strips go by their numbers, and a fact by "strip:cell". */
interface WeaveState {
  rows: number[];
  columns: number[];
  reversed: number[];
  locked: number[];
  truths: Record<string, boolean>;
  /** By the two facts of a crossing: whether the column was put on top. */
  tops: Record<string, boolean>;
  trial?: WeaveState;
}

/** Triangles in space; z is up. */
interface Solid {
  positions: Float32Array;
  normals: Int8Array;
  coordinates: Float32Array;
  light: Uint8Array;
  faces: Uint32Array;
  colour: Vector;
  texture: HTMLImageElement | HTMLCanvasElement | null;
  isCord?: boolean;
  /** For each face of the path, the share of the way before it. */
  reached?: Float32Array | null;
}

interface Label {
  text: string;
  detail: string;
  at: Vector;
  reach: number;
}

interface Hints {
  answer: Fact[];
  steps: (Pointing & { facts: Fact[]; texts: string[]; picture: Drawing | null })[];
}

/** What the board shows of a hint: frames on cells such as "silo:r1c2", letters on places, and new lines. */
interface Pointing {
  cells?: string[];
  marks?: Record<string, string> | null;
  facts?: Fact[];
  /** Those that the step uses. They tell a cell of the deck from the point of the same name. */
  clues?: { layer?: string; cells?: string[] }[] | null;
}

/** One stage of a hint. */
interface Rung extends Pointing {
  text: string;
  /** The number by which its source knows its picture. */
  picture?: number;
}

interface HintSource<State> {
  /** The stages of the hint for this state. `passed` are the hints that have been told in full. */
  next(state: State, passed: Rung[][]): Promise<Rung[]>;
  picture(number: number): Drawing | null;
}

/** A wrong or a missing mark: its word, the part that it is on, and its places by their letters. */
interface Flaw {
  word: string;
  name: string;
  marks?: Record<string, string>;
  cell?: number;
}

/** Where a game is kept between visits. */
interface GameStore {
  load(): Parsed;
  /** Returns whether it worked. */
  save(game: object): boolean;
  /** Games that a page of format 1 has left. */
  older(): Parsed[];
  /** `look` is called when the kept game may have been changed elsewhere. */
  watch(look: () => void): void;
}

/** A line of help, with the icon that it explains. */
type HelpLine = [word: string, icon?: string];

/** What play/main.js needs of a kind of puzzle. */
interface Game<State> {
  history: import("./common/history.js").History<State>;
  board: HTMLElement;
  tools: HTMLElement;
  /** The first of the panels beside the board: its word, and its element. */
  panel: [string, HTMLElement];
  goal: string;
  help(isTouch: boolean): HelpLine[];
  /** For players, the name of a part. */
  titleOf(part: string): string;
  /** Called when the rule of a part is asked for. */
  onRule?: (part: string) => void;
  start: State;
  /** Blank for a part that the board ticks by itself. */
  partNames: string[];
  /** Each part as Python's `Playing.parts` gives it. */
  parts(state: State): unknown[];
  /** Shows the state, with a mark on the parts that are right. */
  show(rightParts: boolean[]): void;
  /** What to say of work that is not solved. */
  remark(isAlmost: (state: State) => boolean): string;
  write(state: State): object;
  /** Throws if the data does not fit the puzzle. */
  read(saved: Parsed): State;
  /** A game of format 1 in the terms of the printed parts. `map` is Python's `Handout.game_map`. */
  asPrinted(saved: Parsed, map: Parsed): Parsed;
  /** Whether the solver has flipped a floor, or reversed a strip. */
  hasTurned(state: State): boolean;
  /** While that rule is held back, nothing on the board speaks of it. */
  hideTurning(isHidden: boolean): void;
  zoom(factor: number): void;
  /** The first thing that the solver stands by and the answer denies. */
  mistake(state: State, answer: Fact[]): Flaw | undefined;
  /** The first thing that is still to do. */
  missing(state: State, answer: Fact[]): Flaw | undefined;
  /** Whether the solver has got past a step that finds these facts. */
  hasTaken(state: State, facts: Fact[], answer: Fact[]): boolean;
  pointAt(pointing: Pointing): void;
}

/** JSON that nothing has vouched for yet. */
type Parsed = ReturnType<typeof JSON.parse>;

/** app/studio/drafts.py. With no `editor`, the draft is too broken to draw. */
interface Draft {
  text: string;
  kind: "tower" | "weave" | null;
  problems: string[];
  warnings: string[];
  editor: Parsed;
  /** What the edit deleted by the way, such as "3 facts". */
  loss?: string;
  /** Shared by a draft and its edits. New begins another. */
  origin: object;
}

/** `edit` names a function of tower/files/edit.py or weave/editing.py, and the rest are its arguments. */
interface Edit {
  edit: string;
  [argument: string]: unknown;
}

/** tower/render/web/editor.py. */
interface TowerEditor {
  title: string;
  board: Tower;
  intent: Fact[];
  forms: LayerForm[];
  floorRules: [string, string][];
}

interface LayerForm {
  rule: string;
  rules: [string, string][];
  wording: string;
  lengths: number[];
  options: { key: string; label: string; value: boolean | string | string[] }[];
  /** Each as one cell about the origin. */
  marks: { mark: string; shapes: Shape[] }[];
  marksCombine: boolean;
  /** Two slots, and whether a border parts them. */
  sides: [string, string, boolean][];
}

/** app/studio/thinking.py sends these a few keys at a time. */
interface Findings {
  status?: "unique" | "multiple" | "none" | "unknown";
  forced?: Fact[];
  solution?: Fact[];
  /** The steps that a rival takes and the solution does not. */
  rival?: Fact[];
  differences?: string[];
  /** Whether some solution keeps the intent. */
  keepsIntent?: boolean;
  suggestions?: Advice[];
  conflict?: Advice[];
  /** Any one of these gives a solution. */
  repairs?: Advice[];
  spare?: Advice[];
  grade?: string;
  /** The least and the most, for a team of four. */
  minutes?: number[];
  steps?: (Advice & Pointing & { level: number; facts: Fact[] })[];
  sections?: { title: string; lines: string[] }[];
  warnings?: string[];
  picture?: Drawing;
  error?: string;
  done?: boolean;
}

interface Advice {
  text: string;
  cells: string[];
  edit?: Edit;
}

/** What studio/main.js needs of a kind of puzzle. */
interface Editor {
  settings: HTMLElement;
  main: HTMLElement;
  scene?: HTMLElement;
  /** `isSettled` says that no edit is still on its way. */
  show(draft: Draft, isSettled: boolean): void;
  showFindings(findings: Findings, isStale: boolean): void;
  /** With `facts`, it shows those in place of what is forced. */
  pointAt(pointing: Pointing): void;
  showRival?(isShown: boolean): void;
}
