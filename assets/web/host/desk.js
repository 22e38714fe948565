// The host's page: the clock, each team's progress, what has just happened, and the QR codes.

import { button, data, fill, html, press } from "../common/dom.js";
import { address, call, clockFace, heading, onChange, polling, telling, timeText } from "./connection.js";

/** @type {Record<string, string>} */
const DEEDS = {
  right: "solved",
  wrong: "guessed wrong at",
  hint: "took a hint at",
  stack: "asked about their stack at",
  accept: "had their answer accepted at",
  withdraw: "had their answer taken back at",
  open: "were let in to",
  release: "got the held-back rules of",
};
const AGAIN = "Start again? The clock and all progress go back to nothing. The QR codes stay the same.";

/** @param {string} name @param {{what: string, team?: string, station?: string}} deed @param {string} [question] */
const act = (name, deed, question) =>
  button(
    name,
    telling(async () => (!question || confirm(question)) && call("act", deed).then(refresh)),
  );

const clock = clockFace();
const [controls, table, feed] = [
  html("span", { className: "row" }),
  html("table"),
  html("div", { role: "log" }),
];
const scoreboard = html("a", { className: "button", target: "_blank" }, "Scoreboard");
const progress = html(
  "main",
  {},
  html("div", {}, table),
  html("section", {}, html("h2", {}, "As it happens"), feed),
);
const codes = html("div");

const drawControls = onChange((state) => {
  const main =
    state === "start"
      ? act("Pause", { what: "pause" })
      : act(state === "reset" ? "Start" : "Go on", { what: "start" });
  fill(
    controls,
    Object.assign(main, { className: "primary" }),
    state === "pause" && act("Start again", { what: "reset" }, AGAIN),
  );
});

/** @param {string} team @param {string} station @param {Parsed} at @param {boolean} hasStarted */
function cell(team, station, { solved, isOpen, isHeld, hints, wrong }, hasStarted) {
  const deed = (/** @type {string} */ name, /** @type {string} */ what) => act(name, { what, team, station });
  const isSolved = solved !== null;
  const counts = [hints && `hints: ${hints}`, wrong && `wrong: ${wrong}`].filter(Boolean).join(", ");
  return html(
    "td",
    { className: isSolved ? "solved" : isOpen ? "open" : "quiet" },
    html(
      "p",
      {},
      html("b", {}, isSolved ? `✓ ${timeText(solved)}` : isOpen ? "Working" : "Closed"),
      ` ${counts}`,
    ),
    hasStarted &&
      (isSolved ? deed("Take back", "withdraw") : isOpen ? deed("Accept", "accept") : deed("Open", "open")),
    isHeld && isOpen && deed("Release rule", "release"),
  );
}

const drawProgress = onChange(
  (/** @type {[Parsed[], string[], Parsed[], boolean]} */ [teams, stations, entries, hasStarted]) => {
    const head = stations.map((station, index) =>
      html(
        "th",
        {},
        html("p", {}, station),
        hasStarted &&
          teams.some((team) => !team.stations[index].isOpen) &&
          act("Open for all", { what: "open", station }, `Open ${station} for every team?`),
        teams.some((team) => team.stations[index].isHeld) &&
          act(
            "Release for all",
            { what: "release", station },
            `Release the held-back rules of ${station} to every team?`,
          ),
      ),
    );
    const rows = teams.map(({ team, rank, solved, seconds, stations: own }) =>
      html(
        "tr",
        {},
        html(
          "th",
          {},
          team,
          html("p", { className: "quiet" }, solved ? `Place ${rank}, ${timeText(seconds)}` : ""),
        ),
        ...stations.map((station, index) => cell(team, station, own[index], hasStarted)),
      ),
    );
    fill(table, html("tr", {}, html("th"), ...head), ...rows);
    const lines = entries.map(({ clock: at, team, station, what, text }) =>
      html(
        "p",
        { "data-what": what },
        html("time", {}, timeText(at)),
        html("b", {}, ` ${team} `),
        `${DEEDS[what]} ${station} `,
        text && html("q", {}, text),
        what === "wrong" &&
          teams.find((each) => each.team === team).stations[stations.indexOf(station)]?.solved === null &&
          act("Accept", { what: "accept", team, station }),
      ),
    );
    fill(
      feed,
      ...lines.reverse(),
      !lines.length && "Nothing yet. Print the QR codes, hand them out, and press Start.",
    );
  },
);

/** @param {string} [chosen] One of this computer's addresses. */
async function drawCodes(chosen) {
  const links = await call("links", { address: chosen });
  scoreboard.href = links.scores;
  const select = html(
    "select",
    {},
    ...links.addresses.map((/** @type {string} */ each) =>
      html("option", { selected: each === chosen }, each),
    ),
  );
  select.onchange = telling(() => drawCodes(select.value));
  const advice = links.addresses[0].startsWith("127.")
    ? "No phone can reach this address. Join a network, and start the command without --bind."
    : "Phones must be on the same network as this computer. Try one code before you print.";
  const card = (/** @type {string[]} */ [team, href, src, invitation]) =>
    html(
      "div",
      { className: "code" },
      html("p", {}, data.title),
      html("h2", {}, team),
      html("img", { src, alt: "" }),
      html("p", {}, invitation),
      html("a", { href, target: "_blank" }, href),
    );
  fill(
    codes,
    html("p", { className: "row" }, button("Print", print), html("label", {}, "Address: ", select), advice),
    ...links.teams.map(card),
  );
}

const tabs = [progress, codes].map((panel, index) =>
  button(["Progress", "QR codes"][index], () => showPanel(panel)),
);

/** @param {HTMLElement} chosen */
function showPanel(chosen) {
  for (const [index, panel] of [progress, codes].entries()) {
    panel.hidden = panel !== chosen;
    press(tabs[index], panel === chosen);
  }
  telling(() => drawCodes(codes.querySelector("select")?.value))(); // the network may have changed
}

const refresh = polling(async () => {
  const news = await call("desk");
  clock.set(news.clock);
  drawControls(news.clock.state);
  drawProgress([news.teams, news.stations, news.feed, news.clock.state !== "reset"]);
});

const results = html(
  "a",
  { className: "button", href: address("results.csv"), download: "results.csv" },
  "Results as CSV",
);
document.body.className = "event desk";
document.body.append(
  heading(clock.element, controls),
  html("nav", { className: "row" }, ...tabs, scoreboard, results),
  progress,
  codes,
);
showPanel(progress);
