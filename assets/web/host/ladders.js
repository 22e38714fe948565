// A station's hints: a ladder for each part, which the server opens a stage at a time for the whole team.

import { button, fill, html, press, say } from "../common/dom.js";
import { picture } from "../common/shapes.js";
import { call, telling } from "./connection.js";

/** @param {string} station @param {[part: string, title: string, length: number][]} ladders */
export function ladderPanel(station, ladders) {
  /** @type {Map<string, {title: string, text: string, picture: Drawing}[]>} */
  const known = new Map(ladders.map(([part]) => [part, []]));
  let chosen = ladders.length === 1 ? ladders[0] : undefined;
  const stages = html("div", { role: "log" });
  const more = Object.assign(button(say("hint"), telling(openNext)), { className: "primary" });
  const choices = ladders.map((ladder) =>
    button(
      ladder[1],
      telling(() => {
        chosen = ladder;
        show();
        return fetchStages();
      }),
    ),
  );
  const own = () => (chosen && known.get(chosen[0])) ?? [];

  function show() {
    for (const [index, each] of choices.entries()) press(each, ladders[index] === chosen);
    const stage = (/** @type {ReturnType<typeof own>[0]} */ rung, /** @type {number} */ index) =>
      html(
        "details",
        { className: "stage", open: index === own().length - 1 },
        html("summary", {}, rung.title),
        html("p", {}, rung.text),
        picture(rung.picture),
      );
    fill(stages, ...own().map(stage));
    more.hidden = !chosen || own().length >= chosen[2];
    more.textContent = say(own().length ? "moreHint" : "hint");
  }

  /** @param {number} [open] */
  async function fetchStages(open) {
    const [list, has] = [own(), own().length];
    const news = await call("hints", { station, part: chosen?.[0], has, open });
    if (list.length === has && news.length && list.push(...news)) show();
  }

  async function openNext() {
    if (own().length + 1 === chosen?.[2] && !confirm(say("lastHint"))) return;
    await fetchStages(own().length + 1);
    for (const each of [more, stages.lastElementChild]) each?.scrollIntoView({ block: "nearest" });
  }

  show();
  const question = ladders.length > 1 && [
    html("p", {}, say("stuckOn")),
    html("div", { className: "row" }, ...choices),
  ];
  return {
    element: html(
      "div",
      { className: "ladders" },
      html("p", { className: "quiet" }, say("hostSeesHints")),
      ...(question || []),
      stages,
      more,
    ),
    /** Catches up with the team's other phones. @param {Record<string, number>} counts */
    async update(counts) {
      if (chosen && counts[chosen[0]] > own().length) await fetchStages();
    },
  };
}
