// Follows a person's clicks, and the keys that stand for one.

/** @import { Aim } from "./aim.js" */
/** @import { Moment } from "./tell.js" */
import { handlesClicks } from "../affordance.js";
import { CONTROL_ROLES, roleOf } from "../roles.js";
import { aimAt, outwardsFrom } from "./aim.js";
import { noteHover, noteOtherInput, takeOpeners } from "./reveal.js";
import { dropDoubt, momentOf, tell, tellIfItMatters } from "./tell.js";
import { endEditing, fieldAround, noteChooser } from "./typing.js";

/** A hand that moves further with the button down is dragging, or selecting text. */
const FARTHEST_SLIP = 12;

/** @typedef {{moment: Moment & {openers: Aim[]}, target: Element, x: number, y: number}} Press */
/** @type {Press[]} The last two, the latest first. */
let presses = [];
/** @type {Moment | null} As it was when a key went down on a control. */
let beforeKey = null;

/** @param {Element} element @returns {Aim[]} */
export function openersOf(element) {
  return takeOpeners(element).map((opener) => aimAt(opener));
}

/** @param {Event} event @returns {Element | null} */
function realTarget(event) {
  const target = event.composedPath()[0];
  return event.isTrusted && target instanceof Element ? target : null;
}

/** @param {Element} target @returns {boolean} */
function takesClicks(target) {
  return [...outwardsFrom(target)].some((outer) => {
    if (outer === document.body || outer === document.documentElement) return false;
    const isLabel = outer instanceof HTMLLabelElement && outer.control !== null;
    const isWide = outer.getBoundingClientRect().height > innerHeight / 2;
    const looksClickable = getComputedStyle(outer).cursor === "pointer" || (handlesClicks(outer) && !isWide);
    return isLabel || CONTROL_ROLES.has(roleOf(outer)) || looksClickable;
  });
}

/** @param {PointerEvent} event */
function onPointerDown(event) {
  const target = realTarget(event);
  if (!target) return;
  endEditing();
  const moment = { ...momentOf(target), openers: openersOf(target) };
  presses = [{ moment, target, x: event.clientX, y: event.clientY }, ...presses.slice(0, 1)];
  noteOtherInput();
}

/** Many menus act on the press, and are gone before there could be a `click`. @param {PointerEvent} event */
function onPointerUp(event) {
  const [press] = presses;
  if (!event.isTrusted || !press || press.target.closest("select")) return;
  const isDrag = Math.hypot(event.clientX - press.x, event.clientY - press.y) > FARTHEST_SLIP;
  const opensTab = event.button === 1 && press.target.closest("a[href]") !== null;
  if (isDrag && realTarget(event) !== press.target) {
    if (!fieldAround(press.target)) tellIfItMatters({ kind: "lost", what: "a drag" });
  } else if (event.button === 2) {
    tellIfItMatters({ kind: "lost", what: "a right click" });
  } else if (event.button === 0 || opensTab) {
    (takesClicks(press.target) ? tell : tellIfItMatters)({ kind: "click", ...press.moment });
  }
  noteOtherInput();
}

/** @param {MouseEvent} event */
function onDoubleClick(event) {
  const [second, first] = presses;
  if (!realTarget(event) || !first || fieldAround(first.target) || first.target.closest("select")) return;
  const message = { kind: "doubleclick", ...first.moment, second: second.moment.element };
  (takesClicks(first.target) ? tell : tellIfItMatters)(message);
}

/** @param {KeyboardEvent} event */
function onKeyBeforeClick(event) {
  const target = realTarget(event);
  if (!target) return;
  noteOtherInput();
  const mayClick = /^(?: |Enter|Arrow\w+)$/.test(event.key) && target.matches("a[href], button, summary, input");
  const isSubmitting = event.key === "Enter" && target.matches("[type=checkbox]");
  beforeKey = mayClick && !isSubmitting && !fieldAround(target) ? momentOf(target) : null;
}

/** @param {MouseEvent} event */
function onClick(event) {
  const target = realTarget(event);
  // An arrow key clicks the next radio button, and not the one that it went down on.
  if (target && beforeKey && event.detail === 0) tell({ kind: "click", ...beforeKey, aim: aimAt(target), openers: [] });
  beforeKey = null;
  noteChooser(event.composedPath()[0]);
}

export function watchPointing() {
  addEventListener("pointerdown", () => (beforeKey = null), true);
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("dblclick", onDoubleClick, true);
  addEventListener("keydown", onKeyBeforeClick, true);
  addEventListener("click", onClick, true);
  addEventListener("drop", (event) => event.isTrusted && tell({ kind: "lost", what: "a drag" }), true);
  let place = "";
  // The browser also reports a hover when the page changes under a pointer that is at rest.
  const onMove = (/** @type {PointerEvent} */ event) => {
    const target = realTarget(event);
    const hasMoved = place !== `${event.screenX} ${event.screenY}`;
    if (event.type === "pointermove") place = `${event.screenX} ${event.screenY}`;
    if (event.type === "pointermove" || !target || !hasMoved) return;
    dropDoubt();
    noteHover(target);
  };
  addEventListener("pointerover", onMove, true);
  addEventListener("pointermove", onMove, true);
}
