// The page as it is drawn, across shadow roots and slots, and handles on its nodes.

/** @type {WeakMap<Node, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Node>>} */
const nodes = new Map();
let lastId = 0;

/** @param {Node} node @returns {number} */
export function idOf(node) {
  let id = ids.get(node);
  if (id === undefined) {
    id = ++lastId;
    ids.set(node, id);
    nodes.set(id, new WeakRef(node));
  }
  return id;
}

/** @param {number} id @returns {Node | null} */
export function nodeOf(id) {
  const node = nodes.get(id)?.deref();
  return node?.isConnected ? node : null;
}

/** @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  return slot ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement);
}

/** @param {Element} element @returns {Iterable<Node>} */
export function childrenOf(element) {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  if (element instanceof HTMLDetailsElement && !element.open) return element.querySelectorAll(":scope > summary");
  // Several times faster than iterating over `childNodes`.
  const children = [];
  for (let child = (element.shadowRoot ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** @param {Node} outer @param {Node | null} inner @returns {boolean} */
export function holds(outer, inner) {
  while (inner && inner !== outer) inner = parentOf(inner);
  return inner === outer;
}

/** @param {Document | ShadowRoot} root @returns {Generator<Document | ShadowRoot>} */
export function* allRoots(root = document) {
  yield root;
  for (const element of root.querySelectorAll("*")) if (element.shadowRoot) yield* allRoots(element.shadowRoot);
}

/** @param {number} x @param {number} y @returns {Element | null} */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

/** One for all, because the browser updates every range that is alive on each change to the page. */
const range = document.createRange();

/** @param {Node} node @returns {Element | Range} A range holds only until the next call. */
export function measurable(node) {
  if (node instanceof Element) return node;
  range.selectNodeContents(node);
  return range;
}

/**
 * A node's box. A wrapper with no size of its own, such as a link around a floated image, has its content's.
 * @param {Node} node @returns {DOMRect}
 */
export function boxOf(node) {
  const box = measurable(node).getBoundingClientRect();
  if ((box.width && box.height) || !(node instanceof Element)) return box;
  for (const child of childrenOf(node)) {
    const inner = boxOf(child);
    if (inner.width && inner.height) return inner;
  }
  return box;
}

/** @param {string} text @returns {string} */
export function collapse(text) {
  return text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ");
}
