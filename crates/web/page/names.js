// Accessible names.

import { keyCatcherOf, namesakesOf } from "./editors.js";
import { PRESSED_ROLES, TICKED_ROLES } from "./roles.js";
import { childrenOf, collapse } from "./tree.js";

/** @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
const labelsByRoot = new Map();

export function forgetLabels() {
  labelsByRoot.clear();
}

/**
 * `element.labels` scans the whole page each time, so all labels are indexed at once.
 * @param {Element} control @returns {HTMLLabelElement[]}
 */
export function labelsOf(control) {
  if (!("labels" in control)) return [];
  const root = /** @type {Document | ShadowRoot} */ (control.getRootNode());
  let index = labelsByRoot.get(root);
  if (!index) {
    index = new Map();
    for (const label of root.querySelectorAll("label")) {
      if (label.control) index.set(label.control, [...(index.get(label.control) ?? []), label]);
    }
    labelsByRoot.set(root, index);
  }
  return index.get(control) ?? [];
}

/** @param {Element} element @param {Element} named @returns {string} */
function contentOf(element, named) {
  let text = "";
  for (const child of childrenOf(element)) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || child === named || child.getAttribute("aria-hidden") === "true") continue;
    if (child.matches("input, select, textarea, script, style")) continue;
    if (child instanceof SVGTitleElement) text += ` ${child.textContent} `;
    if (child instanceof SVGTitleElement || child instanceof SVGDescElement) continue;
    const style = getComputedStyle(child);
    if (style.display === "none" || style.visibility !== "visible") continue;
    const stated = child.getAttribute("aria-label") ?? child.getAttribute("alt");
    const inner = stated ? ` ${stated} ` : contentOf(child, named) || (child.getAttribute("title") ?? "");
    text += style.display === "inline" && child.localName !== "br" ? inner : ` ${inner} `;
  }
  return text;
}

/**
 * Text that a style sheet draws, such as a close button's cross. Icon fonts' private characters say nothing.
 * @param {Element} element @returns {string}
 */
function drawnText(element) {
  const drawn = ["::before", "::after"].map(
    (pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1],
  );
  return drawn.join("").replace(/\p{Private_Use}/gu, "");
}

/** @param {Element} element @returns {string} */
function referencedName(element) {
  const references = element.getAttribute("aria-labelledby");
  if (!references) return "";
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const sources = references.split(/\s+/).map((id) => root.getElementById(id));
  return sources
    .map((source) => (source ? source.getAttribute("aria-label") || contentOf(source, element) : ""))
    .join(" ");
}

/** @param {Element} element @param {string} role @returns {string} */
function nativeName(element, role) {
  if (element instanceof HTMLInputElement && role === "button" && element.type !== "file") {
    return (
      element.alt || element.value || (element.type === "reset" ? "Reset" : element.type === "button" ? "" : "Submit")
    );
  }
  const labelled = labelsOf(element)
    .map((label) => contentOf(label, element))
    .join(" ");
  if (labelled.trim()) return labelled;
  if (keyCatcherOf(element))
    return (
      namesakesOf(element)
        .map((namesake) => nameOf(namesake, "textbox"))
        .find(Boolean) ?? ""
    );
  if (element instanceof HTMLImageElement) return element.alt;
  if (PRESSED_ROLES.has(role) || role === "heading" || role === "tooltip" || role === "generic") {
    // What a style sheet draws in a box is its tick.
    return contentOf(element, element).trim() || (TICKED_ROLES.has(role) ? "" : drawnText(element));
  }
  const isCaptioned = role === "group" || role === "radiogroup" || role === "table" || role === "figure";
  const caption = isCaptioned && element.querySelector(":scope > :is(legend, caption, figcaption)");
  return caption ? contentOf(caption, element) : "";
}

/** @param {Element} element @param {string} role @returns {string} */
export function nameOf(element, role) {
  const name =
    referencedName(element).trim() || element.getAttribute("aria-label")?.trim() || nativeName(element, role);
  return collapse(name).trim();
}
