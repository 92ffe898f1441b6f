// What a control holds and what it takes.

/** @import { Widget } from "./widget.js" */
import { codeOf, keyCatcherOf } from "./editors.js";
import { iconName } from "./icons.js";
import { labelsOf } from "./names.js";
import { TICKED_ROLES, isEditor } from "./roles.js";
import { boxOf, collapse, idOf } from "./tree.js";

const BUTTON_TYPES = new Set(["button", "checkbox", "file", "image", "radio", "reset", "submit"]);

/** @param {Element} element @returns {boolean} */
export function isDisabled(element) {
  return element.matches(":disabled") || element.closest('[aria-disabled="true"]') !== null;
}

/** @param {HTMLSelectElement} list @returns {HTMLOptionElement[]} */
export function choicesOf(list) {
  return [...list.options].filter((option) => !option.matches(":disabled") && !option.hidden);
}

/** @param {Element} control @returns {boolean} */
export function mayShowThroughLabel(control) {
  return control instanceof HTMLInputElement && ["checkbox", "radio", "file"].includes(control.type);
}

/**
 * What a user sees of a control. A styled checkbox hides the real one and shows its label.
 * @param {Element} control @returns {Element}
 */
export function faceOf(control) {
  if (!mayShowThroughLabel(control)) return control;
  const box = boxOf(control);
  if (box.width > 2 && box.height > 2 && box.right > 0 && control.checkVisibility({ visibilityProperty: true }))
    return control;
  return labelsOf(control).find((label) => label.checkVisibility({ visibilityProperty: true })) ?? control;
}

/** @param {Element} element @param {Widget} widget */
function describeValue(element, widget) {
  if (element instanceof HTMLSelectElement) {
    widget.options = choicesOf(element).map((option) => collapse(option.label).trim());
    widget.optionValues = choicesOf(element).map((option) => option.value);
    widget.value = [...element.selectedOptions].map((option) => collapse(option.label).trim()).join(", ");
  } else if (
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && !BUTTON_TYPES.has(element.type))
  ) {
    widget.value = element.value;
    widget.readOnly = element.readOnly;
    widget.field = {
      kind: element.type,
      minimum: element.getAttribute("min"),
      maximum: element.getAttribute("max"),
      step: element.getAttribute("step"),
      shortest: element.minLength < 0 ? null : element.minLength,
      longest: element.maxLength < 0 ? null : element.maxLength,
    };
  } else if (element instanceof HTMLInputElement && element.type === "file") {
    widget.takesFiles = true;
    widget.accepts = element.accept;
    widget.value = [...(element.files ?? [])].map((file) => file.name).join(", ");
  } else if (element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio")) {
    widget.checked = element.checked;
    if (element.type === "radio") widget.family = element.name;
  } else if (TICKED_ROLES.has(widget.role)) {
    widget.checked = element.getAttribute("aria-checked") === "true";
  } else if (element instanceof HTMLElement && isEditor(element)) {
    widget.value = keyCatcherOf(element) ? codeOf(element) : element.innerText.replace(/\n+$/, "");
    widget.field = { kind: "textarea" };
  } else if (
    element instanceof HTMLOutputElement ||
    element instanceof HTMLProgressElement ||
    element instanceof HTMLMeterElement
  ) {
    widget.value = String(element.value);
  } else {
    widget.value = element.getAttribute("aria-valuetext") ?? element.getAttribute("aria-valuenow") ?? undefined;
  }
}

/** @param {Element} element @param {Widget} widget */
export function describeControl(element, widget) {
  describeValue(element, widget);
  if (!widget.interactive) return;
  if (isDisabled(element)) widget.disabled = true;
  if (element.matches(":focus")) widget.focused = true;
  if (element instanceof HTMLAnchorElement && element.hasAttribute("href")) widget.link = element.href;
  const hints = ["id", "name", "class", "autocomplete", "formaction"].map((name) => element.getAttribute(name));
  if (!widget.name) hints.push(element.firstElementChild?.getAttribute("class") ?? null);
  if (widget.value !== undefined || widget.checked !== undefined) {
    if (element.matches("[required], [aria-required=true]")) widget.required = true;
    if (element.matches(":invalid, [aria-invalid=true]")) widget.invalid = true;
  } else if (!widget.name) {
    widget.icon = iconName(element);
    widget.beside = [widget.icon];
  }
  if ("form" in element && element.form instanceof HTMLFormElement) {
    widget.form = idOf(element.form);
    widget.submits = element.matches("button:not([type=button], [type=reset]), input:is([type=submit], [type=image])");
    const action = element.form.getAttribute("action");
    if (widget.submits) hints.push(action);
    if (action) widget.destination = URL.parse(action, document.baseURI)?.href;
  }
  widget.hint = hints.filter(Boolean).join(" ").slice(0, 300);
}
