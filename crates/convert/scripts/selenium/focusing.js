/** Puts the caret in a field, and selects a plain one's text. A code editor takes keys through a hidden field. */
export function focusField(/** @type {any} */ field) {
  (field.querySelector("textarea") ?? field).focus();
  if (field.readOnly || !field.contains(field.getRootNode().activeElement)) return "refused";
  field.select?.();
  return field.select ? "selected" : "editor";
}
