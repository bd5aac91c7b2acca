// The grid of a roster, in which cells are chosen, filled, pinned and requested.

import { button, choice, fill, make, scroller, select } from "./dom.js";
import { placeOf, shortText, table, toneOf, totalsTable } from "./grid.js";

/** With more values than this, they are chosen from a list. */
const MOST_BUTTONS = 24;

/** @param {RosterView} first @param {(marking: Reply) => unknown} mark */
export function editor(first, mark) {
  let view = first;
  /** By id: each cell's button, its grid, and what its row and column are called. @type {Map<number, {cell: HTMLButtonElement, grid: number, place: string}>} */
  const cells = new Map();
  /** @type {HTMLButtonElement[]} */
  let selected = [];
  /** Where a selection of several cells began. @type {HTMLButtonElement | undefined} */
  let anchor;
  let isExtending = false;

  const tables = first.grids.map((grid, at) => table(grid, ({ id }, place) => {
    const cell = make("button", { type: "button", "data-id": id });
    cells.set(id, { cell, grid: at, place });
    return cell;
  }));
  const apart = make("div");
  const requesting = make("input", { id: "requesting", type: "radio", name: "mode" });
  const values = make("div", { id: "palette", class: "palette", role: "group", "aria-label": "Put in the chosen cells" });
  const ids = () => selected.map((cell) => Number(cell.dataset.id));
  const choices = () => view.choices[cells.get(ids()[0])?.grid ?? 0];
  const put = (/** @type {string | null} */ value) => mark({ action: requesting.checked ? "request" : "set", cells: ids(), value });
  const togglePin = () => mark({ action: "pin", cells: ids(), is_pinned: !ids().every((id) => view.pinned.includes(id)) });

  /** @type {Square[] | null} */
  let offered = null;
  function showPalette() {
    if (String(offered?.map(({ text }) => text)) === String(choices().map(({ text }) => text))) return;
    offered = choices();
    const listed = select([["", "Choose…"], ...offered.map(({ text }) => /** @type {[string, string]} */ ([text, text]))], { "aria-label": "Value" });
    listed.addEventListener("change", () => listed.value && put(listed.value));
    const buttons = offered.map((value) => button(value.text === shortText(value.text) ? value.text : "Day off", { class: `value ${toneOf(value)}` }, () => put(value.text)));
    fill(values, ...(offered.length > MOST_BUTTONS ? [listed] : buttons),
      button("Empty", { id: "empty" }, () => put(null)), button("Pin or unpin", { id: "pin" }, togglePin));
  }

  /** The block from the anchor to `cell`, or just that. @param {HTMLButtonElement} cell */
  function choose(cell) {
    if (!isExtending || anchor?.closest("table") !== cell.closest("table")) anchor = cell;
    const corners = [placeOf(anchor ?? cell), placeOf(cell)];
    const isInside = (/** @type {Element} */ other) =>
      placeOf(other).every((at, axis) => (at - corners[0][axis]) * (at - corners[1][axis]) <= 0);
    for (const old of selected) old.removeAttribute("data-chosen");
    selected = anchor === cell ? [cell] : [...(cell.closest("table")?.querySelectorAll("button") ?? [])].filter(isInside);
    for (const next of selected) next.setAttribute("data-chosen", "");
    showPalette();
  }

  /** A letter gives the next value that starts with it. @param {KeyboardEvent} event */
  function type(event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const matching = choices().map(({ text }) => text).filter((text) => shortText(text).replace("–", "-").toLowerCase().startsWith(key.toLowerCase()));
    const now = requesting.checked ? view.requests[ids()[0]] : selected[0].dataset.value;
    if (key === "Delete" || key === "Backspace") put(null);
    else if (key === " ") togglePin();
    else if (key.length === 1 && matching.length > 0) put(matching[(matching.indexOf(now ?? "") + 1) % matching.length]);
    else return;
    event.preventDefault();
  }

  for (const element of tables) {
    const noteShift = (/** @type {KeyboardEvent | PointerEvent} */ event) => {
      isExtending = event.shiftKey && !("key" in event && !event.key.startsWith("Arrow"));
    };
    element.addEventListener("keydown", noteShift, { capture: true });
    element.addEventListener("pointerdown", noteShift, { capture: true });
    element.addEventListener("focusin", ({ target }) => selected.length > 1 && !isExtending && selected.some((it) => it === target) ? null : choose(/** @type {HTMLButtonElement} */ (target)));
    element.addEventListener("click", ({ target, detail }) => {
      if (detail === 0 || !(target instanceof HTMLButtonElement)) return;
      target.focus();
      choose(target);
    });
    element.addEventListener("keyup", ({ key, shiftKey, target }) => key.startsWith("Arrow") && !shiftKey && choose(/** @type {HTMLButtonElement} */ (target)));
    element.addEventListener("keydown", type);
  }

  /** Only what differs is touched, which keeps an edit quick. @param {RosterView} next @param {number[]} changed */
  function update(next, changed = []) {
    view = next;
    const [pinned, broken, fresh] = [next.pinned, next.breaches.flatMap((it) => it.cells), changed].map((all) => new Set(all));
    for (const square of next.grids.flatMap((grid) => grid.rows.flatMap((row) => row.squares))) {
      const entry = square && cells.get(square.id);
      if (!square || !entry) continue;
      const { id, text } = square;
      const request = next.requests[id];
      const states = [pinned.has(id) && "pinned", broken.has(id) && "broken", fresh.has(id) && "changed", request && (request === text ? "granted" : "requested")].filter(Boolean);
      const label = [`${entry.place}: ${text || "empty"}`, ...states, request && request !== text && request].filter(Boolean).join(", ");
      if (entry.cell.ariaLabel === label) continue;
      entry.cell.className = ["cell", toneOf(square), ...states].join(" ");
      entry.cell.ariaLabel = entry.cell.title = label;
      entry.cell.dataset.value = text;
      entry.cell.textContent = text ? shortText(text) : request ? `${shortText(request)}?` : "";
    }
    showTotals(next.grids[0].totals);
  }

  /** @param {Totals | null} totals */
  function showTotals(totals) {
    if (!totals) return;
    const beside = totals.are_rows ? totals.people.flatMap((_, row) => totals.by_person.map(({ numbers }) => numbers[row])) : [];
    const numbers = [...beside, ...totals.by_day.flatMap(({ numbers: own }) => own)].map(String);
    for (const [at, cell] of tables[0].querySelectorAll("td.total").entries()) {
      if (cell.textContent !== numbers[at]) cell.textContent = numbers[at];
    }
    if (!totals.are_rows) fill(apart, scroller("Totals", totalsTable(totals)));
  }

  const [firstCell] = cells.values();
  choose(firstCell.cell);
  update(first);
  const mode = make("div", { class: "mode", role: "radiogroup", "aria-label": "What a value means" },
    choice(make("input", { id: "assigning", type: "radio", name: "mode", checked: true }), "Assign"), choice(requesting, "Request"));
  const element = make("div", { class: "stack" }, make("div", { class: "tools" }, mode, values),
    ...tables.map((part, at) => scroller(first.grids[at].title, part)), apart,
    make("p", { class: "legend remark" },
      ...[["pinned", "Pinned"], ["requested", "Request"], ["broken", "Breaks a rule"], ["changed", "Just changed"]].map(([state, text]) =>
        make("span", {}, make("span", { class: `cell tone-none ${state}` }), text)),
      make("span", { class: "keys" }, "Type a letter to fill a cell. Space pins, Delete empties, and Shift chooses a block.")));
  /** @param {number} id */
  const show = (id) => cells.get(id)?.cell.focus();
  return { element, update, show };
}
