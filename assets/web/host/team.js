// A team's page: the story, and each station that is open.

import { data, fill, html, say } from "../common/dom.js";
import { foldedRules, picture } from "../common/shapes.js";
import { address, call, clockFace, heading, polling, telling } from "./connection.js";
import { ladderPanel } from "./ladders.js";

/** @param {string} word @param {Node[]} contents */
const folded = (word, ...contents) =>
  html("details", { className: "rule" }, html("summary", {}, say(word)), ...contents);

/**
 * A question to the server, with its verdict below.
 * @param {HTMLElement[]} fields @param {string[]} words For the button, for yes and for no. @param {() => Promise<Parsed>} ask
 */
function question(fields, [send, yes, no], ask) {
  const verdict = html("p", { role: "status" });
  const submit = html("button", { className: "primary" }, say(send));
  const form = html("form", {}, ...fields, submit, verdict);
  form.oninput = () => fill(verdict);
  form.onsubmit = async (event) => {
    event.preventDefault();
    fill(verdict);
    submit.disabled = true;
    await telling(async () => {
      const { wait, isRight } = await ask();
      fill(verdict, wait ? say("tooOften", { seconds: wait }) : say(isRight ? yes : no));
    })();
    submit.disabled = false;
    refresh();
  };
  return form;
}

/** @param {string} station @param {{layers: string[][], around: number, flips: boolean}} stack */
function stackQuestion(station, { layers, around, flips }) {
  const choice = (/** @type {string} */ word, /** @type {string[][]} */ options) =>
    html(
      "select",
      { "aria-label": say(word) },
      ...[["", `${say(word)}?`], ...options].map(([value, text]) => html("option", { value }, text)),
    );
  const cells = Array.from({ length: around }, (_, c) => [`r1c${c + 1}`, `r1c${c + 1}`]);
  const ways = [
    ["up", say("diamondUp")],
    ["down", say("diamondDown")],
  ];
  const rows = layers.map((layer, index) => {
    const isDeck = index === layers.length - 1;
    const selects = [
      choice("stackFloor", layers.slice(0, -1)),
      choice("diamond", ways),
      choice("overCell", cells),
    ];
    selects[0].hidden = isDeck;
    selects[1].hidden = isDeck || !flips;
    return {
      selects,
      element: html(
        "div",
        { className: "row" },
        html("b", {}, isDeck ? layer[1] : `${index + 1}.`),
        ...selects,
      ),
    };
  });
  return question(
    [html("p", {}, say("stackHelp")), ...rows.map(({ element }) => element)],
    ["ask", "stackRight", "stackWrong"],
    async () => {
      const told = rows.map(({ selects }) => selects.map(({ value }) => value));
      if (!told.flat().some(Boolean)) throw new Error("stackHelp");
      return call("stack", { station, layers: told });
    },
  );
}

/** @param {string} station @param {Parsed} sheet */
function stationCard(station, sheet) {
  const box = html("input", {
    required: true,
    maxLength: 500,
    autocomplete: "off",
    spellcheck: false,
    placeholder: say("yourAnswer"),
    "aria-label": say("yourAnswer"),
  });
  const guess = question([box], ["callIn", "solved", "wrongAnswer"], () =>
    call("guess", { station, text: box.value }),
  );
  const [tried, mark] = [html("p", { className: "quiet" }), html("span", { className: "solved" })];
  const hints = ladderPanel(station, sheet.ladders);
  const element = html(
    "details",
    { className: "station", open: true },
    html("summary", {}, html("h2", {}, station), mark),
    sheet.story && html("p", { className: "story" }, sheet.story),
    sheet.picture && picture(sheet.picture),
    sheet.isPlayable &&
      html("a", { className: "button", href: address("play", { station }) }, say("playHere")),
    sheet.hasAnswer ? guess : html("p", {}, say(sheet.isPlayable ? "solveOrShow" : "showHost")),
    tried,
    sheet.isHeld && html("p", { className: "quiet" }, say("ruleHeld")),
    sheet.released.length > 0 &&
      Object.assign(folded("releasedRules", ...foldedRules(sheet.released)), { open: true }),
    sheet.rules.length > 0 && folded("rules", ...foldedRules(sheet.rules)),
    sheet.ladders.length > 0 && folded("hints", hints.element),
    sheet.stack && folded("stackQuestion", stackQuestion(station, sheet.stack)),
  );
  /** @param {Parsed} news */
  function update({ isSolved, wrong, hints: counts }) {
    if (guess.hidden !== isSolved) element.open = !isSolved;
    guess.hidden = isSolved;
    fill(mark, isSolved && `✓ ${say("solved")}`);
    fill(tried, wrong.length > 0 && say("triedSoFar", { guesses: wrong.join(" · ") }));
    return hints.update(counts);
  }
  return { element, update };
}

const [team, standing, list, rest] = [
  html("h2"),
  html("p", { className: "standing" }),
  html("div"),
  html("p", { className: "quiet" }),
];
const clock = clockFace();
/** @type {Map<string, ReturnType<typeof stationCard>>} */
const cards = new Map();

const refresh = polling(async () => {
  const news = await call("news");
  if (news.run !== data.run) location.reload(); // the host may have changed the event
  clock.set(news.clock);
  fill(team, news.team);
  const open = [];
  for (const station of news.stations) {
    const key = JSON.stringify([station.name, station.isReleased, news.clock.round]);
    const card = cards.get(key) ?? stationCard(station.name, await call("sheet", { station: station.name }));
    cards.set(key, card);
    open.push(card.element);
    await card.update(station);
  }
  // Those that stay are not moved, or the keyboard would close.
  for (const child of [...list.children]) if (!open.some((each) => each === child)) child.remove();
  for (const [index, card] of open.entries())
    if (!card.isConnected) list.insertBefore(card, list.children[index] ?? null);
  const isDone = !news.closed && news.stations.every((/** @type {Parsed} */ each) => each.isSolved);
  const word = isDone ? "allSolved" : { reset: "notStarted", pause: "paused" }[String(news.clock.state)];
  fill(standing, word && say(word));
  fill(rest, news.closed > 0 && say("closedStations", { count: news.closed }));
});

document.body.className = "event team";
document.body.append(
  heading(clock.element),
  team,
  html("p", { className: "story" }, data.story),
  html("p", { className: "quiet" }, data.byline),
  standing,
  list,
  rest,
);
