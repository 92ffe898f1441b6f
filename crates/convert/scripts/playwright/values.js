/** @import { Locator } from "@playwright/test" */

/** What each match shows: a field's value, yes or no for a box, or its text. For a caption, the text after it. */
export function shownValues(/** @type {Locator} */ matches, caption = "") {
  const valuesOf = (/** @type {Element[]} */ elements, /** @type {string} */ caption) => {
    const textOf = (/** @type {Element | null | undefined} */ it) => (it instanceof HTMLElement ? it.innerText : "");
    const valueOf = (/** @type {Element} */ found) => {
      const isStandIn = found instanceof HTMLLabelElement && found.control;
      const element = isStandIn || found;
      const isTick = element.matches("[type=checkbox], [type=radio], [aria-checked]");
      if (isTick) return element.matches(":checked, [aria-checked=true]") ? "yes" : "no";
      if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map((it) => it.label).join(", ");
      if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
      const chosen = element.matches("fieldset, [role$=group]") && element.querySelector("[type=radio]:checked");
      if (chosen instanceof HTMLInputElement) return textOf(chosen.labels?.[0]);
      const text = textOf(element).trim();
      if (!caption || !text.toLowerCase().startsWith(caption.toLowerCase())) return text;
      const lines = textOf(element.parentElement?.parentElement ?? element.parentElement);
      const own = text.slice(caption.length).replace(/^[:\s]+/, "");
      const after = lines.slice(lines.indexOf(text) + text.length).replace(/^[:\s]+/, "");
      return (own || after).split(/[\n\t]/)[0] || text;
    };
    return elements.map((element) => valueOf(element).trim().replace(/\s+/g, " "));
  };
  return matches.evaluateAll(valuesOf, caption);
}
