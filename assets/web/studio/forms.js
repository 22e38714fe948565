// Fields and dialogs.

import { button, data, fill, html } from "../common/dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

/** @param {string} name @param {Control} control */
export function labelled(name, control) {
  control.name = name;
  control.setAttribute("aria-label", name);
  const words = html("span", {}, name);
  return control.type === "checkbox"
    ? html("label", { className: "flag" }, control, words)
    : html("label", { className: "field" }, words, control);
}

/** @param {string} value @param {(value: string) => void} [change] */
export function textBox(value, change) {
  const box = html("input", { type: "text", defaultValue: value, onchange: () => change?.(box.value) });
  return box;
}

/** @param {number | ""} value @param {number} min @param {(value: number) => void} [change] */
export function numberBox(value, min, change) {
  const box = html("input", { type: "number", defaultValue: value, min });
  box.onchange = () => box.reportValidity() && box.value && change?.(box.valueAsNumber);
  return box;
}

/** @param {boolean} checked @param {(value: boolean) => void} [change] */
export function checkBox(checked, change) {
  const box = html("input", { type: "checkbox", checked, onchange: () => change?.(box.checked) });
  return box;
}

/** @param {(string | string[])[]} choices Each a value, or a value and its words. @param {string} value @param {(value: string) => void} [change] */
export function menu(choices, value, change) {
  const options = choices.map((each) =>
    typeof each === "string" ? new Option(each, each) : new Option(each[1], each[0]),
  );
  const box = html("select", { value, onchange: () => change?.(box.value) }, ...options);
  return box;
}

/** Of the bundled languages, and `value`. @param {string} value */
export function languageMenu(value) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  return menu(
    [...new Set([...data.languages, value])].map((code) => [code, names.of(code) ?? code]),
    value,
  );
}

/** Makes a form anew. The field of the same name keeps the focus, and what is half typed in it. @param {HTMLElement} form @param {import("../common/dom.js").Child[]} children */
export function refillForm(form, ...children) {
  const old = /** @type {HTMLInputElement | null} */ (form.querySelector(":focus"));
  if (old) old.onchange = null; // or taking it away would count as an edit
  fill(form, ...children);
  const same =
    old?.name &&
    [...form.querySelectorAll("input, select, textarea")].find(
      (each) => each.getAttribute("name") === old.name,
    );
  if (!(same instanceof HTMLElement)) return;
  same.focus({ preventScroll: true });
  if (!(same instanceof HTMLInputElement) || old?.type !== "text") return;
  if (old.value !== old.defaultValue && old.defaultValue === same.defaultValue && !old.dataset.sent) {
    same.value = old.value;
    same.onblur = () =>
      same.value !== same.defaultValue && !same.dataset.sent && same.dispatchEvent(new Event("change"));
  }
  same.setSelectionRange(old.selectionStart, old.selectionEnd);
}

// What has been sent is not half typed.
addEventListener(
  "change",
  ({ target }) => target instanceof HTMLElement && Object.assign(target.dataset, { sent: "yes" }),
  true,
);
addEventListener("input", ({ target }) => target instanceof HTMLElement && delete target.dataset.sent, true);

/** @param {string} title @param {import("../common/dom.js").Child[]} children */
export function dialog(title, ...children) {
  const element = html(
    "dialog",
    { "aria-label": title, onclose: () => element.remove() },
    html("h2", {}, title),
    ...children,
  );
  document.body.append(element);
  element.showModal();
  return element;
}

/** The button that is pressed; none if the dialog is closed. @param {string} title @param {string | HTMLElement} body @param {string[]} answers @returns {Promise<string>} */
export function ask(title, body, ...answers) {
  const buttons = answers.map((answer) => button(answer, () => element.close(answer)));
  const element = dialog(title, html("p", {}, body), html("div", { className: "row" }, ...buttons));
  element.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    element.close(answers[0]);
  };
  return new Promise((resolve) => element.addEventListener("close", () => resolve(element.returnValue)));
}
