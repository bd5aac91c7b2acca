// The dialogs in which a rule is added or changed.

import { call } from "./api.js";
import { ask } from "./dialog.js";
import { asOptions, choice, field, fill, make, select } from "./dom.js";
import { limitFields } from "./limits.js";

/** @typedef {(edit: Edit) => Promise<unknown>} Save */
/** @typedef {{fields: Child[], read: () => Record<string, unknown>}} Blanks */

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** A rule, or a wish with some weight. @param {number | null} weight @param {boolean} isWishOnly */
async function strengthField(weight, isWishOnly = false) {
  const importances = await call("importances");
  /** @type {[string, string][]} */
  const options = importances.map(({ name, weight: own }) => [String(own), `A wish that matters ${name}`]);
  if (weight !== null && !importances.some((it) => it.weight === weight)) options.push([String(weight), `A wish of weight ${weight}`]);
  const control = select(isWishOnly ? options : [["", "A rule: it always holds"], ...options], { name: "strength" });
  control.value = weight === null ? "" : String(weight);
  return { control, element: field("This is", control), read: () => (control.value ? Number(control.value) : null) };
}

/** @param {string[]} people */
function whoField(people) {
  const control = select([["", "Everyone"], ...asOptions(people)], { name: "who" });
  return { element: field("For", control), read: () => control.value || null };
}

function weekdaysField() {
  const boxes = WEEKDAYS.map((_, value) => make("input", { type: "checkbox", value }));
  const element = make("fieldset", { class: "inline" }, make("legend", {}, "Only on these days, if you tick any"), ...boxes.map((box, at) => choice(box, WEEKDAYS[at])));
  return { element, read: () => boxes.filter((box) => box.checked).map((box) => Number(box.value)) };
}

/** @param {Listed} rule @param {Save} save */
export async function changeRule({ place, statement, sentence, limits, weight, people }, save) {
  const who = whoField(people);
  const numbers = limits && limitFields("", limits);
  const strength = await strengthField(weight, place === "share");
  const text = make("textarea", { rows: 3, spellcheck: "false" }, statement);
  const asText = place !== "share" && make("details", {}, make("summary", {}, "Edit it as a statement"), field("Statement", text));
  const old = () => ({ place, statement, only_for: who.read() });
  const change = () => {
    const isSame = String(numbers?.read()) === String(limits ?? undefined);
    const restated = text.value !== statement && { form: "statement", text: text.value };
    const isSettled = place !== "uncertain" && place !== "presumed";
    if (!restated && isSame && isSettled && strength.read() === weight) return null;
    return save({ old: old(), new: restated || (isSame ? { form: "same" } : { form: "limits", limits: numbers?.read() }), weight: strength.read() });
  };
  const fields = [make("p", { class: "sentence" }, sentence), people.length > 0 && who.element, numbers?.element, strength.element, asText];
  ask("Change a rule", fields, [["Save", change], ["Drop it", () => save({ old: old() })]]);
}

/** The blanks of one kind of rule. @param {string} form @param {Rules} rules @returns {Blanks} */
function blanksOf(form, { people, shifts, time_off }) {
  /** @param {string} name @param {[string, string][]} more */
  const shiftSelect = (name, more = []) => select([["work", "Any shift"], ...asOptions(shifts), ...more], { name });
  /** @type {[string, string][]} */
  const off = time_off ? [[time_off, "Days off"]] : [];
  const shift = shiftSelect("shift", form === "total" || form === "even" ? [...off, ["weekends", "Weekends"]] : form === "run" ? off : []);
  const [who, days, limits] = [whoField(people), weekdaysField(), limitFields("")];
  const common = () => ({ who: who.read(), shift: shift.value, weekdays: days.read(), limits: limits.read() });
  switch (form) {
    case "cover":
      return { fields: [field("People on", shift), limits.element, days.element], read: common };
    case "total": {
      const span = select([["", "The whole roster"], ["week", "Each week"]], { name: "span" });
      return { fields: [who.element, field("Days of", shift), field("In", span), limits.element], read: () => ({ ...common(), is_weekly: span.value !== "" }) };
    }
    case "run":
      return { fields: [who.element, field("Days in a row of", shift), limits.element], read: common };
    case "never":
      return { fields: [who.element, field("Never works", shift), days.element], read: common };
    case "rest": {
      const next = shiftSelect("next");
      const fields = [who.element, field("The day after", shift), field("Never works", next)];
      return { fields, read: () => ({ who: who.read(), first: shift.value, next: next.value }) };
    }
    case "even":
      return { fields: [field("Share out evenly", shift)], read: common };
    default: {
      const text = make("textarea", { rows: 3, spellcheck: "false", required: true });
      return { fields: [field("Statement, as in a config", text)], read: () => ({ text: text.value }) };
    }
  }
}

/** @param {Rules} rules @param {Save} save */
export async function addRule(rules, save) {
  /** @type {[string, string][]} */
  const forRosters = [
    ["cover", "How many people are on a shift"],
    ["total", "How much someone works"],
    ["run", "How many days in a row"],
    ["never", "What someone never works"],
    ["rest", "What cannot follow a shift"],
    ["even", "An even share"],
  ];
  const offered = forRosters.filter(([form]) => rules.people.length > 0 && (rules.has_rows || form !== "cover"));
  const kind = select([...offered, ["statement", "Anything else, as a statement"]], { name: "kind" });
  const strength = await strengthField(null);
  const place = make("div", { class: "stack" });
  /** @type {Blanks} */
  let blanks;
  const showBlanks = () => {
    blanks = blanksOf(kind.value, rules);
    fill(place, ...blanks.fields);
    // A share cannot always be even, so it is never a rule.
    const always = strength.control.options[0];
    always.disabled = kind.value === "even";
    if (always.disabled && always.selected) strength.control.selectedIndex = 2;
  };
  kind.addEventListener("change", showBlanks);
  showBlanks();
  ask("Add a rule", [field("It is about", kind), place, strength.element], [["Add", () => save({ new: { form: kind.value, ...blanks.read() }, weight: strength.read() })]]);
}
