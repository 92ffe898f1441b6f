// Reads everything that is visible, in one pass over the page.

/** @import { Widget } from "./widget.js" */
import { handlesClicks, handlesHover, mayOpenOnHover } from "./affordance.js";
import { addTextBeside } from "./beside.js";
import { describeControl, faceOf, mayShowThroughLabel } from "./controls.js";
import { markCovered } from "./cover.js";
import { forgetLabels, nameOf } from "./names.js";
import { CONTROL_ROLES, isEditor, roleOf } from "./roles.js";
import { forgetScrollers, hasMoreBelow, noteScroller } from "./scroll.js";
import { watch } from "./settle.js";
import { hasTimers } from "./timers.js";
import { allRoots, boxOf, childrenOf, collapse, idOf } from "./tree.js";

const MOST_WIDGETS = 200000;
const UNSEEN_TAGS = new Set(["head", "noscript", "script", "style", "template", "datalist", "title", "desc", "defs"]);
const OPAQUE_TAGS = new Set(["input", "select", "textarea", "iframe", "frame", "video", "audio", "object", "canvas"]);
const PICTURE_TAGS = new Set(["img", "svg", "canvas", "video", "audio", "iframe", "frame", "embed", "object"]);
const QUOTING_TAGS = new Set(["pre", "code", "samp", "kbd", "tt", "blockquote"]);

/**
 * What an element inherits from those around it.
 * @typedef {object} Place
 * @property {number} parent
 * @property {number} depth
 * @property {number} shape
 * @property {boolean} visible
 * @property {boolean} transparent
 * @property {boolean} pointer Something around it already takes clicks.
 * @property {boolean} quoted
 * @property {boolean} inert
 * @property {boolean} pinned
 */

/** @param {string} kind @param {string} expression @returns {Node[]} */
function select(kind, expression) {
  if (kind === "xpath") {
    const found = document.evaluate(expression, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from({ length: found.snapshotLength }, (_, index) => /** @type {Node} */ (found.snapshotItem(index)));
  }
  const selector = kind === "css" ? expression : `[data-testid="${CSS.escape(expression)}"]`;
  return [...allRoots()].flatMap((root) => [...root.querySelectorAll(selector)]);
}

/** @param {number} hash @param {string} text @returns {number} */
function mix(hash, text) {
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 16777619);
  return hash >>> 0;
}

/** @param {Element} element @param {CSSStyleDeclaration} style @returns {boolean} */
function hidesItsContent(element, style) {
  if (style.display === "none" || style.contentVisibility === "hidden") return true;
  if (style.opacity === "0" && style.pointerEvents === "none") return true;
  if (style.overflow === "visible" || style.display === "inline" || style.display === "contents") return false;
  if (element === document.documentElement || element === document.body) return false;
  const box = element.getBoundingClientRect();
  const isHiddenList = element instanceof HTMLSelectElement && element.getAttribute("aria-hidden") !== "true";
  const isTiny = box.width <= 1 && box.height <= 1 && !isHiddenList && !element.matches("textarea, input");
  return (
    isTiny ||
    (style.position !== "static" && !(box.width && box.height)) ||
    (!box.height && !element.querySelector("dialog, [role=dialog]"))
  );
}

class Walk {
  /** @type {Widget[]} */
  widgets = [];
  /** @type {Set<Widget>} */
  pinned = new Set();
  /** @type {Element | null} */
  modal = null;
  sharedDepth = 0;
  startsLine = true;
  space = false;
  drawsSomething = false;

  /** @param {Set<Node>} selected */
  constructor(selected) {
    this.selected = selected;
  }

  /** @param {Node} node @param {string} role @param {string} name @param {DOMRect} box @param {Place} place */
  add(node, role, name, box, place) {
    if (this.widgets.length >= MOST_WIDGETS)
      throw new RangeError(`it shows over ${MOST_WIDGETS.toLocaleString("en")} things, the most that Deviate reads`);
    const bounds = [box.left, box.top, box.width, box.height].map(Math.round);
    /** @type {Widget} */
    const widget = {
      id: idOf(node),
      role,
      name,
      parent: place.parent,
      sharedDepth: this.sharedDepth,
      shape: place.shape,
      bounds,
    };
    if (place.inert) widget.inert = true;
    if (this.selected.has(node)) widget.selected = true;
    this.sharedDepth = place.depth;
    this.widgets.push(widget);
    return widget;
  }

  /** @param {Text} node @param {Place} place */
  text(node, place) {
    if (!place.visible || place.transparent) return;
    const text = collapse(node.data);
    if (!text.trim()) {
      if (text) this.space = true;
      return;
    }
    const box = boxOf(node);
    if (!box.width || box.right + scrollX < -innerWidth) return;
    const spaced = this.space && !this.startsLine && !text.startsWith(" ") ? ` ${text}` : text;
    const widget = this.add(node, "text", spaced, box, place);
    if (this.startsLine) widget.startsLine = true;
    if (place.quoted) widget.quoted = true;
    this.startsLine = this.space = false;
    this.drawsSomething = true;
  }

  /**
   * @param {Element} element @param {CSSStyleDeclaration} style @param {Place} place
   * @returns {Widget | null} Null for an element that only holds others.
   */
  widget(element, style, place) {
    let role = roleOf(element);
    const isBackground = element === document.body || element === document.documentElement;
    const looksClickable = (style.cursor === "pointer" && !place.pointer) || handlesClicks(element);
    const isClickable = looksClickable && !isBackground && !(element instanceof HTMLLabelElement && element.control);
    const isFrame = element.localName === "iframe" || element.localName === "frame";
    if (
      !role &&
      !isClickable &&
      !isFrame &&
      !this.selected.has(element) &&
      !element.hasAttribute("aria-label") &&
      !element.hasAttribute("title")
    )
      return null;

    const face = faceOf(element);
    const box = boxOf(face);
    const isShown = (place.visible || face !== element) && box.width > 0 && box.height > 0;
    const isFileInput = element instanceof HTMLInputElement && element.type === "file";
    if (!isShown && !isFileInput && !(element instanceof HTMLOutputElement && place.visible)) return null;
    const isOffPage =
      document.dir !== "rtl" &&
      (box.right + scrollX <= 0 || (box.bottom + scrollY < -innerHeight * 3 && style.position === "absolute"));
    if (isOffPage && isShown && style.position !== "static") return null;

    role ||= isFrame ? "document" : "generic";
    const interactive = CONTROL_ROLES.has(role) || isClickable || element instanceof HTMLSelectElement;
    const widget = this.add(element, role, nameOf(element, role === "generic" && !isClickable ? "" : role), box, place);
    const aliases = ["placeholder", "aria-placeholder", "data-placeholder", "title"].map(
      (name) => element.getAttribute(name)?.trim() ?? "",
    );
    if (aliases.some(Boolean)) widget.aliases = aliases.filter(Boolean);
    if (interactive) {
      widget.interactive = this.drawsSomething = true;
      if (!isShown || getComputedStyle(face).pointerEvents === "none") widget.covered = true;
      if (place.pinned) this.pinned.add(widget);
    }
    describeControl(element, widget);
    if (role.endsWith("dialog") && (element.matches(":modal") || element.getAttribute("aria-modal") === "true"))
      this.modal = element;
    return widget;
  }

  /** @param {Element} element @param {Place} outer @returns {boolean} Whether hovering beside it may bring it out. */
  element(element, outer) {
    const tag = element.localName;
    if (UNSEEN_TAGS.has(tag)) return false;
    const style = getComputedStyle(element);
    if (!mayShowThroughLabel(element) && hidesItsContent(element, style)) return mayOpenOnHover(element);
    noteScroller(element, style);
    const first = this.widgets.length;
    let mayReveal = handlesHover(element);

    const breaksLine =
      tag === "br" || !(style.display.startsWith("inline") || style.display === "contents" || style.display === "none");
    /** @type {Place} */
    const place = {
      parent: outer.parent,
      depth: outer.depth + 1,
      shape: mix(outer.shape, tag),
      visible: style.visibility === "visible",
      transparent: outer.transparent || style.opacity === "0",
      pointer: outer.pointer,
      quoted: outer.quoted || QUOTING_TAGS.has(tag),
      inert: outer.inert || element.hasAttribute("inert") || element.getAttribute("aria-hidden") === "true",
      pinned: outer.pinned || style.position === "fixed",
    };
    if (this.widget(element, style, place)) place.parent = this.widgets.length - 1;
    place.pointer = style.cursor === "pointer";
    this.drawsSomething ||= place.visible && (PICTURE_TAGS.has(tag) || style.backgroundImage.startsWith("url"));
    this.startsLine ||= breaksLine;
    if (element.shadowRoot) watch(element.shadowRoot);
    if (!OPAQUE_TAGS.has(tag) && !(isEditor(element) && element !== document.documentElement)) {
      for (const child of childrenOf(element)) {
        if (child instanceof Element) mayReveal = this.element(child, place) || mayReveal;
        else if (child instanceof Text) this.text(child, place);
      }
    } else {
      this.space = true;
    }
    this.startsLine ||= breaksLine;
    this.sharedDepth = Math.min(this.sharedDepth, outer.depth);
    const opener = mayReveal && this.widgets.slice(first).find((inner) => inner.interactive || inner.role === "text");
    if (opener) opener.mayReveal = true;
    return outer.visible && !place.visible && mayOpenOnHover(element);
  }

  /** @param {Element} modal */
  markInert(modal) {
    // Lists and pickers that a dialog opens are often put after it, at the end of the page.
    const isNative = modal.matches(":modal");
    const first = this.widgets.findIndex((widget) => widget.id === idOf(modal));
    let end = first + 1;
    while (end < this.widgets.length && this.widgets[end].parent >= first) end++;
    this.widgets.forEach((widget, index) => {
      if (index < first || (isNative && index >= end)) widget.inert = true;
    });
  }
}

/**
 * @param {[string, string] | null} selector
 * @returns {{widgets: Widget[], url: string, blank: boolean, busy: boolean, scrolls: boolean}}
 */
export function read(selector) {
  forgetLabels();
  forgetScrollers();
  const walk = new Walk(new Set(selector ? select(...selector) : []));
  /** @type {Place} */
  const top = {
    parent: -1,
    depth: 0,
    shape: 2166136261,
    visible: true,
    transparent: false,
    pointer: false,
    quoted: false,
    inert: false,
    pinned: false,
  };
  if (document.documentElement) walk.element(document.documentElement, top);
  // Of several open dialogs, the one on top is the one with the focus, wherever it stands in the page.
  const focused = document.activeElement?.closest("dialog:modal");
  const modal = walk.modal && (focused ?? walk.modal);
  if (modal) walk.markInert(modal);
  addTextBeside(walk.widgets);
  markCovered(walk.widgets, walk.pinned);
  const blank = !walk.drawsSomething && document.contentType === "text/html";
  const isForwarding = blank && document.querySelector("meta[http-equiv=refresh i]") !== null;
  return {
    widgets: walk.widgets,
    url: location.href,
    blank,
    busy: hasTimers() || isForwarding,
    scrolls: hasMoreBelow(),
  };
}
