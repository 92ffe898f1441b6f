// Finds where a real click would land on a widget. The driver sends the click.

import { faceOf, isDisabled } from "./controls.js";
import { reaches, selectorOf } from "./cover.js";
import { labelsOf } from "./names.js";
import { oweFrame } from "./turns.js";
import { boxOf, elementAt, holds, measurable, nodeOf, parentOf } from "./tree.js";

/** @typedef {{refusal: "gone" | "disabled" | "readOnly" | "covered" | "impossible", detail?: string}} Refusal */
/** @typedef {{x: number, y: number}} Point */

const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.02, 0.02],
];

/** @param {Element | null} hit @returns {Refusal} */
function coveredBy(hit) {
  return { refusal: "covered", detail: hit ? selectorOf(hit) : "the edge of the window" };
}

/** @param {Node} node @param {Node} face @returns {Point | Refusal} */
function visibleSpot(node, face) {
  let cover = null;
  let fallback = null;
  for (const box of [...measurable(face).getClientRects(), boxOf(face)].slice(-8)) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right - left < 1 || bottom - top < 1) continue;
    for (const [across, down] of SPOTS) {
      const point = { x: left + (right - left) * across, y: top + (bottom - top) * down };
      const hit = elementAt(point.x, point.y);
      if (!reaches(node, hit)) {
        cover ??= hit;
        continue;
      }
      // A card's middle may be a button of its own, and a label's a link. Those are not what was asked for.
      const control = hit?.closest("a[href], button, input, select, textarea");
      if (!control || control === node || !holds(face, control)) return point;
      fallback ??= point;
    }
  }
  return fallback ?? coveredBy(cover);
}

/** @param {Node} node @param {ScrollLogicalPosition} block */
export function scrollTo(node, block) {
  const element = node instanceof Element ? node : parentOf(node);
  element?.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
  oweFrame();
}

/** @param {number} id @param {boolean} mustBeEnabled @returns {Point | Refusal} */
export function pointAt(id, mustBeEnabled) {
  const node = nodeOf(id);
  const element = node && (node instanceof Element ? node : parentOf(node));
  if (!node || !element) return { refusal: "gone" };
  if (mustBeEnabled && isDisabled(element.closest("button") ?? element)) return { refusal: "disabled" };
  /** @type {Point | Refusal} */
  let spot = { refusal: "gone" };
  for (const face of node instanceof Element ? new Set([faceOf(node), ...labelsOf(node)]) : [node]) {
    if (window !== top) scrollTo(face, "nearest");
    spot = visibleSpot(node, face);
    // A sticky bar may hide it at one scroll position and not at another.
    for (const block of /** @type {const} */ (["center", "end", "start"])) {
      if ("x" in spot) return spot;
      scrollTo(face, block);
      spot = visibleSpot(node, face);
    }
    // Bars at both edges may leave only a strip between them.
    for (const height of [0.7, 0.3, 0.85, 0.15]) {
      if ("x" in spot) return spot;
      scrollTo(face, "center");
      scrollBy({ top: innerHeight * (0.5 - height), behavior: "instant" });
      spot = visibleSpot(node, face);
    }
    if ("x" in spot) break;
  }
  return spot;
}

/**
 * Turns a point in an embedded page into one in this page.
 * @param {number} frameId @param {Point} inner @param {boolean} mustBeClear @returns {Point | Refusal}
 */
export function throughFrame(frameId, inner, mustBeClear) {
  const frame = nodeOf(frameId);
  if (!(frame instanceof HTMLElement)) return { refusal: "gone" };
  const translate = () => {
    const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
    const x = box.left + frame.clientLeft + parseFloat(style.paddingLeft) + inner.x;
    return { x, y: box.top + frame.clientTop + parseFloat(style.paddingTop) + inner.y };
  };
  if (elementAt(translate().x, translate().y) !== frame) scrollTo(frame, "center");
  const point = translate();
  const hit = elementAt(point.x, point.y);
  return hit === frame || !mustBeClear ? point : coveredBy(hit);
}

/** @param {number} id @returns {(Point & {width: number, height: number}) | Refusal} */
export function showBox(id) {
  const node = nodeOf(id);
  if (!node) return { refusal: "gone" };
  const face = node instanceof Element ? faceOf(node) : node;
  if (boxOf(face).top < 0 || boxOf(face).bottom > innerHeight) scrollTo(face, "center");
  const { x, y, width, height } = boxOf(face);
  return { x, y, width, height };
}

/**
 * The second half of a double click must not land on a different control that has just appeared under the pointer:
 * nothing has checked that it is safe, and whether it appears in time is a matter of luck.
 */
export function guardSecondClicks() {
  /** @type {{element: Element, text: string | null} | null} */
  let first = null;
  for (const type of ["mousedown", "mouseup", "click", "dblclick"]) {
    addEventListener(
      type,
      (event) => {
        const target = event.composedPath()[0];
        if (!(event instanceof MouseEvent) || !event.isTrusted || !(target instanceof Element)) return;
        const element = target.closest("a, button, label, [role=button]") ?? target;
        if (event.detail === 1 && type === "mousedown") first = { element, text: element.textContent };
        if (event.detail !== 2) return;
        const isOwnControl = first?.element instanceof HTMLLabelElement && first.element.control === target;
        if (first && (isOwnControl || holds(first.element, target) || first.text === element.textContent)) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      },
      true,
    );
  }
}
