// The rules that were taught, and what they do not promise.

import { addressOf, call } from "./api.js";
import { ask } from "./dialog.js";
import { button, field, fill, list, make, panel, withNames } from "./dom.js";
import { rulesList } from "./rules.js";

/** @param {string} job */
function teachMore(job) {
  const name = make("input", { type: "text", required: true, value: `${job}-revised` });
  const begin = async () => {
    await call("start_revision", { job, name: name.value.trim() });
    location.hash = addressOf(name.value.trim(), "teach");
  };
  const about = make("p", {}, "A new job starts from these rules, and shows you whole rosters to find any that is missing.");
  ask("Look for missing rules", [about, field("Call that job", name)], [["Start", begin]]);
}

/** @param {Job} job */
export async function taughtScreen({ name: job, stage, has_config }) {
  const caveats = make("div");
  const rules = rulesList(async (edit) => {
    await call("edit_rule", { job, whose: "taught", edit });
    await load();
  });
  async function load() {
    const listed = await call("rules", { job, whose: "taught" });
    rules.update(listed);
    fill(caveats, list(listed.caveats.map(withNames), { id: "caveats", class: "caveats" }) || make("p", { class: "remark" }, "Nothing was left open."));
  }
  await load();
  const isUnfinished = has_config && stage !== "taught";
  const more = isUnfinished ? make("a", { class: "button", href: addressOf(job, "teach") }, "Go on teaching") : button("Look for missing rules", {}, () => teachMore(job));
  return make("div", { class: "stack" },
    make("div", { class: "heading" }, make("h1", {}, "Your rules"), make("div", { class: "actions" }, more, make("a", { class: "button primary", href: addressOf(job, "period") }, "Start a roster"))),
    make("div", { class: "columns wide-first" }, panel("Rules and wishes", {}, rules.element), panel("What they do not promise", {}, caveats)));
}
