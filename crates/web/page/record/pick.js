// Lets a person point at what should be there. None of that input reaches the app.

import { momentOf, tell } from "./tell.js";

const ARMING_KEY = "F8";
const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"];

/** A style sheet draws the hint, so the app's page gains no element, and no click lands on it. */
const sheet = new CSSStyleSheet();
let isArmed = false;
let isSwallowing = false;

function drawHint() {
  const words = isArmed
    ? "Click what the flow should expect. Esc cancels."
    : `Recording. To add an expect, press ${ARMING_KEY} and click, or Alt+click.`;
  const hint = `html::after { all: initial; content: "${words}"; position: fixed; z-index: 2147483647; left: 8px;
    bottom: 8px; padding: 4px 10px; border-radius: 12px; font: 12px sans-serif; color: white; opacity: 0.9;
    background: ${isArmed ? "#1558b0" : "#b3261e"}; pointer-events: none }`;
  const outline = ":hover:not(:has(:hover)) { outline: 2px solid #1558b0 !important }";
  sheet.replaceSync((window === top ? hint : "") + (isArmed ? outline : ""));
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
}

/** The recorder calls this in every frame, since the key and the click may go to different ones. */
export function arm(/** @type {boolean} */ isOn) {
  isArmed = isOn;
  drawHint();
}

/** @param {boolean} isOn */
function armEverywhere(isOn) {
  arm(isOn);
  tell({ kind: "arm", isOn });
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event */
function onPointer(event) {
  const element = event.composedPath()[0];
  if (!event.isTrusted || !(event instanceof MouseEvent) || !(element instanceof Element)) return;
  if (event.type === "pointerdown") {
    isSwallowing = isArmed || event.altKey;
    if (isSwallowing) {
      const selection = getSelection();
      const isInSelection = selection?.containsNode(element, true) && !element.matches("input, textarea");
      tell({ kind: "expect", ...momentOf(element), selection: isInSelection ? String(selection) : "" });
      armEverywhere(false);
    }
  }
  if (isSwallowing) swallow(event);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.type === "keydown") isSwallowing = false;
  if (!event.isTrusted || !(event.key === ARMING_KEY || (isArmed && event.key === "Escape"))) return;
  swallow(event);
  if (event.type === "keydown" && event.key === ARMING_KEY && !event.repeat) armEverywhere(!isArmed);
  else if (event.type === "keyup" && event.key === "Escape") armEverywhere(false);
}

/** It must listen before anything else does. */
export function offerPicking() {
  for (const type of POINTER_EVENTS) addEventListener(type, onPointer, true);
  addEventListener("keydown", onKey, true);
  addEventListener("keyup", onKey, true);
  addEventListener("DOMContentLoaded", drawHint, true);
}
