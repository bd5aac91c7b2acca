// Starting a roster: its days and people, and then any limits that do not carry over to those.

import { addressOf, attempt, call, upload } from "./api.js";
import { asOptions, button, choice, field, fill, form, make, panel, select } from "./dom.js";
import { limitFields } from "./limits.js";

/** As `2027-02-01`, where the person is. */
function today() {
  return new Date().toLocaleDateString("sv");
}

/** @param {Period} period */
function daysFields({ start, days }) {
  const first = make("input", { id: "first-day", type: "date", required: true, value: start });
  const count = make("input", { id: "days", type: "number", min: 1, max: 366, required: true, value: days.length });
  const month = button("Make it a whole month", { id: "month", class: "quiet" }, () => {
    const [year, number, day] = first.value.split("-").map(Number);
    // The month that starts on that day, or else the next.
    const index = day === 1 ? number - 1 : number;
    first.valueAsDate = new Date(Date.UTC(year, index, 1));
    count.valueAsNumber = new Date(Date.UTC(year, index + 1, 0)).getUTCDate();
  });
  const element = make("div", { class: "actions" }, field("First day", first), field("Days", count), month);
  return { element, read: () => ({ start: first.value, days: count.valueAsNumber }) };
}

/** @param {Period} period */
function peopleFields({ people, leavers }) {
  const boxes = people.map((value) => make("input", { type: "checkbox", value, checked: !leavers.includes(value) }));
  /** @type {[HTMLInputElement, HTMLSelectElement][]} */
  const newcomers = [];
  const add = button("+ Add a newcomer", { id: "newcomer", class: "quiet" }, () => {
    const name = make("input", { type: "text", name: "newcomer" });
    const like = select([["", "Those that everyone has"], ...asOptions(people).map(([it]) => /** @type {[string, string]} */ ([it, `The same as ${it}`]))]);
    newcomers.push([name, like]);
    add.before(make("div", { class: "actions" }, field("Name", name), field("Their rules", like)));
    name.focus();
  });
  const element = make("div", { class: "stack start" }, make("fieldset", { class: "inline" }, make("legend", {}, "Who is on it"), ...boxes.map((box) => choice(box, box.value))), add);
  const read = () => {
    const named = newcomers.map(([name, like]) => [name.value.trim(), like.value]).filter(([name]) => name);
    const leave = boxes.filter((box) => !box.checked).map((box) => box.value);
    return { leave, join: named.map(([name]) => name), like: Object.fromEntries(named.filter(([, like]) => like)) };
  };
  return { element, read };
}

/** @param {OpenLimit[]} open @param {(answers: (Interval | null)[]) => unknown} settle */
function openLimits(open, settle) {
  const rows = open.map(({ text, limits }) => {
    const holds = make("input", { type: "checkbox", checked: true });
    const numbers = limits && limitFields("", limits);
    const element = make("fieldset", { class: "open" }, make("legend", {}, text), make("div", { class: "actions" }, numbers?.element, choice(holds, "There is such a rule")));
    return { element, read: () => (holds.checked ? (numbers?.read() ?? /** @type {Interval} */ ([null, null])) : null) };
  });
  return form({ id: "open", class: "panel stack" }, () => settle(rows.map(({ read }) => read())),
    make("h2", { tabindex: -1 }, "These do not carry over by themselves"),
    make("p", { class: "remark" }, "Each is a guess. Put right any that is wrong for these days and people."),
    ...rows.map(({ element }) => element), make("div", {}, make("button", { id: "settle", class: "primary" }, "Use these limits")));
}

/** @param {Job} job @param {URLSearchParams} query It may name the roster that this one comes `after`, or one to `renew`. */
export async function periodScreen({ name: job, stage }, query) {
  const [after, renew] = [query.get("after"), query.get("renew")];
  const body = make("div", { class: "stack" });
  /** @param {object} asked */
  const start = (asked) => attempt(async () => {
    const started = await call("start_roster", { job, new: { after, renew, ...asked } });
    if ("open" in started) {
      fill(body, openLimits(started.open, (answers) => start({ ...asked, answers })));
      body.querySelector("h2")?.focus();
      return;
    }
    sessionStorage.setItem("notes", JSON.stringify(started.notes));
    location.replace(addressOf(job, "roster", started.id));
  });
  const screen = make("div", { class: "stack" }, make("h1", {}, renew ? "Take the new rules" : after ? "The next roster" : "A new roster"),
    stage !== "taught" && make("p", { class: "banner" }, "The teaching is not finished, so some rules may be missing."), body);
  if (renew) {
    await start({});
    return screen;
  }

  const period = await call("next_period", { job, after, today: today() });
  const [days, people] = period ? [daysFields(period), peopleFields(period)] : [];
  const tab = make("input", { type: "text" });
  const bring = () => attempt(async () => {
    const [sheet] = await upload([...(own.files ?? [])], (await call("overview")).largest_upload);
    own.value = "";
    if (sheet) await start({ sheet: sheet.path, tab: tab.value.trim() || null, change: { like: people?.read().like } });
  });
  const own = make("input", { id: "own-sheet", type: "file", hidden: true, onchange: bring });
  fill(body, make("div", { class: "columns wide-first" },
    form({ class: "panel stack start" }, () => start({ change: { ...days?.read(), ...people?.read() } }),
      make("h2", {}, period ? "Its days and people" : "An empty one"), days?.element, people?.element, make("button", { id: "begin", class: "primary" }, "Start the roster")),
    panel("Or start from your own sheet", {},
      make("p", { class: "remark" }, "It gives the days, the people and the layout of the download. What you have filled in is pinned."),
      field("Its tab, if it has several rosters", tab), make("div", {}, button("Choose a sheet", {}, () => own.click()), own))));
  return screen;
}
