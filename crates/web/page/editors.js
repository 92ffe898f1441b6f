// Code editors that draw their own text, and take keys through a field that nobody sees.

const EDITORS = ["CodeMirror", "ace_editor", "monaco-editor"];

/** @param {Element} element @returns {HTMLElement | null} Where the keys go, if the element is such an editor. */
export function keyCatcherOf(element) {
  if (element.localName !== "div" || !EDITORS.some((name) => element.classList.contains(name))) return null;
  return element.querySelector(".native-edit-context, textarea, [contenteditable=true]");
}

/** @param {Element} editor @returns {Element[]} What may carry its name: an editor often stands in for a plain field. */
export function namesakesOf(editor) {
  const replaced = editor.previousElementSibling;
  return [replaced instanceof HTMLTextAreaElement ? replaced : null, keyCatcherOf(editor)].filter((one) => !!one);
}

/** @param {Element} editor @returns {string} */
export function codeOf(editor) {
  const model = Reflect.get(editor, "CodeMirror") ?? Reflect.get(editor, "env")?.editor;
  if (model) return String(model.getValue());
  // Monaco keeps its model to itself, and draws its lines in any order.
  const lines = [...editor.querySelectorAll(".view-line")];
  lines.sort((one, other) => one.getBoundingClientRect().top - other.getBoundingClientRect().top);
  return lines.map((line) => (line.textContent ?? "").replaceAll("\u00a0", " ")).join("\n");
}
