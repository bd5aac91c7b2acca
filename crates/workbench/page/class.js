// A class that was taught: its members with their reasons, the other candidates, and its downloads.

import { addressOf, attempt, call, download, post, request } from "./api.js";
import { button, counted, field, fill, list, make, panel, select, withNames } from "./dom.js";
import { LANGUAGES, TYPING } from "./ontology.js";

/** @param {Reason} reason @returns {HTMLElement} */
function reasonTree({ subject, concept, holds, statements, absent, caveats, parts }) {
  return make("div", { class: "reason" },
    make("p", {}, make("b", {}, subject), holds ? " fits " : " does not fit ", make("code", {}, concept)),
    list([...statements, absent, ...caveats].filter(Boolean), { class: "remark" }), ...parts.map(reasonTree));
}

/** Says that a member does not belong, and goes on with the questions. @param {string} job @param {string} iri */
async function object(job, iri) {
  const path = `jobs/${encodeURIComponent(job)}`;
  // The run takes a label once it has loaded.
  while (!(await (await request(`${path}/state`)).json()).scene);
  await post(`${path}/reply`, { serial: null, reply: { action: "name", name: iri, belongs: false } });
  location.hash = addressOf(job, "teach");
}

/** Its reason is fetched when it is opened. @param {string} job @param {boolean} takesLabels @param {{name: string, iri: string}} member */
function memberItem(job, takesLabels, { name, iri }) {
  const why = make("div");
  const item = make("details", {}, make("summary", {}, name), why);
  item.addEventListener("toggle", () => attempt(async () => {
    const reason = await call("why", { job, thing: iri });
    const wrong = takesLabels && button("It does not belong", { class: "small danger" }, () => attempt(() => object(job, iri)));
    fill(why, make("p", { class: "remark" }, iri), reasonTree(reason), wrong);
  }, why), { once: true });
  return make("li", {}, item);
}

/** @param {string} job @param {boolean} takesLabels */
async function membersPanel(job, takesLabels) {
  const input = make("input", { id: "member-search", type: "search", autocomplete: "off" });
  const count = make("p", { id: "matching", class: "remark", role: "status" });
  const members = make("ul", { id: "members", class: "members" });
  const more = button("Show more", { class: "small" }, () => attempt(() => load(members.children.length)));
  let searches = 0;
  /** @param {number} skipped */
  async function load(skipped) {
    searches += 1;
    const own = searches;
    const { total, listed } = await call("members", { job, text: input.value, skipped });
    if (own !== searches) return;
    if (skipped === 0) fill(members);
    members.append(...listed.map((member) => memberItem(job, takesLabels, member)));
    count.textContent = `${counted(total, input.value.trim() ? "match" : "member", input.value.trim() ? "matches" : "members")}. Open one to see why it belongs.`;
    more.hidden = members.children.length >= total;
  }
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => attempt(() => load(0)), TYPING);
  });
  await load(0);
  return panel("Members", {}, field("Search", input), count, members, make("div", {}, more));
}

/** @param {Rival} rival */
function rivalItem({ manchester, covers, differs_on }) {
  const differences = differs_on.map(({ name, covered }) => `${covered ? "takes in" : "leaves out"} ${name}`);
  return make("div", {}, make("code", {}, manchester), make("span", { class: "remark" }, [`Covers ${covers.toLocaleString("en")}`, ...differences].join("; ")));
}

/** @param {string} job */
function downloadsPanel(job) {
  const iri = make("input", { id: "iri", type: "text", value: `urn:querent:${encodeURIComponent(job)}`, spellcheck: "false" });
  const save = (/** @type {string} */ format) => () => attempt(() => download("download_class", { job, format, iri: iri.value.trim() }));
  return panel("Take it with you", {}, field("The IRI of the new class", iri),
    make("div", { class: "actions" },
      button("OWL, for Protégé", { id: "owl", class: "primary" }, save("owl")),
      button("SPARQL", { id: "sparql-raw" }, save("sparql-raw")),
      button("SPARQL, with a reasoner", { id: "sparql" }, save("sparql")),
      button("Members as CSV", { id: "csv" }, save("csv"))));
}

/** @param {string} job @param {string} language */
function languageField(job, language) {
  const control = select(LANGUAGES.some(([own]) => own === language) ? LANGUAGES : [[language, language], ...LANGUAGES], { id: "language" });
  control.value = language;
  const go = button("Go on teaching", { id: "go-on" }, () => attempt(async () => {
    if (control.value !== language) await call("change_language", { job, language: control.value });
    location.hash = addressOf(job, "teach");
  }));
  return make("div", { class: "actions" }, field("To name one that is missing, or to choose a richer language", control), go);
}

/** @param {string} job */
export async function classScreen(job) {
  const { expression, is_finished, members, things, language, rivals, caveats } = await call("class", { job });
  const takesLabels = things !== null;
  const covers = `It covers ${members.toLocaleString("en")}${takesLabels ? ` of ${things.toLocaleString("en")}` : ""}.`;
  return make("div", { class: "stack" },
    make("section", { class: "panel stack" },
      make("h1", {}, is_finished ? "Your class" : "The best class so far"),
      make("p", { id: "expression", class: "expression" }, expression), make("p", {}, covers),
      list(caveats.map(withNames), { id: "caveats", class: "caveats" }), takesLabels && languageField(job, language)),
    make("div", { class: "columns" },
      await membersPanel(job, takesLabels),
      make("div", { class: "stack" }, downloadsPanel(job),
        rivals.length > 1 && panel("Other candidates", { id: "rivals" }, list(rivals.slice(1).map(rivalItem))))));
}
