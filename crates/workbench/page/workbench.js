// The workbench: which screen an address stands for.

import { addressOf, call, showError } from "./api.js";
import { classScreen } from "./class.js";
import { byId, fill, make } from "./dom.js";
import { homeScreen } from "./home.js";
import { ontologyScreen } from "./ontology.js";
import { periodScreen } from "./period.js";
import { rosterScreen } from "./roster.js";
import { sheetsScreen } from "./sheets.js";
import { taughtScreen } from "./taught.js";
import { teach } from "./teach.js";

/** Ends what the last screen was still doing. */
let leaving = new AbortController();

/** @param {Job} job @param {AbortSignal} signal */
function teachScreen({ name: job, kind }, signal) {
  return teach({
    path: `jobs/${encodeURIComponent(job)}/`,
    rules: () => call("rules", { job, whose: "teaching" }),
    edit: (edit) => call("edit_rule", { job, whose: "teaching", edit }),
    finishText: kind === "class" ? "See the class" : "Make a roster",
    leave: (isEnd) => {
      location.hash = isEnd ? addressOf(job, kind === "class" ? "class" : "roster") : "#/";
    },
  }, signal);
}

/** @param {Job | null} job @param {string} current */
function showTabs(job, current) {
  /** @type {[string, string][]} */
  const uses = job?.kind === "class" ? [["class", "Class"]] : [["rules", "Rules"], ["roster", "Rosters"]];
  const steps = job ? [...(job.has_config ? [["teach", "Teach"]] : []), ...uses] : [];
  const tab = (/** @type {string[]} */ [step, text]) => make("a", { href: addressOf(job?.name ?? "", step), "aria-current": step === current ? "page" : null }, text);
  fill(byId("tabs"), ...steps.map(tab));
  byId("tabs").hidden = !job;
  byId("job").textContent = job?.name ?? "";
  document.title = job ? `${job.name} · Querent` : "Querent";
}

/** Null if it has moved on to another address. @param {string} name @param {string[]} rest @param {URLSearchParams} query @param {AbortSignal} signal */
async function jobScreen(name, [step, id], query, signal) {
  // What was taught is saved before it is used.
  const notice = step && step !== "teach" ? await call("finish", { job: name }) : null;
  const job = await call("job", { job: name });
  const go = (/** @type {string[]} */ ...parts) => {
    if (!signal.aborted) location.replace(addressOf(name, ...parts));
    return null;
  };
  showTabs(job, step === "period" ? "roster" : step);
  if (notice) sessionStorage.setItem("notes", JSON.stringify([notice]));

  if (!step) return job.stage !== "taught" ? go("teach") : go(job.kind === "class" ? "class" : "roster");
  if (step === "teach") return teachScreen(job, signal);
  if (job.kind === "class") return classScreen(name);
  if (!job.has_model) return go("teach");
  if (step === "rules") return taughtScreen(job);
  if (step === "period") return periodScreen(job, query);
  const latest = job.rosters.at(-1);
  if (id) return rosterScreen(job, id, signal);
  return latest ? go("roster", latest) : go("period");
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const { pathname, searchParams } = new URL(location.hash.slice(1) || "/", location.origin);
  const [page, ...rest] = pathname.split("/").slice(1).map(decodeURIComponent);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  delete document.body.dataset.serial;
  delete document.body.dataset.screen;
  fill(byId("alert"));
  fill(byId("screen"));
  if (page !== "job") showTabs(null, "");
  try {
    const files = searchParams.getAll("file");
    const others = { sheets: sheetsScreen, ontology: ontologyScreen }[page] ?? homeScreen;
    const screen = page === "job" ? await jobScreen(rest[0], rest.slice(1), searchParams, signal) : await others(files);
    if (signal.aborted || !screen) return;
    // What the last screen had to tell stands above this one.
    const notes = /** @type {string[]} */ (JSON.parse(sessionStorage.getItem("notes") ?? "[]"));
    sessionStorage.removeItem("notes");
    fill(byId("screen"), notes.length > 0 && make("div", { id: "notes", class: "banner" }, ...notes.map((note) => make("p", {}, note))), screen);
    document.body.dataset.screen = rest[1] ?? (page || "home");
    window.scrollTo(0, 0);
    const heading = screen.querySelector("h1");
    heading?.setAttribute("tabindex", "-1");
    heading?.focus({ preventScroll: true });
  } catch (error) {
    if (signal.aborted) return;
    showError(error);
    fill(byId("screen"), make("h1", {}, "This cannot be opened"), make("p", {}, make("a", { href: "#/" }, "Back to the start")));
    document.body.dataset.screen = "error";
  }
}

window.addEventListener("hashchange", route);
await route();
