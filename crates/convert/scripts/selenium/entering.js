/** Replaces the selected text as pasting would. To `send_keys`, a line break or a tab would be a key. */
export function paste(/** @type {HTMLElement} */ field, /** @type {string} */ text) {
  if (
    !field.matches("[type=date], [type^=datetime], [type=month], [type=week], [type=time], [type=range], [type=color]")
  )
    return document.execCommand(text ? "insertText" : "delete", false, text);
  // React ignores a value that went through its own setter.
  Reflect.set(HTMLInputElement.prototype, "value", text.trim(), field);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return Reflect.get(field, "value").toLowerCase() === text.trim().toLowerCase();
}
