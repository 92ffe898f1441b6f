// Says which element an input was aimed at, in terms that a recorder can look up on the screen.

/** @import { Widget } from "../widget.js" */
import { allRoots, childrenOf, idOf, nodeOf, parentOf } from "../tree.js";

const MOST_TEXT_RUNS = 20;
/** A framework makes such an id up anew for each page. */
const GENERATED_ID = /\d{3}|^\W|:|^(?:ember|mui|radix|react|headlessui|ext-gen)\W?/;

/**
 * @typedef {object} Aim
 * @property {number[]} around The element and all that hold it, from the inside out. A label stands for its control.
 * @property {number[]} texts The first runs of text in it.
 * @property {[string, string]} selector The way out, if no name tells it from the others.
 */

/** @param {Element} element @returns {Generator<Element>} */
export function* outwardsFrom(element) {
  for (let outer = /** @type {Element | null} */ (element); outer; outer = parentOf(outer)) yield outer;
}

/** @param {Element} element @param {number[]} found @returns {number[]} */
function textsIn(element, found) {
  for (const child of childrenOf(element)) {
    if (found.length >= MOST_TEXT_RUNS) break;
    if (child instanceof Element) textsIn(child, found);
    else if (child instanceof Text && child.data.trim()) found.push(idOf(child));
  }
  return found;
}

/** @param {Element} element @param {string} css @returns {boolean} */
function isOnlyMatch(element, css) {
  const matches = [...allRoots()].flatMap((root) => [...root.querySelectorAll(css)]);
  return matches.length === 1 && matches[0] === element;
}

/** @param {Element} element @returns {string | undefined} */
function ownSelector(element) {
  const tag = CSS.escape(element.localName);
  const name = element.getAttribute("name");
  const id = element.getAttribute("id");
  const candidates = [
    id && !GENERATED_ID.test(id) && `#${CSS.escape(id)}`,
    name && `${tag}[name="${CSS.escape(name)}"]`,
    ...[...element.classList].filter((word) => !/\d/.test(word)).map((word) => `${tag}.${CSS.escape(word)}`),
    tag,
  ];
  return candidates.filter((css) => typeof css === "string").find((css) => css && isOnlyMatch(element, css));
}

/** @param {Element} element @returns {string} */
function pathTo(element) {
  const own = ownSelector(element);
  if (own) return own;
  const twins = [...(element.parentNode?.children ?? [])].filter((other) => other.localName === element.localName);
  const last = CSS.escape(element.localName) + (twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : "");
  return element.parentElement ? `${pathTo(element.parentElement)} > ${last}` : last;
}

/** @param {Element} element @param {[string, string]} locator @returns {boolean} */
function findsOnly(element, [kind, expression]) {
  if (kind === "css") return isOnlyMatch(element, expression);
  const found = document.evaluate(expression, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return found.snapshotLength === 1 && found.snapshotItem(0) === element;
}

/** @param {Element} element @param {[string, string] | null} locator The one that a test used. @returns {Aim} */
export function aimAt(element, locator = null) {
  const standIn = (/** @type {Element} */ outer) => (outer instanceof HTMLLabelElement && outer.control) || outer;
  const testId = element.getAttribute("data-testid");
  /** @type {[string, string]} */
  let selector;
  if (testId && isOnlyMatch(element, `[data-testid="${CSS.escape(testId)}"]`)) selector = ["testid", testId];
  else selector = locator && findsOnly(element, locator) ? locator : ["css", pathTo(element)];
  return { around: [...outwardsFrom(element)].map(standIn).map(idOf), texts: textsIn(element, []), selector };
}

/** @param {Widget[]} widgets @returns {(HTMLIFrameElement | HTMLFrameElement)[]} Those that can be seen. */
export function framesAmong(widgets) {
  return widgets
    .filter((widget) => widget.role !== "text")
    .map((widget) => nodeOf(widget.id))
    .filter((node) => node instanceof HTMLIFrameElement || node instanceof HTMLFrameElement);
}
