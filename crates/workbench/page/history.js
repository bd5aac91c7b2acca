// The answers so far, the latest first. The list is one tab stop, and the arrow keys move within it.

import { button, fill, make, panel } from "./dom.js";

/** @type {[Answer, string][]} */
export const ANSWERS = [["yes", "Yes"], ["no", "No"], ["unknown", "Don’t know"]];

/** @param {(past: Past, answer: Answer | "wish") => unknown} change */
export function historyPanel(change) {
  const entries = make("ol", { id: "history" });
  const help = make("p", { class: "remark" }, "Your answers will be listed here, and you can change any of them.");
  /** What each entry shows, in the order of the answers. @type {string[]} */
  let shown = [];

  /** @param {Past} past @param {number} at */
  function entry(past, at) {
    /** @type {[Answer | "wish", string][]} */
    const options = past.can_wish ? [...ANSWERS, ["wish", "Wish"]] : ANSWERS;
    const given = past.is_wish ? "wish" : past.answer;
    const choices = options.map(([value, text]) =>
      button(text, { value, tabindex: -1, "aria-pressed": String(value === given) }, () => (value !== given || value === "wish") && change(past, value)));
    const marks = past.marked && make("span", { class: "marked" }, `Marked: ${past.marked}`);
    return make("li", {},
      make("span", { class: "number" }, String(at + 1)),
      make("span", { class: "asked" }, past.question, marks),
      make("span", { class: "choices", role: "group", "aria-label": `Answer ${at + 1}` }, ...choices));
  }

  /** @param {Element | null | undefined} choice */
  function makeTabStop(choice) {
    entries.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    choice?.setAttribute("tabindex", "0");
  }

  entries.addEventListener("focusin", ({ target }) => makeTabStop(/** @type {Element} */ (target)));
  entries.addEventListener("keydown", (event) => {
    const choice = /** @type {Element} */ (event.target);
    const given = (/** @type {Element | null | undefined} */ item) => item?.querySelector('[aria-pressed="true"]');
    const next = new Map([
      ["ArrowLeft", choice.previousElementSibling],
      ["ArrowRight", choice.nextElementSibling],
      ["ArrowUp", given(choice.closest("li")?.previousElementSibling)],
      ["ArrowDown", given(choice.closest("li")?.nextElementSibling)],
      ["Home", given(entries.firstElementChild)],
      ["End", given(entries.lastElementChild)],
    ]);
    if (!next.has(event.key)) return;
    event.preventDefault();
    /** @type {HTMLElement | null | undefined} */ (next.get(event.key))?.focus();
  });

  /** Only the entries that differ are drawn anew, so the others keep their place and the focus. @param {Past[]} history */
  function update(history) {
    const items = [...entries.children].reverse();
    const texts = history.map((past) => JSON.stringify(past));
    for (const item of items.slice(history.length)) item.remove();
    for (const [at, past] of history.entries()) {
      if (texts[at] === shown[at]) continue;
      const item = entry(past, at);
      const hadFocus = items[at]?.contains(document.activeElement);
      if (items[at]) items[at].replaceWith(item);
      else entries.prepend(item);
      if (hadFocus) /** @type {HTMLElement} */ (item.querySelector('[aria-pressed="true"]')).focus();
    }
    shown = texts;
    if (!entries.contains(document.activeElement)) makeTabStop(entries.querySelector('[aria-pressed="true"]'));
    if (history.length) fill(help, "Choose another answer to change one. The arrow keys move through the list.");
  }

  return { element: panel("Your answers", { id: "past" }, help, entries), update };
}
