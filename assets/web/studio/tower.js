// A tower in the studio: the player's board, on which the path and the assembly are the intent.

import { hintShapes } from "../board/tower_advice.js";
import { TowerBoard } from "../board/tower_board.js";
import { marksOf, standingFacts, stateOf, stepFacts } from "../board/tower_facts.js";
import { cellHighlights, markShapes, plainly } from "../board/tower_marks.js";
import { drawingTools, ToolBar } from "../board/tower_pens.js";
import { towerScene } from "../board/tower_scene.js";
import { html } from "../common/dom.js";
import { History } from "../common/history.js";
import { refillForm } from "./forms.js";
import { clueTools } from "./tower_pens.js";
import { towerSettings } from "./tower_settings.js";

const FORCED = { path: "#59626f58", branch: "#009e7350", cross: "#59626f60", width: 0.26 };
const RIVAL = { path: "#0072b2", branch: "#0072b2", cross: "#0000", width: 0.08, dashed: true };
const CLASH = "#7b1fa2";

/** @param {import("./desk.js").Desk} desk @returns {Editor} */
export function towerEditor(desk) {
  /** @type {TowerEditor} */
  let editor = desk.draft.editor;
  let chosen = 1;
  const store = new IntentStore(desk, () => board);
  const board = new TowerBoard(editor.board, store, false);
  const scene = towerScene(board);
  const bar = new ToolBar(board);
  const settings = html("div", { className: "text" });
  /** What each layer shows of the findings. @type {Shape[][]} */
  let under = [];
  /** The sketches of edits that are still on their way. @type {Shape[][]} */
  let over = [];
  /** @type {Pointing & {findings: Findings}} */
  let shown = { findings: {} };
  /** What the advice points at. @type {(Shape[] | undefined)[]} */
  let pointed = [];
  let offered = "";
  let showsRival = false;

  const { move, path, cross, arrow, branch } = drawingTools(board);
  const toolsFor = clueTools(
    desk,
    board,
    () => editor,
    (layer, shapes) => {
      over[layer] = [...(over[layer] ?? []), ...shapes];
      board.show();
    },
  );

  const showLayer = () => {
    const key = JSON.stringify([chosen, editor.forms[chosen].rule, editor.board.layers[0].hasBranches]);
    if (key !== offered)
      bar.offer(
        [
          move,
          ...toolsFor(chosen),
          path,
          cross,
          arrow,
          ...(editor.board.layers[0].hasBranches ? [branch] : []),
        ],
        1,
      );
    offered = key;
    refillForm(settings, ...towerSettings(desk, editor, chosen, store.state, choose));
  };
  const choose = (/** @type {number} */ layer) => {
    desk.layer = editor.board.layers[layer].name;
    if (layer === chosen) return;
    chosen = layer;
    showLayer();
  };
  const showFindings = () => {
    const { findings, facts } = shown;
    const tower = editor.board;
    const lists = [facts ?? findings.forced, facts || !showsRival ? [] : findings.rival];
    const [forced, rival] = lists.map((each) => marksOf(tower, each ?? []));
    const clashing = (findings.repairs ?? findings.conflict ?? []).flatMap((each) => each.cells);
    const hints = hintShapes(tower, store.state, { ...shown, facts: [] }, "#e69f00");
    pointed = hints.map(({ shapes }) => (shapes.length ? shapes : undefined));
    under = tower.layers.map((layer, i) => {
      const shapes = [
        ...markShapes(layer, plainly(forced[i]), FORCED),
        ...markShapes(layer, rival[i], RIVAL),
        ...cellHighlights(layer, clashing, CLASH),
      ];
      return JSON.stringify(shapes) === JSON.stringify(under[i]) ? under[i] : shapes;
    });
    board.show();
  };
  board.onTouch = board.onName = choose;
  board.decorate = (layer) => ({
    extra: under[layer],
    over: over[layer] ?? pointed[layer],
    isChosen: layer === chosen,
  });
  store.onChange = () => {
    board.show();
    scene.show();
  };

  return {
    settings,
    main: html("main", {}, board.element, bar.element),
    scene: scene.element,
    show(draft, isSettled) {
      if (!isSettled) return;
      const [old, count] = [editor.board.layers, editor.board.layers.length];
      editor = draft.editor;
      // A layer that has not changed keeps its drawing, and its texture in 3D.
      editor.board.layers = editor.board.layers.map((layer, i) =>
        JSON.stringify(layer) === JSON.stringify(old[i]) ? old[i] : layer,
      );
      const { length } = editor.board.layers;
      if (length !== count) chosen = length > count ? length - 2 : Math.min(chosen, length - 2);
      over = [];
      board.setTower(editor.board);
      store.follow(editor);
      showLayer();
      showFindings();
      scene.show();
    },
    showFindings(findings, isStale) {
      board.sheet.style.setProperty("--extra", isStale ? "0.35" : "1");
      if (findings === shown.findings) return;
      shown = { findings };
      showFindings();
    },
    showRival(isShown) {
      if (showsRival === isShown) return;
      showsRival = isShown;
      showFindings();
    },
    pointAt(pointing) {
      shown = { ...pointing, findings: shown.findings };
      showFindings();
    },
  };
}

/** The board's state. It changes at once, and goes to the draft when the gesture ends. @extends {History<TowerState>} */
class IntentStore extends History {
  #isInGesture = false;
  #hasAssembly = false;

  /** @param {import("./desk.js").Desk} desk @param {() => TowerBoard} board */
  constructor(desk, board) {
    super(stateOf(desk.draft.editor.board, desk.draft.editor.intent));
    this.desk = desk;
    this.board = board;
    this.sent = this.state;
  }

  /** @param {TowerEditor} editor */
  follow({ board, intent }) {
    this.#hasAssembly = intent.some((fact) => "layer" in fact);
    if (this.state !== this.sent) return;
    const state = stateOf(board, intent);
    const kept = (/** @type {LayerState} */ layer, /** @type {number} */ i) =>
      JSON.stringify(layer) === JSON.stringify(this.state.layers[i]) ? this.state.layers[i] : layer;
    this.state = this.sent = { ...state, layers: state.layers.map(kept) };
  }

  /** @param {TowerState} state */
  change(state) {
    super.change(state);
    if (!this.#isInGesture) this.end();
  }

  begin() {
    super.begin();
    this.#isInGesture = true;
  }

  /** How the layers stand becomes part of the intent once one is moved, or a line crosses a joint. */
  end() {
    super.end();
    this.#isInGesture = false;
    this.past = [];
    const { state, sent } = this;
    if (state === sent) return;
    const { tower, survey } = this.board();
    const layers = tower.layers
      .filter((_, i) => state.layers[i].marks !== sent.layers[i].marks)
      .map(({ name }) => name);
    const [standing, stood] = [state, sent].map((each) => standingFacts(tower, each, each.order));
    const isJoined = [...survey.drawn].some(([node, others]) => node.includes("/") && others.length === 2);
    const assembly = JSON.stringify(standing) !== JSON.stringify(stood) || (isJoined && !this.#hasAssembly);
    const drawn = {
      ...state,
      layers: state.layers.map((each, i) =>
        each.marks === sent.layers[i].marks ? { ...each, marks: {} } : each,
      ),
    };
    this.sent = state;
    this.desk.edit({
      edit: "set_intent",
      layers,
      assembly,
      facts: [...stepFacts(tower, drawn), ...(assembly ? standing : [])],
    });
  }
}
