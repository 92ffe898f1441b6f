// What reacts to the pointer, though its markup doesn't say so.

import { spy } from "./spy.js";

const CLICKS = new Set(["click", "mousedown", "pointerdown"]);
const HOVERS = new Set(["mouseenter", "mouseover", "pointerenter", "pointerover"]);
const CONTROLS = "a[href], button, input, select, textarea, [role=button], [role=menuitem], [onclick]";
/** Anything taller is a part of the page that listens on behalf of what it holds. */
const TALLEST_CONTROL = 120;

/** @type {WeakSet<object>} */
const clicked = new WeakSet();
/** @type {WeakSet<object>} */
const hovered = new WeakSet();

export function trackListeners() {
  spy(EventTarget.prototype, "addEventListener", (target, [type]) => {
    if (!(target instanceof Element) || typeof type !== "string") return;
    if (CLICKS.has(type)) clicked.add(target);
    else if (HOVERS.has(type)) hovered.add(target);
  });
}

/** @param {Element} element @returns {boolean} */
function isSmall(element) {
  return element !== document.body && element.getBoundingClientRect().height <= TALLEST_CONTROL;
}

/** @param {Element} element @returns {boolean} */
export function handlesClicks(element) {
  if ("onclick" in element && element.onclick !== null) return true;
  return clicked.has(element) && !element.shadowRoot && isSmall(element) && !element.querySelector(CONTROLS);
}

/** @param {Element} element @returns {boolean} */
export function handlesHover(element) {
  const hasHandler = element instanceof HTMLElement && (element.onmouseenter ?? element.onmouseover) !== null;
  return (hasHandler || hovered.has(element)) && isSmall(element);
}

/**
 * A menu that a style sheet opens on hover is a hidden set of controls, inside the small element that opens it.
 * @param {Element} hidden @returns {boolean}
 */
export function mayOpenOnHover(hidden) {
  if (hidden.matches("input, select, textarea, dialog, [hidden]") || !hidden.parentElement) return false;
  return (hidden.matches(CONTROLS) || hidden.querySelector(CONTROLS) !== null) && isSmall(hidden.parentElement);
}
