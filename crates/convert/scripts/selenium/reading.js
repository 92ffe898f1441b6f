/** The page as it is drawn: through shadow roots, slots, and frames of the same origin. */
export function childrenOf(/** @type {any} */ element) {
  if (element.contentDocument) return [element.contentDocument.documentElement].filter(Boolean);
  if (element.assignedNodes?.().length) return element.assignedNodes();
  return element.matches("select, textarea, iframe") ? [] : [...(element.shadowRoot ?? element).childNodes];
}

export function isShown(/** @type {Element} */ element) {
  const isBoxless = getComputedStyle(element).display === "contents";
  return element.checkVisibility({ visibilityProperty: true }) || isBoxless;
}

/** The visible text, with a line break around each block. For a name, pictures count too. */
export function textOf(/** @type {any} */ node, isName = false) {
  if (node.nodeType === Node.TEXT_NODE) return String(node.data).replace(/\s+/g, " ");
  if (node.nodeType !== Node.ELEMENT_NODE || !isShown(node)) return "";
  if (isName && node.matches("[aria-hidden=true]")) return "";
  if (!isName && node.matches(".CodeMirror, .ace_editor, [contenteditable]:not([contenteditable=false])")) return "";
  const stated = isName && (node.getAttribute("aria-label") ?? node.getAttribute("alt"));
  const /** @type {Node[]} */ children = childrenOf(node);
  const /** @type {string} */ text = stated ? ` ${stated} ` : children.map((it) => textOf(it, isName)).join("");
  return /^(inline|contents)/.test(getComputedStyle(node).display) && node.localName !== "br" ? text : `\n${text}\n`;
}
