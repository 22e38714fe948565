// Calls to app/event/server.py, the notice that it is out of reach, and the event's clock.

import { data, html, say, tell } from "../common/dom.js";

const PATIENCE = 8000; // milliseconds
const token = new URLSearchParams(location.search).get("token") ?? "";

/** @param {string} path @param {Record<string, string>} more */
export const address = (path, more = {}) => `/${path}?${new URLSearchParams({ token, ...more })}`;

const notice = html("p", { className: "offline", role: "alert", hidden: true });
document.body.append(notice);

/** Throws an error with the key of its words. @param {string} name @param {object} body @returns {Promise<Parsed>} */
export async function call(name, body = {}) {
  const options = { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE) };
  const trouble = await fetch(address(name), options)
    .then(async (response) => {
      if (response.status === 403) return "deadLink";
      const reply = await response.json();
      return response.ok ? { reply } : { error: reply.error };
    })
    .catch(() => "offline");
  notice.hidden = typeof trouble !== "string";
  if (typeof trouble === "string") {
    notice.textContent = say(trouble);
    throw new Error("notSent");
  }
  if ("error" in trouble) throw new Error(trouble.error);
  return trouble.reply;
}

/** For a tap: what goes wrong is told. @param {() => Promise<unknown>} work */
export const telling = (work) => () =>
  work().catch(({ message }) => tell(message in data.words ? say(message) : message));

/**
 * Does `work` again and again, one at a time, and at once when the phone wakes or is back on the network.
 * @param {() => Promise<unknown>} work @returns {() => Promise<void>} Asks for it now.
 */
export function polling(work, milliseconds = 2000) {
  let [timer, isBusy, isDue] = [0, false, false];
  async function run() {
    isDue = isBusy;
    if (isBusy) return;
    isBusy = true;
    clearTimeout(timer);
    await work().catch((error) => error.message in data.words || reportError(error));
    isBusy = false;
    document.body.dataset.state = "ready";
    timer = setTimeout(run, isDue ? 0 : milliseconds);
  }
  for (const news of ["online", "offline", "visibilitychange", "pageshow"]) addEventListener(news, run);
  queueMicrotask(run);
  return run;
}

/** Such as 1:05:09. @param {number} seconds */
export const timeText = (seconds) =>
  `${Math.floor(seconds / 3600)}${new Date(1000 * seconds).toISOString().slice(13, 19)}`;

/** It runs on by itself between two answers of the server. */
export function clockFace() {
  const element = html("time", { className: "clock" });
  let now = () => 0;
  const show = () => Object.assign(element, { textContent: timeText(now()) });
  setInterval(show, 250);
  /** @param {{seconds: number, state: string}} clock */
  const set = ({ seconds, state }) => {
    const since = Date.now();
    now = () => seconds + (state === "start" ? (Date.now() - since) / 1000 : 0);
    show();
  };
  return { element, set };
}

/** @param {...(Node | string)} more */
export const heading = (...more) =>
  html(
    "header",
    { className: "row" },
    data.logo && html("img", { src: data.logo, alt: "" }),
    html("h1", {}, data.title),
    ...more,
  );

/** `draw` is called only with news, so that nothing is replaced under a finger. @param {(value: Parsed) => void} draw */
export function onChange(draw) {
  let seen = "";
  return (/** @type {unknown} */ value) => {
    if (JSON.stringify(value) === seen) return;
    seen = JSON.stringify(value);
    draw(value);
  };
}
