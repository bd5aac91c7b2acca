// What a question shows, but for a form of limits.

import { list, make, makeSvg, scroller } from "./dom.js";
import { plainCell, shortText, table, toneOf, totalsTable } from "./grid.js";

/** In pixels, as grid.css has them: a letter, what a cell takes beside its letters, and a column of totals. */
const [LETTER, AROUND, TOTAL] = [8, 14, 48];
const NARROWEST_CELL = 36;
const WEEK = 7;

/**
 * Every filled cell is in view: the days that do not fit the `width` go on below.
 * @param {Grid} grid @param {Set<number> | null} marked The cells of one clash, if the person can mark them. @param {number} width
 */
export function assignment(grid, marked, width) {
  /** @param {Square} square @param {string} place */
  const markable = (square, place) => {
    const { id, text } = square;
    const attributes = { class: `cell ${toneOf(square)}`, "data-id": id, "aria-label": `${place}: ${text}`, "aria-pressed": String(marked?.has(id)) };
    const cell = make("button", attributes, shortText(text));
    cell.addEventListener("click", () => {
      if (!marked?.delete(id)) marked?.add(id);
      cell.setAttribute("aria-pressed", String(marked?.has(id)));
    });
    return cell;
  };
  const widthOf = (/** @type {string[]} */ texts) => AROUND + LETTER * Math.max(...texts.map((text) => shortText(text).length));
  const texts = grid.rows.flatMap(({ squares }) => squares.map((square) => square?.text ?? ""));
  const column = Math.max(NARROWEST_CELL, widthOf([...texts, ...grid.columns.flatMap((heading) => heading.split(" "))]));
  const room = width - Math.min(widthOf(["On day", ...grid.rows.map(({ heading }) => heading)]), width / 3);

  const count = grid.columns.length;
  const fitting = Math.max(1, Math.floor(room / column));
  const across = fitting < count && fitting > WEEK ? fitting - (fitting % WEEK) : fitting;
  const beside = Boolean(grid.totals?.are_rows) && count * column + (grid.totals?.by_person.length ?? 0) * TOTAL <= room;
  const tables = [];
  for (let from = 0; from < count; from += across) tables.push(table(grid, marked ? markable : plainCell, { from, to: from + across, beside }));
  if (grid.totals && !beside) tables.push(totalsTable(grid.totals));
  return tables.map((part) => scroller(grid.title, part));
}

/** A fact about a neighbour is indented below it. @param {Fact[]} facts */
function factList(facts) {
  const DEEPEST = 3;
  const line = (/** @type {Fact} */ { depth, key, value }) =>
    make("li", { "data-depth": Math.min(depth, DEEPEST) }, make("span", { class: "key" }, key), " ", value);
  return make("ul", { class: "facts" }, ...facts.map(line));
}

/** @param {Portrait} portrait */
export function thing({ name, iri, description, facts, all_facts }) {
  const more = make("details", {}, make("summary", {}, "All that is known of it"), make("p", { class: "remark" }, iri), factList(all_facts));
  return make("div", { class: "thing" }, make("p", { class: "rule" }, name), description && make("p", {}, description), factList(facts), more);
}

/** @param {Picture} picture @param {Diagram | null} diagram */
export function instance({ nodes, sentences, changes }, diagram) {
  const changed = changes.length > 0 && make("div", { class: "banner changes" }, make("b", {}, "Since the last question"), list(changes));
  const words = make("div", {}, changed, list(sentences, { class: "sentences" }));
  return make("div", { class: "instance" }, words, diagram && nodes.length > 1 && scroller("The same as a picture", drawing(diagram, nodes.length)));
}

/** At its own size, so that its text stays legible. @param {Diagram} diagram @param {number} nodes The other boxes are the names of links. */
function drawing({ width, height, boxes, links }, nodes) {
  const LINE = 17;
  /** Where a line towards `other` leaves `box`. @param {Box} box @param {Box} other */
  const port = (box, other) => `${box.x} ${box.y + (Math.sign(other.y - box.y) * box.height) / 2}`;
  const arrow = makeSvg("marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    makeSvg("path", { d: "M0 0L8 4L0 8z" }));
  const lines = links.map((link) => {
    const [from, name, to] = link.map((at) => boxes[at]);
    return makeSvg("path", { class: "edge", d: `M${port(from, name)}L${port(name, from)}M${port(name, to)}L${port(to, name)}` });
  });
  const labels = boxes.map(({ lines, x, y, width, height }, at) =>
    makeSvg("g", { class: at === 0 ? "node root" : at < nodes ? "node" : "link" },
      makeSvg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 8 }),
      ...lines.map((line, row) => makeSvg("text", { x, y: y + LINE * (row - (lines.length - 1) / 2) }, line))));
  return makeSvg("svg", { width, height, "aria-hidden": "true" }, arrow, ...lines, ...labels);
}
