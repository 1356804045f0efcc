// Whatever comes from the server goes in as text, never as markup.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Sets attributes, and removes those that are null.
 * @template {Element} Kind
 * @param {Kind} node
 * @param {Record<string, string | number | boolean | null>} attributes
 */
export function withAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, String(value));
  }
  return node;
}

let lastId = 0;

/**
 * The node's id, made up if it has none, for a label or a description to refer to.
 * @param {Element} node
 */
export function idOf(node) {
  if (!node.id) node.id = `n${++lastId}`;
  return node.id;
}

/**
 * Leaves unchanged text alone, so that it can be selected and copied.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * The second click of a double click does nothing, and nor does a click while `aria-disabled`.
 * @param {HTMLElement} button
 * @param {() => unknown} action
 */
export function onPress(button, action) {
  button.addEventListener("click", (event) => {
    if (event.detail < 2 && button.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * @param {string} className
 * @param {Node | string} label
 * @param {() => unknown} action
 */
export function button(className, label, action) {
  const made = element("button", className, label);
  made.type = "button";
  onPress(made, action);
  return made;
}

/**
 * Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export function setEnabled(control, enabled) {
  withAttributes(control, { "aria-disabled": enabled ? null : true });
}

/**
 * Whether the key belongs to an input method. Safari ends the composition before it sends the key
 * that ends it, which only its code then gives away.
 * @param {KeyboardEvent} event
 */
export function composes(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
