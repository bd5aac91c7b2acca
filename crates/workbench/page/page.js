// Shows the scene that the program sends, and sends back what the person does.
// Users' names only ever become text nodes.

/**
 * @typedef {"yes" | "no" | "unknown"} Answer
 * @typedef {{id: number, text: string}} Square
 * @typedef {{title: string, columns: string[], rows: {heading: string, squares: (Square | null)[]}[]}} Grid
 * @typedef {{from: number, role: string, to: number}} Edge
 * @typedef {{nodes: {letter: string, classes: string[]}[], edges: Edge[], sentences: string[]}} Picture
 * @typedef {{depth: number, key: string, value: string}} Fact
 * @typedef {{name: string, iri: string, description: string | null, facts: Fact[], all_facts: Fact[]}} Portrait
 * @typedef {{name: string, so_far: string}} Subset
 * @typedef {{prompt: string} & ({kind: "assignment", grids: Grid[], can_point: boolean}
 *   | {kind: "limits", text: string, subsets: Subset[], objection: string | null}
 *   | {kind: "sentence", text: string, can_wish: boolean} | {kind: "instance", picture: Picture}
 *   | {kind: "thing", portrait: Portrait} | {kind: "waiting" | "end"})} Card
 * @typedef {{number: number, question: string, answer: Answer, is_wish: boolean, can_wish: boolean}} Past
 * @typedef {{name: string, weight: number, is_default: boolean}} Importance
 * @typedef {{card: Card, is_check: boolean, left: number, history: Past[], model: string[], caveats: string[], can_name: boolean, notice: string | null}} Scene
 */

/** @type {[Answer, string][]} */
const ANSWERS = [["yes", "Yes"], ["no", "No"], ["unknown", "Don’t know"]];
/** @type {Record<string, string>} */
const KEYS = { y: "yes", n: "no", w: "wish", d: "unknown", "?": "unknown", u: "undo", q: "quit" };
/** The most nodes that are drawn. The sentences say it all anyway. */
const NODES = 14;

/**
 * What is shown. It is null while a reply is on its way, and has no serial while the learner thinks.
 * @type {{serial: number | null, scene: Scene, importances: Importance[]} | null}
 */
let state = null;
/** Counts the replies, so that a wait which began before the last one ends. */
let sent = 0;
const weighing = /** @type {HTMLDialogElement} */ (byId("weighing"));
const nameField = /** @type {HTMLInputElement} */ (byId("name"));

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag An HTML tag, or an SVG one after `svg:`.
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const element = tag.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The second click of a double click would answer a question that nobody saw. @param {Element} button @param {() => void} action */
function onPress(button, action) {
  button.addEventListener("click", (event) => /** @type {MouseEvent} */ (event).detail > 1 || action());
}

/** @param {Grid} grid @param {boolean} canPoint */
function table(grid, canPoint) {
  /** @param {Square | null} cell */
  const button = (cell) => {
    if (!cell) return make("td", {});
    const mark = make("button", { class: "cell", "data-id": cell.id, "aria-pressed": "false" }, cell.text);
    mark.toggleAttribute("disabled", !canPoint);
    mark.addEventListener("click", () => mark.setAttribute("aria-pressed", String(mark.ariaPressed !== "true")));
    return make("td", {}, mark);
  };
  const head = make("tr", {}, ...[grid.title, ...grid.columns].map((text) => make("th", { scope: "col" }, text)));
  const rows = grid.rows.map(({ heading, squares }) => make("tr", {}, make("th", { scope: "row" }, heading), ...squares.map(button)));
  return make("table", {}, head, ...rows);
}

/** Boxes in rows, by their distance from the root. @param {Picture} picture */
function layout({ nodes, edges }) {
  const levels = [[0]];
  for (const level of levels) {
    const near = edges.flatMap(({ from, to }) => (level.includes(from) ? [to] : level.includes(to) ? [from] : []));
    const next = [...new Set(near)].filter((node) => !levels.flat().includes(node));
    if (next.length) levels.push(next);
  }
  const boxes = nodes.map(({ letter, classes }) => {
    const lines = [letter, ...(classes.length > 5 ? [...classes.slice(0, 4), `and ${classes.length - 4} more`] : classes)];
    return { lines, x: 0, y: 0, width: 28 + 8 * Math.max(...lines.map((line) => line.length)), height: 14 + 18 * lines.length };
  });
  let [top, width] = [4, 0];
  for (const level of levels.map((level) => level.map((node) => boxes[node]))) {
    const slot = 90 + Math.max(...level.map((box) => box.width));
    for (const [at, box] of level.entries()) Object.assign(box, { x: slot * (at - (level.length - 1) / 2), y: top });
    top += 64 + Math.max(...level.map((box) => box.height));
    width = Math.max(width, slot * level.length + 120);
  }
  return { boxes, width, height: top - (edges.some(({ from, to }) => boxes[from].y === boxes[to].y) ? 20 : 58) };
}

/** @param {Picture} picture */
function graph(picture) {
  const { boxes, width, height } = layout(picture);
  const arrow = make("svg:marker", { id: "arrow", viewBox: "0 0 8 8", refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: "auto" },
    make("svg:path", { d: "M0 0L8 4L0 8z" }));
  const pairs = Map.groupBy(picture.edges, ({ from, to }) => `${from} ${to}`);
  const edges = [...pairs.values()].map((parallel) => {
    const [edge] = parallel;
    const from = boxes[edge.from];
    const to = boxes[edge.to];
    const isTwoWay = from !== to && pairs.has(`${edge.to} ${edge.from}`);
    const side = from === to ? -12 : isTwoWay ? Math.sign(to.y - from.y || to.x - from.x) * 10 : 0;
    const [x1, x2] = [from.x + side, to.x + (from === to ? -side : side)];
    const [y1, y2] = [from.y + (to.y >= from.y ? from.height : 0), to.y + (to.y > from.y ? 0 : to.height)];
    const [x, y] = [(x1 + x2) / 2 + (from === to ? 0 : 6 * side), from.y === to.y ? Math.max(y1, y2) + 44 : (y1 + y2) / 2];
    const place = { class: "role", x: (x1 + x2 + 2 * x) / 4 + (from === to ? 0 : 2 * side), y: (y1 + y2 + 2 * y) / 4 + (from === to ? 16 : 4) };
    return [make("svg:path", { class: "edge", d: `M${x1} ${y1}Q${x} ${y} ${x2} ${y2}` }),
      make("svg:text", place, parallel.map(({ role }) => role).join(", "))];
  });
  const nodes = boxes.flatMap(({ lines, x, y, width, height }, node) => [
    make("svg:rect", { class: node ? "" : "root", x: x - width / 2, y, width, height, rx: 8 }),
    ...lines.map((line, at) => make("svg:text", { class: at ? "" : "letter", x, y: y + 21 + 18 * at }, line)),
  ]);
  const frame = { width, viewBox: `${-width / 2} 0 ${width} ${height}`, "aria-hidden": "true" };
  return make("svg:svg", frame, arrow, ...edges.map(([path]) => path), ...nodes, ...edges.map(([, text]) => text));
}

/** A fact about a neighbour is indented below it. @param {Fact[]} facts */
function factList(facts) {
  const line = (/** @type {Fact} */ { depth, key, value }) =>
    make("li", { "data-depth": Math.min(depth, 3) }, make("span", { class: "key" }, key), " ", value);
  return make("ul", { class: "facts" }, ...facts.map(line));
}

/** @param {Portrait} portrait */
function thing({ name, iri, description, facts, all_facts }) {
  const more = make("details", {}, make("summary", {}, "All that is known of it"), make("p", { class: "remark" }, iri), factList(all_facts));
  const definition = description ? [make("p", {}, description)] : [];
  return make("div", { class: "thing" }, make("p", { class: "rule" }, name), ...definition, factList(facts), more);
}

/** A least and a most. @param {string} whose */
function numberFields(whose) {
  return ["least", "most"].map((side) =>
    make("label", {}, `at ${side} `, make("input", { type: "number", step: 1, class: side, "aria-label": `At ${side}, ${whose}` })));
}

/** One pair of limits for all, and a row for each that is set apart. @param {Subset[]} subsets */
function limitsForm(subsets) {
  const common = make("div", { class: "limit" }, make("span", { class: "others" }, "In general"), ...numberFields("for all"));
  const form = make("div", { id: "limits" }, common);
  const add = make("button", { id: "apart", class: "quiet" }, "+ Set one apart");
  add.addEventListener("click", () => {
    const options = subsets.map(({ name, so_far }, at) => make("option", { value: at }, so_far ? `${name} (${so_far})` : name));
    const choice = make("select", { "aria-label": "Which is set apart" }, ...options);
    const remove = make("button", { class: "quiet", "aria-label": "Do not set apart" }, "×");
    const row = make("div", { class: "limit" }, make("label", {}, "but for ", choice), ...numberFields("for this one"), remove);
    remove.addEventListener("click", () => row.remove());
    add.before(row);
    choice.focus();
  });
  if (subsets.length) form.append(add);
  form.addEventListener("keydown", (event) => {
    const { key, repeat } = /** @type {KeyboardEvent} */ (event);
    if (key === "Enter" && !repeat && event.target instanceof HTMLInputElement) byId("yes").click();
  });
  return form;
}

/** What the form says, or null if a field holds no whole number. */
function typedLimits() {
  const rows = [...byId("limits").querySelectorAll(".limit")];
  if (!rows.flatMap((row) => [...row.querySelectorAll("input")]).every((input) => input.reportValidity())) return null;
  /** @param {Element} row */
  const limits = (row) => [...row.querySelectorAll("input")].map((input) => (input.value === "" ? null : input.valueAsNumber));
  const apart = rows.slice(1).map((row) => ({ subset: Number(row.querySelector("select")?.value), limits: limits(row) }));
  return { common: limits(rows[0]), apart };
}

/** @param {Card} card */
function content(card) {
  switch (card.kind) {
    case "assignment":
      return card.grids.map((grid) => table(grid, card.can_point));
    case "sentence":
      return [make("p", { class: "rule" }, `${card.text}.`)];
    case "limits": {
      // After an objection the numbers stay as they were typed.
      const form = (card.objection && document.getElementById("limits")) || limitsForm(card.subsets);
      const objection = card.objection ? [make("p", { class: "objection", role: "alert" }, card.objection)] : [];
      return [make("p", { class: "rule" }, card.text), form, ...objection];
    }
    case "instance": {
      const sentences = make("p", { class: "sentences" }, card.picture.sentences.join(" "));
      return card.picture.nodes.length <= NODES ? [graph(card.picture), sentences] : [sentences];
    }
    case "thing":
      return [thing(card.portrait)];
    default:
      return [];
  }
}

/** Asks how much a wish matters, and sends `reply` with that weight. @param {string} text @param {{action: string} & Record<string, unknown>} reply */
function weigh(text, reply) {
  if (!state) return;
  const choices = state.importances.map(({ name, weight, is_default }, at) => {
    const key = String(at + 1);
    const choice = make("button", { class: "answer", "aria-keyshortcuts": key }, `${name[0].toUpperCase()}${name.slice(1)} `, make("kbd", {}, key));
    choice.toggleAttribute("autofocus", is_default);
    onPress(choice, () => {
      weighing.close();
      send({ ...reply, weight });
    });
    return choice;
  });
  const back = make("button", { class: "quiet" }, "Back ", make("kbd", {}, "Esc"));
  onPress(back, () => weighing.close());
  byId("wished").textContent = text;
  byId("importances").replaceChildren(...choices, back);
  weighing.showModal();
}

/** @param {Past} past */
function entry({ number, question, answer, is_wish, can_wish }) {
  const choices = ANSWERS.map(([value, text]) => {
    const isGiven = value === answer && !is_wish;
    const choice = make("button", { value, "aria-pressed": String(isGiven) }, text);
    onPress(choice, () => isGiven || send({ action: "change", number, answer: value }));
    return choice;
  });
  if (can_wish) {
    const wish = make("button", { value: "wish", "aria-pressed": String(is_wish), "aria-haspopup": "dialog" }, "Wish");
    onPress(wish, () => weigh(question, { action: "change_to_wish", number }));
    choices.unshift(wish);
  }
  return make("li", {}, make("div", {}, make("span", {}, question), make("span", { role: "group", "aria-label": question }, ...choices)));
}

/** @param {Scene} scene */
function show({ card, is_check, left, history, model, caveats, can_name, notice }) {
  const isEnd = card.kind === "end";
  const isQuestion = !isEnd && card.kind !== "waiting";
  Object.assign(byId("bar"), { value: history.length, max: Math.max(1, history.length + left) });
  byId("count").textContent = isQuestion ? `Question ${history.length + 1}, about ${left} to go` : `${history.length} answers`;
  byId("notice").textContent = notice;
  byId("card").replaceChildren(...content(card), ...caveats.map((text) => make("p", { class: "remark" }, text)));
  byId("prompt").textContent = card.prompt;
  const pointing = card.kind === "assignment" && card.can_point ? "If not, you can mark the cells of one clash before you say no." : "";
  byId("hint").textContent = isEnd ? "Read the result below. You can still change an answer." : is_check ? "This is asked once more, to be sure." : pointing;
  byId("leave").textContent = isEnd ? "Finish" : "Stop for now";
  for (const [id] of ANSWERS) byId(id).hidden = !isQuestion;
  byId("wish").hidden = !(card.kind === "limits" || (card.kind === "sentence" && card.can_wish));
  byId("affirm").textContent = card.kind === "limits" ? "These are the limits" : "Yes";
  byId("deny").textContent = card.kind === "limits" ? "No such rule" : "No";
  byId("undo").toggleAttribute("disabled", !history.length);
  byId("model").replaceChildren(...(model.length ? model.map((line) => make("li", {}, line)) : [make("li", { class: "empty" }, "Nothing yet")]));
  byId("history").replaceChildren(...history.map(entry).reverse());
  byId("controls").hidden = false;
  byId("naming").hidden = !can_name;
  byId("card").querySelector("input")?.focus();
}

/** @param {string} message */
function close(message) {
  weighing.close();
  byId("card").replaceChildren();
  byId("prompt").textContent = message;
  byId("notice").textContent = "";
  byId("hint").textContent = "Your answers are in the journal. Run Querent again to add to them, or to change one.";
  byId("controls").hidden = byId("past").hidden = byId("naming").hidden = true;
}

/** Asks for the scene until it is one to reply to. The program holds each request for a moment. */
async function load() {
  const began = sent;
  do {
    const next = await fetch("state").then((response) => response.json()).catch(() => null);
    if (sent !== began) return;
    if (!next) return close("Querent has ended. Its result is in the terminal.");
    // Drawing the same wait again would take a button from under the pointer.
    const isNew = next.serial !== null || next.scene?.history.length !== state?.scene.history.length;
    if (next.scene && isNew) {
      state = next;
      show(next.scene);
    }
  } while (!state || state.serial === null);
  document.body.dataset.serial = String(state.serial);
}

/** @param {{action: string} & Record<string, unknown>} reply */
async function send(reply) {
  if (!state) return;
  const body = JSON.stringify({ serial: state.serial, reply });
  state = null;
  sent += 1;
  const response = await fetch("reply", { method: "POST", body }).catch(() => null);
  if (reply.action === "name") {
    byId("misnamed").textContent = response?.status === 422 ? await response.text() : "";
    if (response?.ok) nameField.value = "";
  }
  if (reply.action === "quit" && response?.ok) close("Thank you. The result is in the terminal.");
  else await load();
}

for (const [answer] of ANSWERS) {
  onPress(byId(answer), () => {
    if (answer === "yes" && state?.scene.card.kind === "limits") {
      const limits = typedLimits();
      if (limits) send({ action: "limits", ...limits });
      return;
    }
    const marked = [...document.querySelectorAll('.cell[aria-pressed="true"]')];
    send({ action: "answer", answer, culprits: marked.map((cell) => Number(cell.getAttribute("data-id"))) });
  });
}
onPress(byId("wish"), () => {
  const card = state?.scene.card;
  if (card?.kind === "sentence") weigh(`${card.text}.`, { action: "wish" });
  if (card?.kind === "limits") {
    const limits = typedLimits();
    if (limits) weigh(card.text, { action: "wish", ...limits });
  }
});
for (const id of ["belongs", "belongs-not"]) {
  onPress(byId(id), () => nameField.value.trim() && send({ action: "name", name: nameField.value, belongs: id === "belongs" }));
}
onPress(byId("undo"), () => send({ action: "change", number: state?.scene.history.at(-1)?.number }));
onPress(byId("quit"), () => send({ action: "quit" }));
document.addEventListener("keydown", (event) => {
  // In a list letters choose a name, and in its field they spell one.
  const isTyping = event.target instanceof HTMLSelectElement || event.target === nameField;
  const isForUs = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping);
  const choices = [...byId("importances").querySelectorAll("button")];
  const button = weighing.open ? choices.find((choice) => choice.ariaKeyShortcuts === event.key) : document.getElementById(KEYS[event.key.toLowerCase()] ?? "");
  if (button && isForUs && !button.hidden) {
    event.preventDefault();
    button.click();
  }
});
await load();
