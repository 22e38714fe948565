// Panels of which one shows at a time.

import { button, html, press, say } from "./dom.js";

/** @param {[string, HTMLElement][]} panels Each under the key of its word. */
export function tabbed(panels) {
  const open = (/** @type {string} */ chosen) => {
    panels.forEach(([word, panel], index) => {
      panel.hidden = word !== chosen;
      press(tabs[index], word === chosen);
    });
    document.body.dataset.tab = chosen;
  };
  const tabs = panels.map(([word]) =>
    Object.assign(
      button(say(word), () => open(word)),
      { name: word },
    ),
  );
  const element = html(
    "aside",
    { className: "panels" },
    html("nav", { className: "tabs" }, ...tabs),
    ...panels.map(([, panel]) => panel),
  );
  open(panels[0][0]);
  return { element, open };
}
