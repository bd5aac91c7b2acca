// The first screen: bringing files, choosing some from the folder, or going on with earlier work.

import { addressOf, attempt, call, upload } from "./api.js";
import { button, choice, counted, make, panel } from "./dom.js";

const STAGES = { new: "Not begun", under_way: "Under way", taught: "Taught" };

/** The address of the screen that says what was understood. @param {"sheets" | "ontology"} screen @param {string[]} files */
export function startAddress(screen, files) {
  return `#/${screen}?${new URLSearchParams(files.map((file) => ["file", file]))}`;
}

/** What to call a job that starts from `files`, unless that name is taken. @param {string[]} files */
export async function suggestName(files) {
  const parts = files[0].split(/[\\/]/);
  const isFolder = files.length > 1 && parts.length > 1 && parts[0] !== "uploads";
  const stem = (isFolder ? parts[0] : (parts.at(-1) ?? "")).split(".")[0].replace(files.length > 1 ? /[-_ ]*\d+$/ : /$/, "") || "job";
  const taken = (await call("overview")).jobs.map(({ name }) => name);
  let name = stem;
  for (let number = 2; taken.includes(name); number += 1) name = `${stem}-${number}`;
  return name;
}

/** @param {FileEntry[]} files */
function start(files) {
  if (files.length === 0) throw new Error("Tick the files to start from.");
  location.hash = startAddress(files.every((file) => file.is_sheet) ? "sheets" : "ontology", files.map(({ path }) => path));
}

/** @param {number} largest */
function dropZone(largest) {
  const bring = (/** @type {FileList | null | undefined} */ files) => files?.length && attempt(async () => start(await upload([...files], largest)));
  const input = make("input", { id: "files", type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => bring(input.files));
  const zone = make("div", { id: "drop", class: "drop" },
    make("p", { class: "lead" }, "Drop your files here"),
    button("Choose files", { id: "choose", class: "primary" }, () => input.click()), input,
    make("p", { class: "remark" }, `They are copied into the folder, and never leave this computer. Each may have up to ${largest / 2 ** 20} MiB.`));
  for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    zone.addEventListener(name, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", name === "dragover");
      if (name === "drop") bring(event.dataTransfer?.files);
    });
  }
  return zone;
}

/** @param {string} title @param {string} bring @param {string} leave */
function offer(title, bring, leave) {
  return make("div", {}, make("h2", {}, title), make("p", {}, bring), make("p", { class: "remark" }, leave));
}

/** @param {Job} job */
function jobItem({ name, kind, stage, rosters, changed }) {
  const when = new Date(changed * 1000).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const facts = [kind === "class" ? "A class" : "Rules", rosters.length > 0 && counted(rosters.length, "roster"), when].filter(Boolean).join(" · ");
  return make("li", {}, make("a", { href: addressOf(name) },
    make("span", {}, make("b", {}, name), make("span", { class: "remark" }, facts)), make("span", { class: `badge ${stage}` }, STAGES[stage])));
}

/** Those in a folder below are ticked together, or one by one. @param {FileEntry[]} files */
function fileChooser(files) {
  const boxes = new Map(files.map((file) => [file, make("input", { type: "checkbox" })]));
  const box = (/** @type {FileEntry} */ file) => /** @type {HTMLInputElement} */ (boxes.get(file));
  const groups = [...Map.groupBy(files, ({ path }) => path.match(/^(.*)[\\/]/)?.[1] ?? "")].map(([folder, own]) => {
    const each = own.map((file) => choice(box(file), file.path.slice(folder && folder.length + 1 || 0)));
    if (!folder) return make("div", {}, ...each);
    const tickAll = button("Tick all of these", { class: "small" }, () => {
      for (const file of own) box(file).checked = true;
    });
    return make("details", {}, make("summary", {}, `${folder} (${counted(own.length, "file")})`), tickAll, ...each);
  });
  const go = button("Start from the ticked files", { id: "start" }, () => attempt(() => start(files.filter((file) => box(file).checked))));
  return [make("div", { class: "files" }, ...groups), make("div", {}, go)];
}

export async function homeScreen() {
  const { folder, jobs, files, largest_upload } = await call("overview");
  return make("div", { class: "stack" },
    make("section", { class: "panel hero" },
      make("div", { class: "stack" },
        make("h1", {}, "You know what is right. Querent asks, and writes the rules."),
        make("div", { class: "offers" },
          offer("Rosters", "Bring past rosters, as a workbook or CSV files.", "Leave with your rules in plain words, and next month’s roster."),
          offer("Classes", "Bring an ontology, with its data or without.", "Leave with a class, its members, OWL and SPARQL."))),
      dropZone(largest_upload)),
    make("div", { class: "columns" },
      jobs.length > 0 && panel("Go on with earlier work", {}, make("ul", { id: "jobs", class: "jobs" }, ...jobs.map(jobItem))),
      files.length > 0 && panel("Or start from files in the folder", {}, ...fileChooser(files))),
    make("p", { class: "remark" }, `Everything is kept in ${folder}`));
}
