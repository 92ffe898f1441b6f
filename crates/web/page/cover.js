// What lies on top of what.

/** @import { Widget } from "./widget.js" */
import { labelsOf } from "./names.js";
import { elementAt, holds, nodeOf, parentOf } from "./tree.js";

const MOST_HIT_TESTS = 150;

/** @param {Node} node @param {Element | null} hit @returns {boolean} Whether a click on `hit` is a click on `node`. */
export function reaches(node, hit) {
  if (!(node instanceof Element)) {
    // Text takes no clicks itself, and a slot around it has no box.
    let outer = parentOf(node);
    while (outer instanceof HTMLSlotElement) outer = parentOf(outer);
    return outer !== null && (holds(outer, hit) || hit === node.parentElement);
  }
  const isSlottedInto = hit?.shadowRoot && holds(hit, node) && node.querySelector("slot") !== null;
  return holds(node, hit) || Boolean(isSlottedInto) || labelsOf(node).some((label) => holds(label, hit));
}

/** @param {Element | null} hit @param {Node} node @returns {Element | null} The floating layer that `hit` is part of. */
function layerOver(hit, node) {
  for (let layer = hit; layer && !holds(layer, node); layer = parentOf(layer)) {
    if (["fixed", "absolute"].includes(getComputedStyle(layer).position)) return layer;
  }
  return null;
}

/** @param {Element} layer @returns {boolean} */
function isVeil(layer) {
  const box = layer.getBoundingClientRect();
  return getComputedStyle(layer).position === "fixed" && box.width > innerWidth * 0.9 && box.height > innerHeight * 0.9;
}

/** @param {Widget[]} widgets @param {Set<Widget>} pinned Those that don't scroll with the page. */
export function markCovered(widgets, pinned) {
  const untested = [];
  let tests = 0;
  let veiled = false;
  for (const widget of widgets) {
    const node = widget.interactive && !widget.inert && !widget.covered && nodeOf(widget.id);
    if (!node) continue;
    const [left, top, width, height] = widget.bounds;
    const [x, y] = [left + width / 2, top + height / 2];
    if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight || ++tests > MOST_HIT_TESTS) {
      untested.push(widget);
      continue;
    }
    const hit = elementAt(x, y);
    const layer = reaches(node, hit) ? null : layerOver(hit, node);
    if (layer) widget.covered = true;
    veiled ||= layer !== null && isVeil(layer);
  }
  for (const widget of untested) {
    const isOffCanvas = widget.bounds[0] >= innerWidth;
    if (pinned.has(widget) ? isOffCanvas : veiled) widget.covered = true;
  }
}

/** @param {Element} element @returns {string} A selector that a person can read. */
export function selectorOf(element) {
  if (element.id) return `${element.localName}#${CSS.escape(element.id)}`;
  return [element.localName, ...[...element.classList].slice(0, 2).map((name) => CSS.escape(name))].join(".");
}
