// A grid as a table, with its totals. It is one tab stop, and the arrow keys move within it.

import { make } from "./dom.js";

/** So many colours are in grid.css. */
const TONES = 8;
const STEPS = new Map([["ArrowLeft", [0, -1]], ["ArrowRight", [0, 1]], ["ArrowUp", [-1, 0]], ["ArrowDown", [1, 0]]]);
/** The label of an empty cell that is a day off. */
const BLANK = "(blank)";

/** What stands in a cell for a value. @param {string} text */
export function shortText(text) {
  return text === BLANK ? "–" : text;
}

/** @param {Square} square */
export function toneOf({ text, tone }) {
  if (tone !== null) return `tone-${tone % TONES}`;
  return text === "" ? "tone-empty" : "tone-none";
}

/** `Mon 3` goes on two lines. @param {string} heading @param {boolean} isWeekend */
function columnHeading(heading, isWeekend) {
  const parts = heading.match(/^(\p{L}{2,3}) (\d{1,2}\b.*)$/u);
  const text = parts ? [make("small", {}, parts[1]), ` ${parts[2]}`] : [heading];
  return make("th", { scope: "col", class: isWeekend ? "weekend" : null }, ...text);
}

/** @param {number} number */
function total(number) {
  return make("td", { class: "total" }, String(number));
}

/**
 * @param {Grid} grid
 * @param {(square: Square, place: string) => Element} cell Draws a square. `place` names its row and its column.
 * @param {{from?: number, to?: number, beside?: boolean}} part Which columns, and whether each person's totals follow.
 */
export function table(grid, cell, { from = 0, to = grid.columns.length, beside = true } = {}) {
  const columns = grid.columns.slice(from, to);
  const byPerson = beside && grid.totals?.are_rows ? grid.totals.by_person : [];
  const head = make("tr", {}, make("td", { class: "corner" }),
    ...columns.map((heading, at) => columnHeading(heading, grid.weekends[from + at])),
    ...byPerson.map(({ heading }) => make("th", { scope: "col", class: "total" }, heading)));
  const rows = grid.rows.map(({ heading, squares }, row) => {
    const cells = squares.slice(from, to).map((square, at) =>
      make("td", { class: grid.weekends[from + at] ? "weekend" : null }, square && cell(square, `${heading} ${columns[at]}`.trim())));
    return make("tr", {}, make("th", { scope: "row" }, heading || grid.title), ...cells, ...byPerson.map(({ numbers }) => total(numbers[row])));
  });
  const byDay = (grid.totals?.by_day ?? []).map(({ heading, numbers }) =>
    make("tr", {}, make("th", { scope: "row" }, `On ${heading}`), ...numbers.slice(from, to).map(total)));
  const element = make("table", { class: "grid", "aria-label": grid.title }, make("thead", {}, head), make("tbody", {}, ...rows), make("tfoot", {}, ...byDay));
  roam(element);
  return element;
}

/** Each person's totals, by themselves. @param {Totals} totals */
export function totalsTable({ people, by_person }) {
  const head = make("tr", {}, make("td", { class: "corner" }), ...by_person.map(({ heading }) => make("th", { scope: "col", class: "total" }, heading)));
  const rows = people.map((name, row) => make("tr", {}, make("th", { scope: "row" }, name), ...by_person.map(({ numbers }) => total(numbers[row]))));
  return make("table", { class: "grid", "aria-label": "Totals" }, make("thead", {}, head), make("tbody", {}, ...rows));
}

/** A square that is only looked at. @param {Square} square */
export function plainCell(square) {
  return make("span", { class: `cell ${toneOf(square)}`, "data-id": square.id }, shortText(square.text));
}

/** The row and the column of a cell's button. @param {Element} cell */
export function placeOf(cell) {
  const data = /** @type {HTMLTableCellElement} */ (cell.parentElement);
  return [/** @type {HTMLTableRowElement} */ (data.parentElement).sectionRowIndex, data.cellIndex];
}

/** @param {HTMLTableElement} element */
function roam(element) {
  const cells = [...element.querySelectorAll("button")];
  for (const [at, cell] of cells.entries()) cell.tabIndex = at === 0 ? 0 : -1;
  let current = cells[0];
  element.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = /** @type {HTMLButtonElement} */ (target);
    current.tabIndex = 0;
  });
  element.addEventListener("keydown", (event) => {
    const step = STEPS.get(event.key);
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [row, column] = placeOf(current);
    // A part of a roster has holes, so the next cell may be in another line. Those in the same line come first.
    const distance = (/** @type {Element} */ cell) => {
      const [down, across] = placeOf(cell).map((at, axis) => at - [row, column][axis]);
      const ahead = down * step[0] + across * step[1];
      return ahead > 0 ? ahead + cells.length * Math.abs(down * step[1] + across * step[0]) : Infinity;
    };
    const distances = cells.map(distance);
    const nearest = distances.reduce((least, next) => Math.min(least, next));
    if (nearest < Infinity) cells[distances.indexOf(nearest)].focus();
  });
}
