// Building elements. Users' names only ever become text nodes and attribute values.

/**
 * An attribute that is a function listens to the event of its name, after `on`.
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (typeof value === "boolean") element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export function make(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export function makeSvg(tag, attributes, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replaces what is in an element. @param {Element} element @param {Child[]} children */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => typeof child === "string" || child instanceof Node));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** It ignores the second click of a double click. @param {Child | Child[]} text @param {Attributes} attributes @param {() => unknown} action */
export function button(text, attributes, action) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 || element.ariaDisabled === "true" || action();
  /** @type {HTMLButtonElement} */
  const element = make("button", { type: "button", onclick, ...attributes }, ...[text].flat());
  return element;
}

/** A form that calls `action` in place of being sent. @param {Attributes} attributes @param {() => unknown} action @param {Child[]} children */
export function form(attributes, action, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    action();
  };
  return make("form", { onsubmit, ...attributes }, ...children);
}

/** @param {string} label @param {Element} control */
export function field(label, control) {
  return make("label", { class: "field" }, make("span", {}, label), control);
}

/** A box or a radio button, before its text. @param {HTMLInputElement} input @param {Child[]} text */
export function choice(input, ...text) {
  return make("label", { class: "choice" }, input, make("span", {}, ...text));
}

/** @param {[string, string][]} options Each a value and its text. @param {Attributes} attributes */
export function select(options, attributes = {}) {
  return make("select", attributes, ...options.map(([value, text]) => make("option", { value }, text)));
}

/** @param {string[]} names @returns {[string, string][]} */
export function asOptions(names) {
  return names.map((name) => [name, name]);
}

/** @param {string} title @param {Attributes} attributes @param {Child[]} children */
export function panel(title, attributes, ...children) {
  return make("section", { class: "panel", ...attributes }, make("h2", {}, title), ...children);
}

/** Nothing, if there are no `items`. @param {Child[]} items @param {Attributes} attributes */
export function list(items, attributes = {}) {
  return items.length > 0 && make("ul", attributes, ...items.map((item) => make("li", {}, item)));
}

/** The program puts names between backticks. @param {string} text */
export function withNames(text) {
  return make("span", {}, ...text.split("`").map((part, at) => (at % 2 ? make("b", {}, part) : part)));
}

/** Such as "1 day" and "1,200 days". @param {number} count @param {string} one */
export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A box that scrolls sideways, and says so while there is more to the right. @param {string} label @param {Element} content */
export function scroller(label, content) {
  const box = make("div", { class: "scroller", role: "group", "aria-label": label, tabindex: content.querySelector("button") ? null : 0 }, content);
  const sign = make("p", { class: "more", "aria-hidden": "true", hidden: true }, "More to the right →");
  const look = () => {
    sign.hidden = box.scrollWidth <= box.clientWidth + 1;
    sign.classList.toggle("passed", box.scrollLeft + box.clientWidth >= box.scrollWidth - 2);
  };
  box.addEventListener("scroll", look);
  new ResizeObserver(look).observe(box);
  return make("div", { class: "scrolling" }, sign, box);
}
