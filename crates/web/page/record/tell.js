// Tells the recorder what a person does, with the screen as it was just before.

/** @import { Aim } from "./aim.js" */
import { spy } from "../spy.js";
import { asText } from "../text.js";
import { realClearTimeout, realSetTimeout } from "../timers.js";
import { idOf } from "../tree.js";
import { read } from "../walk.js";
import { aimAt, framesAmong } from "./aim.js";

const BINDING = "__deviateTell";
const LONGEST_REACTION = 300;
const BETWEEN_SCREENS = 300;
const DOCUMENT = Math.random().toString(36).slice(2);

/** @type {((message: string) => void) | undefined} */
const send = Reflect.get(window, BINDING);
Reflect.deleteProperty(window, BINDING);
/** @type {object | null} What counts only if the page reacts to it. */
let doubtful = null;
let doubtTimer = 0;
let screenTimer = 0;

/**
 * `hand/message.rs` in the `record` crate reads these.
 * @typedef {{page: string, path: number[], frames: {node: number, index: number}[]}} Shot
 * @typedef {{shot: Shot, aim: Aim, element: string}} Moment
 */

/** @param {Window} outer @param {Window | null} inner @returns {number} Any origin may ask this. */
function placeIn(outer, inner) {
  return Array.from({ length: outer.length }, (_, index) => outer[index]).findIndex((frame) => frame === inner);
}

/** @returns {Shot} */
function shoot() {
  const page = read(null);
  const path = [];
  for (let inner = /** @type {Window} */ (window); inner !== inner.parent; inner = inner.parent)
    path.unshift(placeIn(inner.parent, inner));
  const frames = framesAmong(page.widgets).map((it) => ({ node: idOf(it), index: placeIn(window, it.contentWindow) }));
  return { page: asText(page), path, frames };
}

/** @param {Element} element @returns {string} It differs from that of any element on any other page. */
export function identityOf(element) {
  return `${DOCUMENT} ${idOf(element)}`;
}

/** @param {Element} element @returns {Moment} */
export function momentOf(element) {
  return { shot: shoot(), aim: aimAt(element), element: identityOf(element) };
}

/** @param {object} message */
export function tell(message) {
  doubtful = null;
  send?.(asText(message));
}

/** A click on plain text, or a key outside any field, mostly means nothing. @param {object} message */
export function tellIfItMatters(message) {
  doubtful = message;
  realClearTimeout(doubtTimer);
  doubtTimer = realSetTimeout(dropDoubt, LONGEST_REACTION);
}

/** What the page does from now on is no reaction to that input. */
export function dropDoubt() {
  doubtful = null;
}

export function noteReaction() {
  if (doubtful) tell(doubtful);
}

/** A target must be the only one of its name in all frames, and each frame can read only itself. */
export function shareScreen() {
  if (screenTimer || (window === top && !window.length)) return;
  screenTimer = realSetTimeout(() => {
    screenTimer = 0;
    send?.(asText({ kind: "screen", shot: shoot() }));
  }, BETWEEN_SCREENS);
}

export function watchReactions() {
  for (const name of ["alert", "confirm", "prompt", "open", "fetch"]) spy(window, name, noteReaction);
  for (const type of ["beforeunload", "hashchange"]) addEventListener(type, noteReaction, true);
  addEventListener("DOMContentLoaded", shareScreen, true);
  // The browser doesn't say whether a person or the page went back, or closed the tab.
  const tellScripted = () => {
    noteReaction();
    send?.(asText({ kind: "scripted" }));
  };
  for (const name of ["back", "forward", "go"]) spy(History.prototype, name, tellScripted);
  spy(window, "close", tellScripted);
}
