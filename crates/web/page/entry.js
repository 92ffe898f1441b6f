// Prepares fields for typing, and sets the ones whose pickers the browser draws outside the page.

/** @import { Refusal } from "./pointer.js" */
import { choicesOf, isDisabled } from "./controls.js";
import { keyCatcherOf } from "./editors.js";
import { holds, nodeOf } from "./tree.js";

const PICKED_TYPES = new Set(["color", "date", "datetime-local", "month", "range", "time", "week"]);
// React replaces the setter on each input, and ignores an event if the value went through its own.
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value")?.set;

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** @param {number} id @returns {HTMLElement | Refusal} */
function focusOn(id) {
  const element = nodeOf(id);
  if (!(element instanceof HTMLElement)) return { refusal: "gone" };
  if (isDisabled(element)) return { refusal: "disabled" };
  if ("readOnly" in element && element.readOnly) return { refusal: "readOnly" };
  (keyCatcherOf(element) ?? element).focus();
  const focused = /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement;
  const isBehindDialog = element.closest("[inert]") ?? document.querySelector("dialog:modal");
  if (holds(element, focused) || element === document.body) return element;
  return isBehindDialog ? { refusal: "covered", detail: "dialog" } : { refusal: "gone" };
}

/**
 * Focuses a field and selects its text, so that what comes next replaces it.
 * @param {number} id @param {string} text @returns {{done: boolean, isEditor?: boolean} | Refusal}
 */
export function beginEntry(id, text) {
  const element = focusOn(id);
  if (!(element instanceof HTMLElement)) return element;
  if (element instanceof HTMLInputElement && PICKED_TYPES.has(element.type)) {
    const before = element.value;
    setValue?.call(element, text.trim());
    if (element.value.toLowerCase() !== text.trim().toLowerCase()) {
      setValue?.call(element, before);
      const example = {
        color: "#336699",
        date: "2024-12-31",
        month: "2024-12",
        time: "23:59",
        week: "2024-W52",
        "datetime-local": "2024-12-31T23:59",
      }[element.type];
      return {
        refusal: "impossible",
        detail: `is a ${element.type} field, which takes ${example ? `a value like ${example}` : "a number on its scale"}`,
      };
    }
    announceChange(element);
    return { done: true };
  }
  const isPlain = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (isPlain) element.select();
  else if (!keyCatcherOf(element)) getSelection()?.selectAllChildren(element);
  return { done: false, isEditor: !isPlain };
}

/** @param {number} id @param {number} index @returns {{done: boolean} | Refusal} */
export function choose(id, index) {
  const list = focusOn(id);
  if (!(list instanceof HTMLElement)) return list;
  const option = list instanceof HTMLSelectElement && choicesOf(list)[index];
  if (!(list instanceof HTMLSelectElement) || !option) return { refusal: "gone" };
  // A user who picks the entry that is already chosen sets off no event.
  if (!option.selected || list.selectedOptions.length > 1) {
    list.selectedIndex = option.index;
    announceChange(list);
  }
  return { done: true };
}

/** @param {number} id @returns {HTMLInputElement | null} */
export function fileFieldOf(id) {
  const node = nodeOf(id);
  return node instanceof HTMLInputElement && node.type === "file" ? node : null;
}
