// Works out which hover brought a control out, so that only those hovers become steps.

import { handlesHover } from "../affordance.js";
import { now, realSetTimeout } from "../timers.js";
import { allRoots, holds } from "../tree.js";
import { outwardsFrom } from "./aim.js";

const REVEALABLE = "a, button, input, select, textarea, li, [role], [onclick], [tabindex]";
const HOVER_EVENTS = /^(?:mouse|pointer)(?:over|enter)$/;
const REACT_HOVERS = ["onMouseEnter", "onMouseOver", "onPointerEnter", "onPointerOver", "onPointerMove"];
/** A menu may open at once, or after a pause that keeps a passing pointer from opening it. */
const SCANS_AFTER = [0, 120, 400, 800];
const TALLEST_CARD = 500;
const MOST_SCANNED = 3000;

/** @type {Set<Element>} */
let shown = new Set();
/** @type {WeakMap<Element, Element>} For each control that a hover has brought out, what was hovered over. */
let openers = new WeakMap();
/** @type {Set<Node>} What scripts have added or restyled since the last scan. */
const touched = new Set();
/** @type {Element | null} What the pointer has moved to since the last click or key. */
let underPointer = null;
let hoverRanScript = false;
let lastScan = -Infinity;
let round = 0;

/** @param {Element} element @returns {boolean} */
function canBeUsed(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  return element.getBoundingClientRect().height > 0 && getComputedStyle(element).pointerEvents !== "none";
}

/** @param {Element} element @returns {boolean} */
function listensForHover(element) {
  // React listens at the root, and keeps each element's handlers under a key of its own.
  const key = Object.keys(element).find((name) => name.startsWith("__reactProps"));
  const hasReactHandler = key !== undefined && REACT_HOVERS.some((name) => Reflect.get(element, key)?.[name]);
  return hasReactHandler || handlesHover(element) || element.hasAttribute("aria-haspopup");
}

/** An answer from the server also makes things appear, wherever the pointer happens to be. */
function isCause(/** @type {Element} */ hovered, /** @type {Element} */ control) {
  if (holds(control, hovered)) return false;
  const around = [...outwardsFrom(hovered)].filter((outer) => outer.getBoundingClientRect().height <= TALLEST_CARD);
  if ([...outwardsFrom(control)].some((outer) => touched.has(outer)))
    return hoverRanScript || around.some(listensForHover);
  return around.some((outer) => outer !== document.body && outer !== document.documentElement && holds(outer, control));
}

function scan() {
  const candidates = [...allRoots()].flatMap((root) => [...root.querySelectorAll(REVEALABLE)]);
  const visible = new Set(candidates.slice(0, MOST_SCANNED).filter(canBeUsed));
  for (const control of visible) {
    if (shown.has(control)) continue;
    if (underPointer && lastScan > 0 && isCause(underPointer, control)) openers.set(control, underPointer);
    else openers.delete(control);
  }
  shown = visible;
  touched.clear();
  lastScan = now();
}

function scanForAWhile() {
  const own = ++round;
  for (const delay of SCANS_AFTER) realSetTimeout(() => own === round && scan(), delay);
}

/** @param {MutationRecord[]} records */
export function noteChanges(records) {
  hoverRanScript ||= HOVER_EVENTS.test(window.event?.type ?? "");
  if (touched.size > MOST_SCANNED) return void touched.add(document.documentElement);
  for (const record of records) {
    // Libraries mark the whole page as they please, and that opens no menu.
    const isPage = record.target === document.body || record.target === document.documentElement;
    if (record.type === "attributes" && !isPage) touched.add(record.target);
    for (const added of record.addedNodes) touched.add(added);
  }
}

/** @param {Element} element */
export function noteHover(element) {
  // What scripts have brought out so far is not this element's doing.
  if (touched.size) scanScripted();
  underPointer = element;
  hoverRanScript = false;
  scanForAWhile();
}

function scanScripted() {
  const before = new Set(shown);
  const scripted = new Set(touched);
  scan();
  // A style sheet has applied this hover already, so what it shows is left for the next scan.
  for (const control of shown)
    if (!before.has(control) && ![...outwardsFrom(control)].some((outer) => scripted.has(outer))) shown.delete(control);
}

/** What appears from now on comes of a click or a key. */
export function noteOtherInput() {
  underPointer = null;
  scanForAWhile();
}

/** @param {Element} element @returns {Element[]} What to hover over, in order, to get at it. Each is told once. */
export function takeOpeners(element) {
  scan();
  /** @type {Element[]} */
  const chain = [];
  const openerOf = (/** @type {Element} */ inner) => {
    const control = [...outwardsFrom(inner)].find((outer) => shown.has(outer));
    return control && openers.get(control);
  };
  for (let opener = openerOf(element); opener?.isConnected && !chain.includes(opener); opener = openerOf(opener))
    chain.unshift(opener);
  openers = new WeakMap();
  return chain;
}
