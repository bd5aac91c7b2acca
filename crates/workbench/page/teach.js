// The screen on which a person answers: the question, what is known so far, and the answers.

import { attempt, post, Refusal, request, showError } from "./api.js";
import { weigh } from "./dialog.js";
import { button, byId, fill, list, make, panel } from "./dom.js";
import { historyPanel } from "./history.js";
import { questionPanel } from "./question.js";
import { rulesList } from "./rules.js";

/** In milliseconds. An answer that comes this soon after another, or after its question, is to a question that nobody has read. */
const [AFTER_ANSWER, AFTER_QUESTION] = [300, 120];
const [CONFLICT, GONE, OBJECTION] = [409, 410, 422];
const STALE = "That was not saved, because the questions had moved on, maybe in another tab. This is the one that is open now.";

/**
 * @typedef {object} Host Where the run is, and what surrounds it.
 * @property {string} path What its routes start with.
 * @property {() => Promise<Rules>} rules
 * @property {((edit: Edit) => Promise<unknown>) | null} edit
 * @property {string} finishText
 * @property {((isEnd: boolean) => unknown) | null} leave Without it, leaving ends the program.
 */

/** @param {Host} host @param {AbortSignal} signal */
export function teach(host, signal) {
  /** It is null while a reply is on its way, and has no serial while the learner thinks. @type {Shown | null} */
  let state = null;
  /** Counts the replies, so that a wait which began before the last one ends. */
  let sent = 0;
  let readyAt = 0;

  const question = questionPanel({ answer, undo, quit, finishText: host.finishText }, signal);
  const history = historyPanel(change);
  const rules = rulesList(host.edit && editRule);
  const words = make("div", { id: "model" });
  const naming = namingForm((name, belongs) => send({ action: "name", name, belongs }));
  const soFar = make("div");
  const known = panel("What is known so far", { id: "known" }, soFar, naming.element);
  const below = make("div", { class: "columns", hidden: true }, known, history.element);

  /** @param {Reply} reply */
  function answer(reply) {
    if (performance.now() < readyAt || !state) return;
    readyAt = performance.now() + AFTER_ANSWER;
    send(reply);
  }

  function undo() {
    return send({ action: "change", number: state?.scene?.history.at(-1)?.number });
  }

  /** @param {Past} past @param {Answer | "wish"} given */
  function change({ number, question: text }, given) {
    if (given !== "wish") return send({ action: "change", number, answer: given });
    if (state) weigh(text, state.importances, (weight) => send({ action: "change_to_wish", number, weight }));
  }

  /** @param {Edit} edit */
  async function editRule(edit) {
    await host.edit?.(edit);
    state = null;
    sent += 1;
    await load();
  }

  async function quit() {
    if (host.leave) return host.leave(state?.scene?.card.kind === "end");
    sent += 1;
    await attempt(() => post(`${host.path}reply`, { serial: null, reply: { action: "quit" } }));
    close("Thank you. The result is in the terminal.");
  }

  /** @param {string} message */
  function close(message) {
    question.close(message, "Your answers are saved. Open this job again to add to them, or to change one.");
    history.element.hidden = naming.element.hidden = true;
  }

  /** @param {Reply} reply */
  async function send(reply) {
    if (!state) return;
    const { serial } = state;
    state = null;
    sent += 1;
    fill(byId("alert"));
    try {
      await post(`${host.path}reply`, { serial, reply });
      if (reply.action === "name") naming.done("");
    } catch (error) {
      const status = error instanceof Refusal ? error.status : 0;
      if (status === OBJECTION && reply.action === "name") naming.done(/** @type {Refusal} */ (error).message);
      // A form of limits shows its own objection.
      else if (status !== OBJECTION || !("common" in reply)) showError(status === CONFLICT ? STALE : error);
    }
    await load();
  }

  /** Asks for the scene until it is one to reply to. The program holds each request for a moment. */
  async function load() {
    const began = sent;
    const isOver = () => sent !== began || signal.aborted;
    try {
      do {
        const next = /** @type {Shown} */ (await (await request(`${host.path}state`)).json());
        if (isOver()) return;
        // Drawing the same wait again would take a button from under the pointer.
        if (next.scene && (next.serial !== null || state === null)) show(next, next.scene);
      } while (!state || state.serial === null);

      const { serial, has_rules } = state;
      if (has_rules) {
        const listed = await host.rules();
        if (isOver()) return;
        rules.update(listed);
      }
      await new Promise((ready) => setTimeout(ready, Math.ceil(readyAt - performance.now())));
      if (!isOver()) document.body.dataset.serial = String(serial);
    } catch (error) {
      if (isOver()) return;
      const hasEnded = error instanceof Refusal && (error.status === GONE || (error.status === 0 && !host.leave));
      close(hasEnded ? "The questions have ended." : "The questions cannot go on.");
      if (!hasEnded) showError(error);
    }
  }

  /** @param {Shown} next @param {Scene} scene */
  function show(next, scene) {
    state = next;
    readyAt = Math.max(readyAt, performance.now() + AFTER_QUESTION);
    below.hidden = false;
    question.update(next, scene);
    history.update(scene.history);
    naming.element.hidden = !scene.can_name;
    /** @type {Element} */ (known.firstElementChild).textContent = scene.card.kind === "end" ? "The result" : "What is known so far";

    const [first, ...rest] = scene.model;
    fill(words, first ? make("p", { class: "expression" }, first) : make("p", { class: "remark" }, "Nothing yet"), list(rest, { class: "plain" }));
    const wanted = next.has_rules ? rules.element : words;
    if (!soFar.contains(wanted)) fill(soFar, wanted);
  }

  load();
  return make("div", { class: "stack" }, question.element, below);
}

/** For a member that is missing, or one too many. @param {(name: string, belongs: boolean) => unknown} name */
function namingForm(name) {
  const input = make("input", { id: "name", type: "text", autocomplete: "off", "aria-describedby": "misnamed" });
  const objection = make("p", { id: "misnamed", class: "objection", role: "alert" });
  const say = (/** @type {boolean} */ belongs) => () => input.value.trim() && name(input.value, belongs);
  const element = make("div", { id: "naming", hidden: true },
    make("label", { for: "name" }, "Is one missing, or one too many? Name it."),
    make("div", { class: "actions" }, input, button("It belongs", { id: "belongs" }, say(true)), button("It does not", { id: "belongs-not" }, say(false))),
    objection);
  /** @param {string} message It is empty if the name was taken. */
  const done = (message) => {
    objection.textContent = message;
    if (!message) input.value = "";
  };
  return { element, done };
}
