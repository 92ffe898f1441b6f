// Makes a part of the page like a newly drawn one, and keeps what the user has typed, opened or focused in it.

/**
 * @param {Element} old
 * @param {Element} fresh
 * @param {(old: Element, fresh: Element) => boolean} [isKept] Whether to leave an element just as it is.
 */
export function morph(old, fresh, isKept) {
  const digest = fresh.getAttribute("data-digest");
  if ((digest && digest === old.getAttribute("data-digest")) || isKept?.(old, fresh)) return;
  // A field that has been typed in no longer follows its attribute, even once that has caught up with it.
  const isUnedited = old instanceof HTMLInputElement && old.type === "text" && old.value === old.defaultValue;
  copyAttributes(old, fresh);
  if (isUnedited && old.value !== old.defaultValue) old.value = old.defaultValue;

  let next = skipPassing(old.firstChild);
  for (const child of [...fresh.childNodes]) {
    const twin = findFrom(next, nameOf(child));
    if (!twin) {
      old.insertBefore(child, next);
      continue;
    }
    // What lies between is dropped, and drawn anew if it is wanted later. Moving the twin would cost it the focus.
    while (next && next !== twin) next = drop(next);
    next = skipPassing(twin.nextSibling);
    if (twin instanceof Element && child instanceof Element) morph(twin, child, isKept);
    else if (twin.nodeValue !== child.nodeValue) twin.nodeValue = child.nodeValue;
  }
  while (next) next = drop(next);
}

/**
 * Returns the node after it.
 * @param {ChildNode} node
 */
function drop(node) {
  const next = skipPassing(node.nextSibling);
  node.remove();
  return next;
}

/**
 * Two nodes with the same name stand for one thing.
 * @param {Node} node
 */
function nameOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return [node.nodeName, node.id, node.getAttribute("name"), node.hasAttribute("data-digest")].join(" ");
}

/**
 * @param {ChildNode | null} node
 * @param {string} name
 */
function findFrom(node, name) {
  if (name === "#text") return node?.nodeName === name ? node : null;
  while (node && (isPassing(node) || nameOf(node) !== name)) node = node.nextSibling;
  return node;
}

/**
 * The page's own scripts have put it there, and will take it away.
 * @param {Node} node
 */
function isPassing(node) {
  return node instanceof Element && node.hasAttribute("data-passing");
}

/** @param {ChildNode | null} node */
function skipPassing(node) {
  while (node && isPassing(node)) node = node.nextSibling;
  return node;
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}
