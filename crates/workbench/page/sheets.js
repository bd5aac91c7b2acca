// What was understood of past sheets, for the person to correct before the questions start.

import { addressOf, attempt, call, showError } from "./api.js";
import { ask } from "./dialog.js";
import { button, counted, field, fill, form, list, make, panel, scroller, select, withNames } from "./dom.js";
import { plainCell, table } from "./grid.js";
import { startAddress, suggestName } from "./home.js";

/**
 * Names that can be taken away and added to.
 * @param {string[]} names It is changed in place.
 * @param {{noun: string, changed: (name: string) => void, fixed?: string[]}} options Those that are `fixed` stay.
 */
function chips(names, { noun, changed, fixed = [] }) {
  const all = make("ul", { class: "chips" });
  const input = make("input", { type: "text", "aria-label": `Another ${noun}`, placeholder: `Another ${noun}` });
  const draw = () => {
    const remove = (/** @type {string} */ name) => button("×", { "aria-label": `Remove ${name}` }, () => {
      names.splice(names.indexOf(name), 1);
      changed(name);
      draw();
      input.focus();
    });
    fill(all, ...names.map((name) => make("li", {}, name, !fixed.includes(name) && remove(name))));
  };
  const add = () => {
    const name = input.value.trim();
    if (name && !names.includes(name)) names.push(name);
    input.value = "";
    changed(name);
    draw();
  };
  draw();
  return { elements: [all, form({ class: "actions" }, add, input, make("button", {}, "Add"))], draw };
}

/** The codes, and those for leave. One that the sheets have is always in one of the two. @param {Corrections} corrections @param {() => void} changed */
function codePanels({ codes, leave }, changed) {
  const found = [...codes, ...(leave ?? [])];
  /** @param {string[]} own @param {string[]} other */
  const keepApart = (own, other) => (/** @type {string} */ code) => {
    if (own.includes(code) && other.includes(code)) other.splice(other.indexOf(code), 1);
    if (!own.includes(code) && found.includes(code)) other.push(code);
    for (const both of [duties, away]) both?.draw();
    changed();
  };
  const duties = chips(codes, { noun: "code", changed: keepApart(codes, leave ?? []), fixed: found });
  const away = leave && chips(leave, { noun: "code for leave", changed: keepApart(leave, codes) });
  return [
    panel("Codes", { id: "codes" }, make("p", { class: "remark" }, "Shifts, and the day off. Add any that these sheets happen not to have."), ...duties.elements),
    away && panel("Leave", { id: "leave" }, make("p", { class: "remark" }, "These are only where you put them, and cover no shift. Type a code to move it here."), ...away.elements),
  ];
}

/** @param {Corrections} corrections It is changed in place. */
function numbersPanel({ people, codes, data }) {
  const place = make("div", { class: "stack" });
  /** @param {Numbers} own */
  const fieldsOf = (own) => {
    const numberFor = (/** @type {string} */ key) => {
      const input = make("input", { type: "number", step: 1, value: Object.hasOwn(own.numbers, key) ? own.numbers[key] : 0 });
      input.addEventListener("input", () => {
        own.numbers = { ...own.numbers, [key]: input.valueAsNumber || 0 };
      });
      return field(key, input);
    };
    const remove = button("Leave these out", { class: "small" }, () => {
      data.splice(data.indexOf(own), 1);
      draw();
      add.focus();
    });
    return make("fieldset", { class: "inline numbers" }, make("legend", {}, own.name), ...(own.is_by_person ? people : codes).map(numberFor), remove);
  };
  const draw = () => fill(place, ...data.map(fieldsOf));
  const add = button("+ Add numbers", { id: "add-numbers" }, () => {
    const name = make("input", { type: "text", required: true, value: codes.length ? "hours" : "grade" });
    /** @type {[string, string][]} */
    const kinds = [["codes", "Each code"], ["people", "Each person"]];
    const per = select(kinds.filter(([kind]) => (kind === "codes" ? codes : people).length > 0));
    const done = () => {
      data.push({ name: name.value, is_by_person: per.value === "people", numbers: {} });
      draw();
    };
    ask("Add numbers", [field("What are they?", name), field("One for", per)], [["Add", done]]);
  });
  draw();
  const help = make("p", { class: "remark" }, "If a rule of yours depends on the hours of each shift, or on people’s grades, put those here as whole numbers.");
  return { element: panel("Numbers", { id: "numbers" }, help, place, make("div", {}, add)), draw };
}

/** @param {Understanding} understood @param {Corrections} corrections */
function panels({ account, solutions, first, days }, corrections) {
  const { people, codes } = corrections;
  const numbers = numbersPanel(corrections);
  const facts = [counted(solutions, "past sheet"), people.length > 0 && counted(people.length, "person", "people"),
    days.length > 0 && `${counted(days.length, "day")}, ${days[0]} to ${days.at(-1)}`].filter(Boolean).join(" · ");
  return [
    panel(facts, { id: "understood" },
      ...first.map((grid) => scroller("The first sheet", table(grid, plainCell))),
      first.some((grid) => grid.rows.some((row) => row.squares.includes(null) || row.squares.length < days.length)) &&
        make("p", { class: "remark" }, "This is the first sheet, laid on those days so that weekdays agree. A gap is leave, or something that it does not say."),
      make("details", { open: account.some((line) => line.startsWith("Merged")) }, make("summary", {}, "What was taken for what"), list(account.map(withNames)))),
    make("div", { class: "columns" },
      people.length > 0 && panel("People", { id: "people" }, make("p", { class: "remark" }, "Add any newcomers. Those who have left are taken off when you start a roster."),
        ...chips(people, { noun: "person", changed: numbers.draw, fixed: [...people] }).elements),
      codes.length > 0 && make("div", { class: "stack" }, ...codePanels(corrections, numbers.draw))),
    people.length + codes.length > 0 && numbers.element,
  ];
}

/** @param {string[]} files */
export async function sheetsScreen(files) {
  /** @type {Corrections | null} */
  let corrections = null;
  const body = make("div", { class: "stack" });
  const error = make("div", { role: "alert" });
  const name = make("input", { id: "job-name", type: "text", required: true, value: await suggestName(files) });
  const arrangement = select([["", "As their headings tell"], ["true", "A grid for each"], ["false", "A row for each"]]);
  const sheets = () => ({ files, are_grids: arrangement.value ? arrangement.value === "true" : null });
  const begin = () => attempt(async () => {
    await call("start_rules", { name: name.value.trim(), sheets: sheets(), corrections });
    location.hash = addressOf(name.value.trim(), "teach");
  }, error);
  const last = form({ class: "panel stack" }, begin, make("div", { class: "actions" }, field("Call this job", name), make("button", { id: "begin", class: "primary" }, "Start the questions")), error);
  const other = make("details", {}, make("summary", {}, "Read them in another way"), field("The past solutions are laid out", arrangement),
    make("p", {}, make("a", { href: startAddress("ontology", files) }, "They list things, and I want a class of those")));

  async function understand() {
    try {
      const understood = await call("understand_sheets", sheets());
      const { people, codes, leave, data } = understood;
      corrections = { people, codes, leave, data };
      fill(body, ...panels(understood, corrections), last);
    } catch (cause) {
      showError(cause, body);
      other.open = true;
    }
  }
  arrangement.addEventListener("change", understand);
  await understand();
  return make("div", { class: "stack" }, make("h1", {}, "Is this how your sheets work?"), body, other);
}
