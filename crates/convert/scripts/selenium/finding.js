import { EDITOR, FIELD, PRESSED, TICK, besideOf, nameOf, roleOf, valueOf } from "./naming.js";
import { childrenOf, isShown, textOf } from "./reading.js";

const tidy = (/** @type {string} */ text) =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(.)[:* ]+$/, "$1");
const parentOf = (/** @type {any} */ it) =>
  it.assignedSlot ?? it.parentElement ?? it.parentNode?.host ?? it.ownerDocument.defaultView.frameElement;

function outwards(/** @type {Element} */ element) {
  const all = [];
  for (let outer = parentOf(element); outer; outer = parentOf(outer)) all.push(outer);
  return all;
}

/** A styled checkbox hides the real one, and shows its label. */
function faceOf(/** @type {any} */ element) {
  const isSeen = (/** @type {Element} */ it) => isShown(it) && it.getBoundingClientRect().width > 2;
  return element.matches(TICK) && !isSeen(element) ? ([...(element.labels ?? [])].find(isSeen) ?? element) : element;
}

function elementsIn(/** @type {Element} */ element, /** @type {Element[]} */ found) {
  if (isShown(faceOf(element)) || element.matches("[type=file]")) found.push(element);
  if (element.matches(EDITOR) || (element.matches("iframe") && !isShown(element))) return found;
  for (const child of childrenOf(element)) if (child.nodeType === Node.ELEMENT_NODE) elementsIn(child, found);
  return found;
}

/** Less is better: a whole match, then a widget in front, then the source of its name, then the letter case. */
function rankOf(/** @type {Element} */ element, /** @type {any} */ target, /** @type {Element[]} */ elements) {
  const modal = element.ownerDocument.querySelector(":modal");
  const inert =
    element.closest("[inert], [aria-hidden=true]") || (modal && !outwards(element).includes(modal)) ? 100 : 0;
  if (!target.name) return inert;
  const [name, wanted] = [nameOf(element), tidy(target.name)];
  const isControl = PRESSED.test(roleOf(element)) || element.matches(`${FIELD}, select, output, [role=combobox]`);
  const own = [name, ...["placeholder", "data-placeholder", "title"].map((it) => element.getAttribute(it) ?? "")];
  const text = name || (isControl && !target.role) ? "" : textOf(element);
  const sources = [
    ...own.map((it) => ({ text: it, source: isControl || target.role ? 0 : 7 })),
    ...(isControl && !name ? besideOf(element, elements) : []).map((it, order) => ({ text: it, source: 1 + order })),
    ...[...text.split("\n"), ...(target.role ? [text] : [])].map((it) => ({ text: it, source: 8 })),
  ];
  const ranks = sources.map(({ text, source }) => {
    const [shown, lowercase] = [tidy(text).toLowerCase(), wanted.toLowerCase()];
    const hasOtherCase = !tidy(text).includes(wanted) && !target.near && !target.nth;
    if (!shown.includes(lowercase)) return Infinity;
    return (shown === lowercase ? 0 : 1000) + inert + source * 10 + Number(hasOtherCase);
  });
  return Math.min(...ranks);
}

/** One that only wraps an equally good one is dropped. */
function bestOf(/** @type {Element[]} */ candidates, /** @type {any} */ target, /** @type {Element[]} */ elements) {
  const hasRole = (/** @type {string} */ role) =>
    [role, { searchbox: "textbox", alertdialog: "dialog" }[role]].includes(target.role);
  const qualified = candidates.filter((element) => !target.role || hasRole(roleOf(element)));
  const ranks = qualified.map((element) => rankOf(element, target, elements));
  const rank = ranks.reduce((least, other) => Math.min(least, other), 9999);
  const best = qualified.filter((_, index) => ranks[index] === rank);
  const wrappers = new Set(best.flatMap(outwards));
  return { best: best.filter((element) => !wrappers.has(element)), isPartial: rank >= 1000 };
}

/** Sharing a container counts before the distance on the screen. */
function distance(/** @type {Element} */ element, /** @type {Element} */ anchor) {
  const around = new Set([anchor, ...outwards(anchor)]);
  const [one, other] = [element, anchor].map((it) => {
    const frame = it.ownerDocument.defaultView?.frameElement;
    return (frame && element.ownerDocument !== anchor.ownerDocument ? frame : it).getBoundingClientRect();
  });
  const across = Math.max(other.left - one.right, one.left - other.right, 0);
  const down = Math.max(other.top - one.bottom, one.top - other.bottom, 0);
  return Math.round(Math.hypot(across, down)) - 1e6 * outwards(element).filter((outer) => around.has(outer)).length;
}

function isSelectedBy(/** @type {any} */ target, /** @type {Element} */ element) {
  if (!target.xpath) return element.matches(target.css ?? `[data-testid="${CSS.escape(target.testid)}"]`);
  const page = element.ownerDocument;
  const found = page.evaluate(target.xpath, page, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index)).includes(element);
}

/** For the text "Total: 24.00", the value of "Total" is what follows it. */
function shownValue(/** @type {Element} */ element, /** @type {any} */ target) {
  if (target.role || !target.name || nameOf(element) || element.matches("input, select, textarea"))
    return valueOf(element);
  const start = tidy(target.name).toLowerCase();
  const lines = [element, ...outwards(element)].map((outer) =>
    textOf(outer)
      .split("\n")
      .map((it) => it.trim())
      .filter(Boolean),
  );
  for (const all of lines) {
    const index = all.findIndex((line) => line.toLowerCase().startsWith(start));
    const value = index < 0 ? valueOf(element) : all[index].slice(start.length).replace(/^[: ]+/, "") || all[index + 1];
    if (value) return value;
  }
  return valueOf(element);
}

/** The widgets that answer best to a target. Each window on the way to the first one is left a pointer to it. */
export function findTarget(/** @type {any} */ target, /** @type {string} */ need) {
  const elements = elementsIn(document.documentElement, []);
  const choice = "select, fieldset, [role=combobox], [role=listbox], [role$=group]";
  const kinds = { text: FIELD, choice, tick: TICK, file: "[type=file]" }[need] ?? "*";
  const isWayOut = Boolean(target.css ?? target.xpath ?? target.testid);
  let candidates = elements.filter((it) => (isWayOut ? isSelectedBy(target, it) : target.role || it.matches(kinds)));
  if (target.within) {
    const around = [...new Set(bestOf(candidates, target, elements).best.flatMap(outwards))];
    const [role, name] = target.within;
    const containers = name
      ? bestOf(around, { role, name }, elements).best
      : elements.filter((it) => roleOf(it) === role);
    candidates = candidates.filter((element) => outwards(element).some((outer) => containers.includes(outer)));
  }
  const found = isWayOut ? { best: candidates, isPartial: false } : bestOf(candidates, target, elements);
  let /** @type {any[]} */ matches = found.best;
  if (target.near) {
    const anchors = bestOf(elements, { name: target.near }, elements).best;
    const far = new Map(matches.map((it) => [it, Math.min(...anchors.map((anchor) => distance(it, anchor)))]));
    matches = anchors.length ? matches.sort((one, other) => Number(far.get(one)) - Number(far.get(other))) : [];
    if (!target.nth) matches = matches.filter((it) => far.get(it) === far.get(matches[0]));
  }
  const addressOf = (/** @type {any} */ it) =>
    !isWayOut && it.href && !/#$|^javascript:/.test(it.href) ? it.href : it;
  matches = matches.filter((it, index) => matches.findIndex((other) => addressOf(other) === addressOf(it)) === index);
  if (target.nth) matches = matches.slice(target.nth - 1, target.nth);

  let depth = -1;
  for (let next = matches[0] && faceOf(matches[0]); next; depth++) {
    const view = next.ownerDocument.defaultView;
    view.foundByTest = next;
    next = view !== window && view.frameElement;
  }
  const values = matches.map((element) => shownValue(element, target).replace(/\s+/g, " ").trim());
  return { values, depth, isPartial: found.isPartial };
}
