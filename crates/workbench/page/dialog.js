// Dialogs. Closing one gives the focus back to where it was.

import { attempt } from "./api.js";
import { button, capitalised, form, make } from "./dom.js";

/** @param {string} title @param {Child[]} children */
function open(title, ...children) {
  const dialog = make("dialog", { "aria-labelledby": "dialog-title" }, make("h2", { id: "dialog-title" }, title), ...children);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form that stays open, with the error, if its action fails.
 * @param {string} title @param {Child[]} fields
 * @param {[string, () => unknown][]} actions Each with the text of its button. The first is the main one.
 */
export function ask(title, fields, actions) {
  const error = make("div", { role: "alert" });
  let isWorking = false;
  /** @param {() => unknown} action */
  const act = async (action) => {
    if (isWorking) return;
    isWorking = true;
    await attempt(async () => {
      await action();
      dialog.close();
    }, error);
    isWorking = false;
  };
  const [[mainText, main], ...others] = actions;
  const buttons = make("div", { class: "actions" },
    make("button", { class: "primary" }, mainText),
    ...others.map(([text, action]) => button(text, { class: "danger" }, () => act(action))),
    button("Cancel", { class: "quiet" }, () => dialog.close()));
  const dialog = open(title, form({ class: "stack" }, () => act(main), ...fields, error, buttons));
}

/** Asks how much a wish matters. @param {string} text @param {Importance[]} importances @param {(weight: number) => unknown} chosen */
export function weigh(text, importances, chosen) {
  const choices = importances.map(({ name, weight, is_default }, at) =>
    button([`${capitalised(name)} `, make("kbd", {}, String(at + 1))], { "aria-keyshortcuts": at + 1, autofocus: is_default }, () => {
      dialog.close();
      chosen(weight);
    }));
  const back = button(["Back ", make("kbd", {}, "Esc")], { class: "quiet" }, () => dialog.close());
  const dialog = open("How much does this wish matter?",
    make("p", {}, text),
    make("div", { id: "importances", class: "actions" }, ...choices, back),
    make("p", { class: "remark" }, "What breaks only wishes is still acceptable."));
  dialog.addEventListener("keydown", (event) => event.repeat || choices[Number(event.key) - 1]?.click());
}
