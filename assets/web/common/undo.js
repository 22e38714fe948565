// The buttons and keys for undo and redo.

import { button, icon, say } from "./dom.js";

/** @template State @param {Pick<import("./history.js").History<State>, "undo" | "redo" | "past" | "future">} history */
export function undoButtons(history) {
  const [undo, redo] = [() => history.undo(), () => history.redo()];
  const buttons = [button(say("undo"), undo, icon("undo")), button(say("redo"), redo, icon("redo"))];
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof HTMLElement && event.target.matches("input[type=text], textarea, dialog *");
    const move = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
    if (!move || isTyping || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    move();
  });
  const show = () => {
    buttons[0].disabled = !history.past.length;
    buttons[1].disabled = !history.future.length;
  };
  return { buttons, show };
}
