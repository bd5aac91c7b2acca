// One question with its buttons. Their keys work anywhere on the page.

import { assignment, instance, thing } from "./cards.js";
import { weigh } from "./dialog.js";
import { button, counted, fill, list, make, withNames } from "./dom.js";
import { limitsForm } from "./limits.js";

/** @type {Record<string, string>} */
const KEYS = { y: "yes", n: "no", w: "wish", d: "unknown", "?": "unknown", u: "undo", q: "quit" };

/**
 * @param {{answer: (reply: Reply) => unknown, undo: () => unknown, quit: () => unknown, finishText: string}} actions
 * @param {AbortSignal} signal Ends its hold on the keys.
 */
export function questionPanel({ answer, undo, quit, finishText }, signal) {
  /** @type {Shown | null} */
  let shown = null;
  /** @type {ReturnType<typeof limitsForm> | null} */
  let limits = null;
  /** @type {Set<number>} */
  const marked = new Set();

  const bar = make("progress", { id: "bar", "aria-label": "Progress" });
  const count = make("span", { id: "count", class: "remark" });
  const notice = make("p", { id: "notice", role: "status" });
  const card = make("div", { id: "card" });
  const prompt = make("h1", { id: "prompt", tabindex: -1 }, "Getting ready…");
  const hint = make("p", { id: "hint", class: "remark" });
  const words = { yes: make("span"), no: make("span"), quit: make("span", {}, "Stop for now") };
  /** @param {string} id @param {Child} text @param {string} key @param {string} kind @param {() => unknown} action */
  const control = (id, text, key, kind, action) =>
    button([text, " ", make("kbd", {}, key.toUpperCase())], { id, class: kind, "aria-keyshortcuts": key, hidden: id !== "quit" }, action);
  const controls = {
    yes: control("yes", words.yes, "y", "good", affirm),
    no: control("no", words.no, "n", "danger", () => answer({ action: "answer", answer: "no", culprits: [...marked] })),
    wish: control("wish", "Only a wish", "w", "", wish),
    unknown: control("unknown", "Don’t know", "d", "", () => answer({ action: "answer", answer: "unknown" })),
    undo: control("undo", "Undo", "u", "quiet", undo),
    quit: control("quit", words.quit, "q", "quiet", quit),
  };
  const element = make("section", { class: "panel question", "aria-label": "The question" },
    make("div", { class: "progress" }, bar, count), notice, make("div", { "aria-live": "polite" }, prompt, card),
    make("div", { id: "controls" }, hint, make("div", { class: "actions" }, ...Object.values(controls))));

  function affirm() {
    if (!limits) return answer({ action: "answer", answer: "yes" });
    const typed = limits.read();
    if (typed) answer({ action: "limits", ...typed });
  }

  function wish() {
    const asked = shown?.scene?.card;
    const typed = limits ? limits.read() : {};
    if (shown && asked && "text" in asked && typed) weigh(asked.text, shown.importances, (weight) => answer({ action: "wish", weight, ...typed }));
  }

  /** @param {Scene} scene @returns {Child[]} */
  function content({ card: asked, caveats }) {
    switch (asked.kind) {
      case "assignment":
        return asked.grids.flatMap((grid) => assignment(grid, asked.can_point ? marked : null, card.clientWidth));
      case "sentence":
        return [make("p", { class: "rule" }, `${asked.text}.`)];
      case "limits":
        return [make("p", { class: "rule" }, asked.text), asked.remark && make("p", { class: "remark" }, asked.remark), limits?.element,
          asked.objection && make("p", { class: "objection", role: "alert" }, asked.objection)];
      case "instance":
        return [instance(asked.picture, shown?.diagram ?? null)];
      case "thing":
        return [thing(asked.portrait)];
      case "waiting":
        return [make("span", { class: "spinner" })];
      default:
        return [list(caveats.map(withNames), { id: "caveats", class: "caveats" })];
    }
  }

  /** @param {Scene} scene */
  function hintFor({ card: asked, is_check }) {
    if (asked.kind === "end") return "Read the result below. You can still change an answer.";
    if (is_check) return "This is asked once more, to be sure.";
    return asked.kind === "assignment" && asked.can_point ? "If not, you can mark the cells of one clash before you say no." : "";
  }

  /** @param {Shown} next @param {Scene} scene */
  function update(next, scene) {
    const { card: asked, history, left } = scene;
    const isEnd = asked.kind === "end";
    const isQuestion = !isEnd && asked.kind !== "waiting";
    const hadFocus = element.contains(document.activeElement) || document.activeElement === document.body;
    shown = next;
    marked.clear();
    // After an objection the numbers stay as they were typed.
    limits = asked.kind === "limits" ? (asked.objection && limits) || limitsForm(asked.subsets, affirm) : null;

    Object.assign(bar, { max: Math.max(1, history.length + left), value: isEnd ? history.length + 1 : history.length });
    count.textContent = isQuestion ? `Question ${history.length + 1}, about ${left} to go` : counted(history.length, "answer");
    notice.textContent = scene.notice;
    prompt.textContent = asked.prompt;
    hint.textContent = hintFor(scene);
    element.dataset.kind = asked.kind;
    fill(card, ...content(scene));

    words.yes.textContent = limits ? "These are the limits" : "Yes";
    words.no.textContent = limits ? "No such rule" : "No";
    words.quit.textContent = isEnd ? finishText : "Stop for now";
    controls.quit.className = isEnd ? "primary" : "quiet";
    controls.yes.hidden = controls.no.hidden = controls.unknown.hidden = !isQuestion;
    controls.wish.hidden = !(limits || (asked.kind === "sentence" && asked.can_wish));
    controls.undo.hidden = history.length === 0;
    if (!hadFocus) return;
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
    const isFocusLost = !element.contains(document.activeElement) || document.activeElement?.hasAttribute("hidden");
    (card.querySelector("input") ?? (isFocusLost ? prompt : null))?.focus({ preventScroll: true });
  }

  /** @param {string} message @param {string} advice */
  function close(message, advice) {
    fill(element, prompt, make("p", { class: "remark" }, advice));
    prompt.textContent = message;
  }

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    // In a list letters choose a name, and in a text field they spell one.
    const isTyping = target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type !== "number");
    const isForUs = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey || isTyping || document.querySelector("dialog[open]"));
    const pressed = document.getElementById(KEYS[key.toLowerCase()] ?? "");
    if (!isForUs || !pressed || pressed.hidden) return;
    event.preventDefault();
    pressed.click();
  }, { signal });
  let width = window.innerWidth;
  window.addEventListener("resize", () => {
    if (window.innerWidth !== width && shown?.scene?.card.kind === "assignment") fill(card, ...content(shown.scene));
    width = window.innerWidth;
  }, { signal });

  return { element, update, close };
}
