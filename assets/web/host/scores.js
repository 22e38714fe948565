// The scoreboard, for a projector. It has a link of its own, which opens nothing else.

import { fill, html, say } from "../common/dom.js";
import { call, clockFace, heading, onChange, polling, timeText } from "./connection.js";

const MOST_ROWS = 17; // in one column

const [clock, board] = [clockFace(), html("main")];

/** @param {Parsed} team */
const row = ({ rank, team, stations, hints, solved, seconds }) =>
  html(
    "tr",
    {},
    html("td", {}, solved ? `${rank}.` : ""),
    html("th", {}, team),
    html(
      "td",
      { className: "solved" },
      stations.map((/** @type {Parsed} */ each) => (each.solved === null ? "○" : "●")).join(""),
    ),
    html("td", {}, String(hints)),
    html("td", {}, solved ? timeText(seconds) : ""),
  );

const draw = onChange((/** @type {Parsed[]} */ teams) => {
  const ranked = [...teams].sort((a, b) => a.rank - b.rank);
  const columns = Math.min(4, Math.ceil(ranked.length / MOST_ROWS));
  const rows = Math.ceil(ranked.length / columns);
  board.style.fontSize = `min(${Math.min(6, 52 / (rows + 1))}vh, ${Math.min(3.2, 4.4 / columns)}vw)`;
  const head = () =>
    html(
      "tr",
      { className: "quiet" },
      ...["", "", say("stations"), say("hints"), say("clockTime")].map((text) => html("td", {}, text)),
    );
  const table = (/** @type {number} */ column) =>
    html("table", {}, head(), ...ranked.slice(column * rows, (column + 1) * rows).map(row));
  fill(board, ...Array.from({ length: columns }, (_, column) => table(column)));
});

polling(async () => {
  const news = await call("scores");
  clock.set(news.clock);
  draw(news.teams);
});
document.body.className = "event scores";
document.body.append(heading(clock.element), board);
