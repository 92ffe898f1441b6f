/** The visible elements that a CSS selector or an XPath finds, each with what it shows. */
export function shown(/** @type {string} */ selector, /** @type {boolean} */ isXpath) {
  const found = isXpath && document.evaluate(selector, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = found
    ? Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index))
    : [...document.querySelectorAll(selector)];
  const valueOf = (/** @type {HTMLElement} */ element) => {
    if (element.matches("[type=checkbox], [type=radio], [aria-checked]"))
      return element.matches(":checked, [aria-checked=true]") ? "yes" : "no";
    if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? "";
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    return isField ? element.value : element.innerText;
  };
  const elements = nodes.filter((node) => node instanceof HTMLElement).filter((it) => it.checkVisibility());
  return elements.map((element) => ({ element, value: valueOf(element).trim().replace(/\s+/g, " ") }));
}
