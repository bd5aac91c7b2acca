// A roster's screen: the editor, what the roster breaks, and all that can be done with it.

import { addressOf, attempt, call, download } from "./api.js";
import { ask } from "./dialog.js";
import { asOptions, button, counted, field, fill, list, make, panel, select } from "./dom.js";
import { editor } from "./editor.js";
import { rulesList } from "./rules.js";

/** So many broken rules and unmet wishes are listed. */
const MOST_LISTED = 40;
const EXPORTS = [["csv", "The roster as CSV"], ["ron", "The rules, for Querent"], ["minizinc", "The rules in MiniZinc"], ["cpmpy", "The rules in CPMpy"], ["xcsp3", "The rules in XCSP3"]];

/** Such as "1 – 31 March 2027". @param {string} id @param {Period | null} period */
function titleOf(id, period) {
  if (!period?.start) return `Roster ${id}`;
  const first = new Date(period.start);
  const last = new Date(first);
  last.setUTCDate(first.getUTCDate() + period.days.length - 1);
  return new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" }).formatRange(first, last);
}

/** @param {RosterView} view @returns {[string, string]} Its kind, and its text. */
function verdict({ breaches, blanks, unmet, excused }) {
  if (breaches.length) return ["bad", `${breaches[0].text}.${breaches.length > 1 ? ` And ${breaches.length - 1} more, listed below.` : ""}`];
  if (blanks) return ["", `No rule is broken so far. ${counted(blanks, "cell is", "cells are")} empty.`];
  return ["good", `It keeps every rule${excused.length ? " but what an absence excuses" : ""}${unmet.length ? `, and misses ${counted(unmet.length, "wish", "wishes")}` : ""}.`];
}

/** What a search came to. @param {Outcome} outcome @returns {Child[]} */
function account({ clash, cost, bound, optimal, changes, notes = [] }) {
  if (clash) return [make("div", { class: "banner bad" }, make("b", {}, "There is no such roster. These cannot all hold:"), list(clash))];
  let text = "Filled in.";
  if (changes) text = `Mended with ${counted(changes.length, "change")}. ${optimal ? "It cannot be done with fewer." : "That is the best that was found in the time."}`;
  else if (optimal) text = "Filled in. No roster meets the wishes better.";
  else if (cost !== undefined) text = `Filled in. It is the best that was found: its unmet wishes cost ${cost}, and no roster costs under ${bound}.`;
  const details = [...(changes ?? []), ...notes];
  return [make("div", { class: "banner" }, make("b", {}, text), list(details))];
}

/** @param {Period} period @param {(absence: {person: string, days: string}) => unknown} mend */
function askAbsence({ people, days }, mend) {
  const [who, from, to] = [people, days, days].map((names, at) => select(asOptions(names), { name: ["who", "from", "to"][at] }));
  from.addEventListener("change", () => {
    to.selectedIndex = Math.max(to.selectedIndex, from.selectedIndex);
  });
  const about = make("p", { class: "remark" }, "The days before stay as they are, and as little else changes as can be.");
  ask("Someone is away", [field("Who", who), make("div", { class: "actions" }, field("From", from), field("To", to)), about],
    [["Mend the roster", () => mend({ person: who.value, days: `${from.value}..${to.value}` })]]);
}

/** @param {string} job @param {string} roster @param {string} title */
function askToDiscard(job, roster, title) {
  const discard = async () => {
    await call("discard_roster", { job, roster });
    location.hash = addressOf(job, "roster");
  };
  ask("Discard this roster?", [make("p", {}, `${title} goes off the list. Its files stay in the folder, under a name that ends in “.old”.`)], [["Discard it", discard]]);
}

/** @param {Job} job @param {string} roster @param {AbortSignal} signal */
export async function rosterScreen({ name: job, rosters }, roster, signal) {
  let view = await call("roster", { job, roster });
  let variant = 0;
  /** Changes are made one after another, however fast they are typed. */
  let queue = Promise.resolve();
  /** @param {() => unknown} work */
  const inTurn = (work) => {
    queue = queue.then(() => attempt(work));
  };

  const status = make("p", { id: "verdict", role: "status" });
  const result = make("div", { id: "result", role: "status" });
  const findings = make("div", { id: "findings", class: "stack" });
  const grid = editor(view, mark);
  const rules = rulesList(async (edit) => {
    await call("edit_rule", { job, whose: { roster }, edit });
    rules.update(await call("rules", { job, whose: { roster } }));
    show(await call("roster", { job, roster }));
  });
  const fillIn = button("Fill in", { id: "fill", class: "primary" }, () => {
    variant += 1;
    search({ action: "fill", variant });
  });
  const mend = button("Mend", { id: "mend" }, () => search({ action: "mend", absent: [] }));
  const away = button("Someone is away…", { id: "away" }, () => view.period && askAbsence(view.period, (it) => search({ action: "mend", absent: [it] })));
  const undo = button("Undo", { id: "undo-edit", class: "quiet" }, () => mark({ action: "undo" }));

  /** @param {Reply} marking */
  function mark(marking) {
    inTurn(async () => {
      show(await call("mark", { job, roster, marking }));
      fill(result);
    });
  }

  /** @param {Reply} wanted */
  function search(wanted) {
    inTurn(async () => {
      fill(result);
      const searched = await call("solve", { job, roster, search: wanted });
      show(searched.view, wanted.action === "mend" ? searched.changed : []);
      fill(result, ...account(searched.outcome));
    });
  }

  /** @param {RosterView} next @param {number[]} changed */
  function show(next, changed = []) {
    view = next;
    grid.update(next, changed);
    const [kind, text] = verdict(next);
    status.className = `banner ${kind}`;
    status.textContent = text;
    fillIn.textContent = next.blanks ? "Fill in" : "Fill in anew";
    // They stay in the order of the tab key, so that one which is pressed keeps the focus.
    mend.ariaDisabled = away.ariaDisabled = String(next.blanks > 0);
    undo.ariaDisabled = String(!next.can_undo);

    const breach = (/** @type {Breach} */ { text: said, cells }) => (cells.length ? button(said, { class: "link" }, () => grid.show(cells[0])) : said);
    const some = (/** @type {string} */ title, /** @type {Child[]} */ items) =>
      items.length > 0 && make("div", {}, make("h3", {}, `${title} (${items.length})`), list(items.slice(0, MOST_LISTED)));
    const absences = next.absent.map(({ person, days }, absence) =>
      make("span", {}, `${person}: ${[...new Set(days.split(".."))].join(" to ")} `, button("Not away after all", { class: "small" }, () => mark({ action: "return", absence }))));
    const parts = [
      some("Broken rules", next.breaches.map(breach)),
      some("Unmet wishes", next.unmet.map((it) => it.text)),
      some("Away", absences),
      some("Excused by an absence", next.excused),
      some("To bear in mind", next.reservations),
    ];
    fill(findings, ...parts, !parts.some(Boolean) && make("p", { class: "remark" }, "Nothing is wrong."),
      next.follows && make("p", { class: "remark" }, `Runs and rest reach back into the roster from ${next.follows}.`));
    document.body.dataset.edits = String(Number(document.body.dataset.edits ?? 0) + 1);
  }

  document.addEventListener("keydown", (event) => {
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !document.querySelector("dialog[open]")) mark({ action: "undo" });
  }, { signal });
  const save = (/** @type {string} */ format) => () => inTurn(() => download("download_roster", { job, roster, format }));
  const others = select([...asOptions(rosters), ["", "A new roster…"]], { id: "rosters", "aria-label": "Another roster" });
  others.value = roster;
  others.addEventListener("change", () => {
    location.hash = others.value ? addressOf(job, "roster", others.value) : addressOf(job, "period");
  });
  const periodWith = (/** @type {string} */ key) => `${addressOf(job, "period")}?${new URLSearchParams({ [key]: roster })}`;

  show(view);
  call("rules", { job, whose: { roster } }).then(rules.update, () => null);
  return make("div", { class: "stack" },
    make("div", { class: "heading" }, make("h1", {}, titleOf(roster, view.period)),
      make("div", { class: "actions" }, others, make("a", { id: "next", class: "button", href: periodWith("after") }, "Next roster"), button("Download workbook", { id: "xlsx" }, save("xlsx")))),
    view.is_behind && make("p", { id: "behind", class: "banner" }, "The taught rules have changed since this roster got its own. ", make("a", { href: periodWith("renew") }, "Take the new rules")),
    make("section", { class: "panel stack editor", "aria-label": "The roster" },
      make("div", { class: "actions" }, fillIn, mend, view.period && away, button("Empty all but the pins", { id: "clear", class: "quiet" }, () => mark({ action: "clear" })), undo),
      result, status, grid.element),
    make("div", { class: "columns" },
      make("div", { class: "stack" }, panel("How it stands", {}, findings),
        panel("Other downloads", {}, make("div", { class: "actions" }, ...EXPORTS.map(([format, text]) => button(text, { id: format, class: "small" }, save(format))))),
        make("div", {}, button("Discard this roster…", { id: "discard", class: "quiet" }, () => askToDiscard(job, roster, titleOf(roster, view.period))))),
      panel("The rules of this roster", {}, make("p", { class: "remark" }, "A change here holds for this roster, and for those that you start as the next."), rules.element)));
}
