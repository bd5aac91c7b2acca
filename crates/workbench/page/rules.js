// The rules in sentences, by how sure they are, each with what it rests on.

import { attempt } from "./api.js";
import { button, fill, make } from "./dom.js";
import { addRule, changeRule } from "./rule-forms.js";

/** @type {[string, Place[]][]} */
const GROUPS = [
  ["Known beforehand", ["known"]],
  ["Confirmed", ["confirmed"]],
  ["Presumed", ["presumed"]],
  ["Uncertain", ["uncertain"]],
  ["Wishes", ["wish", "share"]],
  ["Dropped or changed", ["dropped"]],
];

/** @param {((edit: Edit) => Promise<unknown>) | null} save Without it, the rules are only listed. */
export function rulesList(save) {
  /** @type {Rules | null} */
  let current = null;
  const groups = make("div", { id: "model" });
  const add = save && button("+ Add a rule that you know", { id: "add-rule" }, () => attempt(() => current && addRule(current, save)));

  /** @param {Listed} rule */
  function item(rule) {
    const { place, statement, sentence, rests_on } = rule;
    const isDropped = place === "dropped";
    const text = isDropped ? "Restore" : "Change";
    const action = save && button(text, { class: "small", "aria-label": `${text}: ${sentence}` }, () =>
      attempt(() => (isDropped ? save({ old: { place, statement } }) : changeRule(rule, save))));
    const words = make("div", {}, make("span", { class: "sentence" }, sentence), rests_on && make("span", { class: "remark" }, rests_on));
    return make("li", { "data-place": place }, words, action);
  }

  /** @param {Rules} next */
  function update(next) {
    if (JSON.stringify(next) === JSON.stringify(current)) return;
    current = next;
    const focused = [...groups.querySelectorAll("button")].indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    const parts = GROUPS.flatMap(([title, places]) => {
      const own = next.rules.filter(({ place }) => places.includes(place));
      return own.length ? [make("h3", {}, title), make("ul", { class: "rules" }, ...own.map(item))] : [];
    });
    fill(groups, ...parts, parts.length === 0 && make("p", { class: "remark" }, "No rules yet."));
    if (focused >= 0) (groups.querySelectorAll("button")[focused] ?? add)?.focus();
  }

  return { element: make("div", { class: "stack" }, groups, add && make("div", {}, add)), update };
}
