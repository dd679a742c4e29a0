// Builds elements. Users' text only ever becomes a text node or an attribute's value.

/**
 * Shows the characters that would hide or reorder the text around them.
 * @param {string} text
 */
export function visible(text) {
  return text.replace(
    /(?!\t)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, visible(String(value)));
  }
  for (const child of children.flat()) {
    if (child) element.append(typeof child === "string" ? visible(child) : child);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} attributes
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * jitgate's own sentences set commands and keys in backticks.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/**
 * Unlike scrollIntoView(), this leaves the page itself where it is.
 * @param {Element} pane which is positioned
 * @param {HTMLElement} item
 */
export function scrollWithin(pane, item) {
  const offset = item.offsetTop - pane.scrollTop;
  if (offset < 0 || offset + item.offsetHeight > pane.clientHeight)
    pane.scrollTop = item.offsetTop - pane.clientHeight / 2;
}

/**
 * The element around an event's target that fits `selector`.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export function hit(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/**
 * Makes the items of a container one stop for Tab, with the arrow keys moving among them.
 * @param {Element} container
 * @param {string} selector
 * @param {[string, string]} keys for the previous and the next
 */
export function rove(container, selector, keys = ["ArrowUp", "ArrowDown"]) {
  /** @returns {HTMLElement[]} */
  const items = () => [
    .../** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll(selector)),
  ];
  const first = items()[0];
  if (first) first.tabIndex = 0;
  container.addEventListener("focusin", (event) => {
    const item = hit(event, selector);
    if (!item) return;
    for (const other of container.querySelectorAll('[tabindex="0"]'))
      other.setAttribute("tabindex", "-1");
    item.tabIndex = 0;
  });
  container.addEventListener("keydown", (event) => {
    const item = hit(event, selector);
    const key = /** @type {KeyboardEvent} */ (event).key;
    const choice = [...keys, "Home", "End"].indexOf(key);
    if (!item || choice < 0) return;
    event.preventDefault();
    const all = items();
    const at = all.indexOf(item);
    [all[at - 1], all[at + 1], all[0], all.at(-1)][choice]?.focus();
  });
}
