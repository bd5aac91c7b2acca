// Speaking to the program: calls, their progress and their errors.

import { button, byId, fill, make, withNames } from "./dom.js";

/** What the program refused, with the status that it gave. That is 0 if it did not answer. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const ACCEPTED = 202;

/** @param {string} path @param {RequestInit} options */
export async function request(path, options = {}) {
  const response = await fetch(path, options).catch(() => null);
  if (!response) throw new Refusal("Querent is not running any more. Your work is saved: start it again, and open the address that it prints.", 0);
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response;
}

/** @param {string} path @param {unknown} body */
export function post(path, body) {
  return request(path, { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}

/** Shows that work is going on, with a button to end it. @param {string} stop @param {() => unknown} cancel */
export function showBusy(stop, cancel) {
  const text = make("span", {}, "Working…");
  const bar = make("div", { class: "working" }, make("span", { class: "spinner" }), text, button(stop, { id: "cancel" }, cancel));
  byId("busy").append(bar);
  return { text, bar };
}

/** Waits for the result of a call, however long that takes. @param {string} name @param {object} fields */
async function perform(name, fields) {
  let response = await post("call", { call: name, ...fields });
  if (response.status !== ACCEPTED) return response;

  let { task, progress } = await response.json();
  const cancel = () => request(`tasks/${task}`, { method: "DELETE" }).catch(showError);
  const { text, bar } = showBusy(name === "solve" ? "Stop, and take the best so far" : "Cancel", cancel);
  window.addEventListener("hashchange", cancel);
  try {
    for (;;) {
      if (progress && progress !== text.textContent) text.textContent = progress;
      response = await request(`tasks/${task}`);
      if (response.status !== ACCEPTED) return response;
      ({ progress } = await response.json());
    }
  } finally {
    window.removeEventListener("hashchange", cancel);
    bar.remove();
  }
}

/**
 * @template {keyof Results} Name
 * @param {Name} name @param {object} fields @returns {Promise<Results[Name]>}
 */
export async function call(name, fields = {}) {
  return (await perform(name, fields)).json();
}

/** Has the browser save the file that a call gives. @param {string} name @param {object} fields */
export async function download(name, fields) {
  const response = await perform(name, fields);
  const href = URL.createObjectURL(await response.blob());
  make("a", { href, download: decodeURIComponent(response.headers.get("file-name") ?? "") }).click();
  const LONG_ENOUGH = 60_000;
  setTimeout(() => URL.revokeObjectURL(href), LONG_ENOUGH);
}

/** Copies files into the folder. @param {File[]} files @param {number} largest In bytes. @returns {Promise<FileEntry[]>} */
export async function upload(files, largest) {
  const tooLarge = files.find((file) => file.size > largest);
  if (tooLarge) throw new Error(`${tooLarge.name} is over ${largest / 2 ** 20} MiB. Copy it into the folder yourself, and choose it from the list.`);
  const aborter = new AbortController();
  const { text, bar } = showBusy("Cancel", () => aborter.abort());
  try {
    const entries = [];
    for (const file of files) {
      text.textContent = `Copying ${file.name}…`;
      const response = await request(`upload?name=${encodeURIComponent(file.name)}`, { method: "POST", body: file, signal: aborter.signal });
      entries.push(await response.json());
    }
    return entries;
  } catch (error) {
    throw aborter.signal.aborted ? new Error("The copying was cancelled.") : error;
  } finally {
    bar.remove();
  }
}

/** In `place`, or else at the top of the page. @param {unknown} error */
export function showError(error, place = byId("alert")) {
  const message = error instanceof Error ? error.message : String(error);
  const sentence = message.replace(/^[a-z]+ /, (word) => word.charAt(0).toUpperCase() + word.slice(1));
  fill(place, make("p", { class: "banner bad" }, withNames(sentence)));
  place.scrollIntoView({ block: "nearest" });
}

/** Runs `action`, and shows its error in place of the last one. @param {() => unknown} action */
export async function attempt(action, place = byId("alert")) {
  fill(place);
  try {
    await action();
  } catch (error) {
    showError(error, place);
  }
}

/** The address of a job's screen. @param {string} job @param {string[]} parts */
export function addressOf(job, ...parts) {
  return `#/job/${[job, ...parts].map(encodeURIComponent).join("/")}`;
}
