// Fields for a least and a most, and the form of a question about limits.

import { button, make, select } from "./dom.js";

/** @param {string} whose @param {Interval | null} limits */
export function limitFields(whose, limits = null) {
  const inputs = ["least", "most"].map((side, at) =>
    make("input", { type: "number", step: 1, class: side, value: limits?.[at], "aria-label": `At ${side}${whose && `, ${whose}`}` }));
  const element = make("span", { class: "pair" }, make("label", {}, "at least ", inputs[0]), make("label", {}, "at most ", inputs[1]));
  const read = () => /** @type {Interval} */ (inputs.map((input) => (input.value === "" ? null : input.valueAsNumber)));
  return { element, read };
}

/** One pair of limits for all, and a row for each that is set apart. @param {Subset[]} subsets @param {() => unknown} done */
export function limitsForm(subsets, done) {
  const common = limitFields("for all");
  /** @type {Set<() => {subset: number, limits: Interval}>} */
  const apart = new Set();
  const add = button("+ Set one apart", { id: "apart", class: "quiet" }, () => {
    const which = select(subsets.map(({ name, so_far }, at) => [String(at), so_far ? `${name} (${so_far})` : name]), { "aria-label": "Which is set apart" });
    const own = limitFields("for this one");
    const read = () => ({ subset: Number(which.value), limits: own.read() });
    const remove = button("×", { class: "quiet", "aria-label": "Do not set apart" }, () => {
      apart.delete(read);
      row.remove();
      add.focus();
    });
    const row = make("div", { class: "limit" }, make("label", {}, "but for ", which), own.element, remove);
    apart.add(read);
    add.before(row);
    which.focus();
  });
  const element = make("div", { id: "limits" }, make("div", { class: "limit" }, common.element), subsets.length > 0 && add);
  element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.repeat && event.target instanceof HTMLInputElement) done();
  });
  /** Null if a field holds no whole number. */
  const read = () => {
    const isValid = [...element.querySelectorAll("input")].every((input) => input.reportValidity());
    return isValid ? { common: common.read(), apart: [...apart].map((own) => own()) } : null;
  };
  return { element, read };
}
