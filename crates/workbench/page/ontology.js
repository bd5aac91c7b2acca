// What was understood of an ontology, and the search for a first example.

import { addressOf, attempt, call, showError } from "./api.js";
import { button, choice, counted, field, fill, form, make, panel, select } from "./dom.js";
import { suggestName } from "./home.js";

/** @type {[string, string][]} */
export const LANGUAGES = [
  ["EL", "EL: “and” and “some”, in few questions"],
  ["ALC", "ALC: also “or”, “not”, numbers and names"],
  ["ALCQI", "ALCQI: also counts and inverses"],
];
/** In milliseconds: the search waits so long for another letter. */
export const TYPING = 120;

/** Each can be kept out of the class. @param {Counted[]} all @param {Set<string>} excluded It is changed in place. */
function counts(all, excluded) {
  const most = Math.max(1, ...all.map(({ count }) => count));
  const item = (/** @type {Counted} */ { name, iri, count }) => {
    const box = make("input", { type: "checkbox", checked: true });
    box.addEventListener("change", () => (box.checked ? excluded.delete(iri) : excluded.add(iri)));
    return make("li", { title: iri }, choice(box, name), make("meter", { value: count, max: most, "aria-hidden": "true" }), make("span", {}, count.toLocaleString("en")));
  };
  const SHOWN = 8;
  const [first, rest] = [all.slice(0, SHOWN), all.slice(SHOWN)].map((part) => make("ul", { class: "counts" }, ...part.map(item)));
  return [first, all.length > SHOWN && make("details", {}, make("summary", {}, `${all.length - SHOWN} more`), rest)];
}

/** @param {(text: string) => Promise<Match[]>} find */
function exampleSearch(find) {
  const input = make("input", { id: "example", type: "search", autocomplete: "off" });
  const found = make("div", { id: "found", class: "found", role: "radiogroup", "aria-label": "What was found" });
  const chosen = () => /** @type {HTMLInputElement | null} */ (found.querySelector(":checked"))?.value;
  let searches = 0;
  async function search() {
    searches += 1;
    const own = searches;
    const text = input.value.trim();
    const matches = text ? await find(text) : [];
    if (own !== searches) return;
    const option = (/** @type {Match} */ { name, iri, description }, /** @type {number} */ at) =>
      choice(make("input", { type: "radio", name: "example", value: iri, checked: at === 0 }), make("b", {}, name), make("span", { class: "remark" }, description ?? iri));
    fill(found, ...matches.map(option), text && matches.length === 0 && make("p", { class: "remark" }, "Nothing has that in its name."));
  }
  let timer = 0;
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => attempt(search), TYPING);
  });
  return { input, found, chosen, search };
}

/** @param {{files: string[], skip_missing_imports: boolean}} ontology @param {Census} census */
async function panels(ontology, census) {
  /** @type {Set<string>} */
  const excluded = new Set();
  const among = select([["Individuals", "Individuals"], ["Classes", "Classes"]], { id: "among", onchange: () => attempt(example.search) });
  among.value = census.among;
  const example = exampleSearch((text) => call("search", { ...ontology, text, among: among.value }));
  const language = select(LANGUAGES, { id: "language" });
  const name = make("input", { id: "job-name", type: "text", required: true, value: await suggestName(ontology.files) });
  const error = make("div", { role: "alert" });
  const begin = () => attempt(async () => {
    if (!example.chosen()) await example.search();
    if (!example.chosen()) throw new Error("First search for one that belongs, and choose it.");
    const job = name.value.trim();
    await call("start_class", { ...ontology, name: job, example: example.chosen(), among: among.value, language: language.value, exclude: [...excluded] });
    location.hash = addressOf(job, "teach");
  }, error);

  const basis = census.among === "Individuals" ? "members" : "subclasses";
  return [
    form({ class: "panel stack" }, begin,
      make("h2", {}, "Name one thing that belongs to the class you mean"),
      make("div", { class: "actions" }, field("Search by name", example.input), field("Among", among)), example.found,
      make("div", { class: "actions" }, field("The class may need", language), field("Call this job", name), make("button", { id: "begin", class: "primary" }, "Start the questions")),
      error),
    make("p", { id: "census" }, `It has ${counted(census.classes, "class", "classes")} and ${counted(census.individuals, "individual")}. Untick anything that your class should not rest on. `, census.unused),
    make("div", { class: "columns" },
      panel(`The largest classes, by their ${basis}`, { id: "classes" }, ...counts(census.largest, excluded)),
      census.properties.length > 0 && panel("Properties, by their facts", { id: "properties" }, ...counts(census.properties, excluded))),
  ];
}

/** @param {string[]} files */
export async function ontologyScreen(files) {
  const body = make("div", { class: "stack" });
  /** @param {boolean} skip_missing_imports */
  async function understand(skip_missing_imports) {
    const ontology = { files, skip_missing_imports };
    try {
      fill(body, ...(await panels(ontology, await call("understand_ontology", ontology))));
    } catch (cause) {
      showError(cause, body);
      const lacksImport = !skip_missing_imports && String(cause).includes("import");
      body.append(make("div", { class: "actions" }, lacksImport && button("Go on without the missing imports", {}, () => understand(true)), make("a", { href: "#/" }, "Bring other files")));
    }
  }
  await understand(false);
  return make("div", { class: "stack" }, make("h1", {}, "Which class do you have in mind?"), body);
}
