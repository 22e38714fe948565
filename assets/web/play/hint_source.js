// Where hints come from: the answer and the steps that the page holds.

import { say } from "../common/dom.js";

/**
 * A hint is about a mistake, or else the first step that the board does not show, or else what is left to draw.
 * @template State @param {Game<State>} game @param {Hints} hints @returns {HintSource<State>}
 */
export function hintsInPage(game, { answer, steps }) {
  /** @param {string} opening @param {Flaw} flaw @returns {Rung[]} */
  const rungsOf = (opening, { word, name: part, marks, cell }) => {
    const name = game.titleOf(part);
    return [
      { text: say(opening) },
      { text: say("mistakeOn", { name }) },
      { text: say(word, { name, cell }), marks },
    ];
  };
  return {
    picture: (number) => steps[number].picture,
    async next(state, passed) {
      const wrong = game.mistake(state, answer);
      if (wrong) return rungsOf("mistake", wrong);
      const told = new Set(passed.map((rungs) => JSON.stringify(rungs)));
      for (const [picture, { facts, cells, marks, clues, texts }] of steps.entries()) {
        const [where, why, follows] = texts;
        const all = [
          { text: where, cells, clues },
          { text: why, cells, clues, marks, picture },
          { text: follows, cells, clues, marks, facts },
        ];
        const rungs = all.filter(({ text }) => text);
        if (!told.has(JSON.stringify(rungs)) && !game.hasTaken(state, facts, answer)) return rungs;
      }
      const left = game.missing(state, answer);
      return left ? rungsOf("missing", left) : [{ text: say("noHint") }];
    },
  };
}
