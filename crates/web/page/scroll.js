// Scrolls long lists, which may make their rows only when those come into view.

/** @import { Refusal } from "./pointer.js" */
import { oweFrame } from "./turns.js";

/** @type {Element[]} What the last reading found to hold more than it shows. */
let scrollers = [];
/** @type {Map<Element, {start: number, hasWrapped: boolean, isDone: boolean}>} */
const tours = new Map();

/** @param {Element} element @returns {boolean} */
function overflows(element) {
  return element.clientHeight > 0 && element.scrollHeight > element.clientHeight * 1.2;
}

export function forgetScrollers() {
  const page = document.scrollingElement;
  scrollers = page && overflows(page) ? [page] : [];
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
export function noteScroller(element, style) {
  const scrolls = style.overflowY === "auto" || style.overflowY === "scroll";
  if (scrolls && !(element instanceof HTMLTextAreaElement) && !scrollers.includes(element) && overflows(element))
    scrollers.push(element);
}

/** @param {Element} element @returns {boolean} */
function isAtEnd(element) {
  return element.scrollTop + element.clientHeight >= element.scrollHeight - 2;
}

/** @returns {boolean} */
export function hasMoreBelow() {
  return !scrollers.every(isAtEnd);
}

/** @param {Element} element @param {number} top */
function moveTo(element, top) {
  element.scrollTo({ top, behavior: "instant" });
  oweFrame();
}

/** @returns {{done: boolean}} */
export function scrollToEnds() {
  for (const element of scrollers) moveTo(element, element.scrollHeight);
  return { done: true };
}

/**
 * Takes each list one view further on a tour: down to its end, then from its top back to where it was.
 * @param {boolean} isFirst @returns {{done: boolean} | Refusal} A refusal once every tour is over.
 */
export function tour(isFirst) {
  if (isFirst) tours.clear();
  let hasMoved = false;
  for (const element of scrollers) {
    const state = tours.get(element) ?? { start: element.scrollTop, hasWrapped: false, isDone: false };
    tours.set(element, state);
    if (state.isDone) continue;
    const wraps = isAtEnd(element);
    const next = wraps ? 0 : element.scrollTop + element.clientHeight * 0.9;
    state.isDone = wraps ? state.hasWrapped || state.start === 0 : state.hasWrapped && next >= state.start;
    state.hasWrapped ||= wraps;
    moveTo(element, state.isDone ? state.start : next);
    hasMoved = true;
  }
  return hasMoved ? { done: true } : { refusal: "gone" };
}
