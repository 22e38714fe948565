// How a weave lies: the moves on that state, and where its lines lead. Python says how each tile turns a line.

/** Rows down, then columns across. @type {Record<string, Point>} */
const OFFSETS = { "^": [-1, 0], ">": [0, 1], v: [1, 0], "<": [0, -1] };

/** @param {Weave} weave @param {(below: number) => number} random @returns {WeaveState} */
export function startingState(weave, random) {
  const shuffled = (/** @type {boolean} */ isColumn) => {
    const left = [...weave.strips.keys()].filter((strip) => weave.strips[strip].isColumn === isColumn);
    return [...left].map(() => left.splice(random(left.length), 1)[0]);
  };
  return { rows: shuffled(false), columns: shuffled(true), reversed: [], locked: [], truths: {}, tops: {} };
}

/** The row's fact and the column's. One that was put on top stays there; else the marks decide. @param {Weave} weave @param {WeaveState} state @param {number} r @param {number} c */
export function crossing(weave, state, r, c) {
  const [row, column] = [
    [state.rows[r], c],
    [state.columns[c], r],
  ].map(([strip, along]) => {
    const { facts } = weave.strips[strip];
    const cell = state.reversed.includes(strip) ? facts.length - 1 - along : along;
    const id = `${strip}:${cell}`;
    return { strip, id, fact: facts[cell], truth: /** @type {boolean | undefined} */ (state.truths[id]) };
  });
  const key = `${row.id} ${column.id}`;
  const isColumnUp = state.tops[key] ?? Number(column.truth ?? 0.5) > Number(row.truth ?? 0.5);
  const isClash = row.truth !== undefined && row.truth === column.truth;
  return { row, column, key, isColumnUp, isClash, upper: isColumnUp ? column : row };
}

/** In reading order. @param {Weave} weave @param {WeaveState} state */
export function crossings(weave, state) {
  return state.rows.flatMap((_, r) =>
    state.columns.map((_, c) => ({ r, c, ...crossing(weave, state, r, c) })),
  );
}

/** Marks a fact, or takes the same mark off. @param {WeaveState} state @param {string} id @param {boolean} truth @returns {WeaveState} */
export function judged(state, id, truth) {
  const { [id]: old, ...others } = state.truths;
  const tops = Object.fromEntries(Object.entries(state.tops).filter(([key]) => !key.split(" ").includes(id)));
  return { ...state, tops, truths: old === truth ? others : { ...others, [id]: truth } };
}

/** The strip goes to `lane`, and those that are not locked make way. @param {WeaveState} state @param {number} strip @param {number} lane @returns {WeaveState} */
export function moved(state, strip, lane) {
  const side = state.rows.includes(strip) ? "rows" : "columns";
  const isFree = (/** @type {number} */ each) => each !== undefined && !state.locked.includes(each);
  if (state[side][lane] === strip || !isFree(strip) || !isFree(state[side][lane])) return state;
  const others = state[side].filter((each) => isFree(each) && each !== strip);
  return {
    ...state,
    [side]: state[side].map((each, at) => (at === lane ? strip : isFree(each) ? others.shift() : each)),
  };
}

/** @param {WeaveState} state @param {"reversed" | "locked"} list @param {number} strip @returns {WeaveState} */
export function toggled(state, list, strip) {
  return {
    ...state,
    [list]: state[list].includes(strip)
      ? state[list].filter((each) => each !== strip)
      : [...state[list], strip],
  };
}

/** The line from a person: whom it reaches, and its course in SVG's notation. @param {Weave} weave @param {WeaveState} state @param {string} person */
export function lineFrom(weave, state, person) {
  const seat = weave.seats.find(({ name }) => name === person) ?? weave.seats[0];
  const [height, width] = [state.rows.length, state.columns.length];
  const inward = (/** @type {Point} */ [r, c]) => (r === 0 ? "v" : c === 0 ? ">" : r > height ? "^" : "<");
  let [[r, c], heading, path] = [seat.slot, inward(seat.slot), `M${seat.at}`];
  for (;;) {
    const [down, right] = OFFSETS[heading];
    [r, c] = [r + down, c + right];
    const isHere = (/** @type {Point} */ slot) => slot[0] === r && slot[1] === c;
    const end = weave.seats.find(({ slot }) => isHere(slot));
    if (end) return { end: end.name, path: `${path}L${end.at}` };
    if (r > height || c > width) {
      const turn = weave.turns.find(({ ends }) => ends.some(isHere)) ?? weave.turns[0];
      const other = turn.ends[isHere(turn.ends[0]) ? 1 : 0];
      path += `l${0.35 * right} ${0.35 * down}${turn.path}`;
      [[r, c], heading] = [other, inward(other)];
      const [y, x] = OFFSETS[heading].map(
        (step, axis) => (other[axis] + step - 1) * weave.pitch + 0.5 - 0.85 * step,
      );
      path += `M${x} ${y}`;
      continue;
    }
    const [x, y] = [(c - 1) * weave.pitch + 0.5, (r - 1) * weave.pitch + 0.5];
    const { fact } = crossing(weave, state, r - 1, c - 1).upper;
    heading = weave.onward[fact.tile][heading];
    const [goesDown, goesRight] = OFFSETS[heading];
    const ways = fact.ways[heading].map((way) => `M${way.map(([dx, dy]) => [x + dx, y + dy]).join("L")}`);
    path += `L${x - right / 2} ${y - down / 2}${ways.join("")}M${x + goesRight / 2} ${y + goesDown / 2}`;
  }
}

/** @param {Weave} weave @param {WeaveState} state */
export function writeGame(weave, state) {
  const names = (/** @type {number[]} */ strips) => strips.map((strip) => weave.strips[strip].name);
  const fact = (/** @type {string} */ id) => {
    const [strip, cell] = id.split(":").map(Number);
    return { strip: weave.strips[strip].name, cell: cell + 1 };
  };
  return {
    rows: names(state.rows),
    columns: names(state.columns),
    reversed: names(state.reversed),
    locked: names(state.locked),
    on_top: names(crossings(weave, state).map(({ upper }) => upper.strip)),
    notes: Object.entries(state.truths).map(([id, truth]) => ({ ...fact(id), truth })),
  };
}

/** The rows, the columns, and what lies on top. @param {Weave} weave @param {WeaveState} state */
export function partsOf(weave, state) {
  const laid = (/** @type {number} */ strip) => [weave.strips[strip].name, state.reversed.includes(strip)];
  return [state.rows.map(laid), state.columns.map(laid), writeGame(weave, state).on_top];
}

/** @param {Weave} weave @param {Parsed} saved @returns {WeaveState} */
export function readGame(weave, saved) {
  const numberOf = (/** @type {string} */ name) => weave.strips.findIndex((strip) => strip.name === name);
  /** @type {number[][]} */
  const [rows, columns, reversed, locked, tops] = ["rows", "columns", "reversed", "locked", "on_top"].map(
    (key) => saved[key].map(numberOf),
  );
  /** @type {WeaveState} */
  const state = { rows, columns, reversed, locked, truths: {}, tops: {} };
  const checks = [
    ![...reversed, ...locked].includes(-1) && (weave.reversible || !reversed.length),
    rows.length + columns.length === weave.strips.length,
    weave.strips.every((strip, number) => (strip.isColumn ? columns : rows).includes(number)),
  ];
  for (const { strip, cell, truth } of saved.notes) {
    checks.push(weave.strips[numberOf(strip)].facts[cell - 1] !== undefined && typeof truth === "boolean");
    state.truths[`${numberOf(strip)}:${cell - 1}`] = truth;
  }
  crossings(weave, state).forEach(({ row, column, upper, key }, index) => {
    checks.push(tops[index] === row.strip || tops[index] === column.strip);
    if (tops[index] !== upper.strip) state.tops[key] = tops[index] === column.strip;
  });
  if (checks.includes(false)) throw new Error("the saved game does not fit the weave");
  return state;
}

/** @param {Weave} weave @param {WeaveState} state @param {number} strip @returns {Fact} */
export function placeOf(weave, state, strip) {
  const { name, isColumn } = weave.strips[strip];
  return {
    strip: name,
    position: (isColumn ? state.columns : state.rows).indexOf(strip) + 1,
    reversed: state.reversed.includes(strip),
  };
}

/** Whether the board shows a strip's place, or a fact's truth. @param {Weave} weave @param {WeaveState} state @param {Fact} fact */
export function shows(weave, state, fact) {
  const strip = weave.strips.findIndex(({ name }) => name === fact.strip);
  if (fact.cell) return state.truths[`${strip}:${fact.cell - 1}`] === fact.truth;
  const { position, reversed } = placeOf(weave, state, strip);
  return position === fact.position && reversed === fact.reversed;
}

/** @param {Weave} weave @param {Fact[]} answer @returns {WeaveState} */
export function stateOf(weave, answer) {
  const state = startingState(weave, () => 0);
  for (const { strip: name, position = 0, reversed, cell, truth = false } of answer) {
    const strip = weave.strips.findIndex((each) => each.name === name);
    if (cell) state.truths[`${strip}:${cell - 1}`] = truth;
    else (weave.strips[strip].isColumn ? state.columns : state.rows)[position - 1] = strip;
    if (reversed) state.reversed.push(strip);
  }
  return state;
}

/** A game that speaks as the puzzle's file does, in the terms of the printed strips. @param {Weave} weave @param {Parsed} saved @param {Record<string, [string, number]>} map Each strip's printed name, and whether it is printed end for end. */
export function asPrinted(weave, saved, map) {
  const named = (/** @type {string[]} */ names) => names.map((name) => map[name][0]);
  const lists = ["rows", "columns", "locked", "on_top"].map((key) => [key, named(saved[key])]);
  const noteOf = (/** @type {Parsed} */ { strip, cell, truth }) => {
    const [name, isTurned] = map[strip];
    const length = weave.strips.find((each) => each.name === name)?.facts.length ?? 0;
    return { strip: name, cell: isTurned ? length + 1 - cell : cell, truth };
  };
  return {
    ...saved,
    ...Object.fromEntries(lists),
    reversed: named(
      Object.keys(map).filter((name) => saved.reversed.includes(name) !== Boolean(map[name][1])),
    ),
    notes: saved.notes.map(noteOf),
  };
}
