// The editor: a plain text box over marks that the workbench draws for its text.

import { morph } from "./morph.js";
import { ask, inTurn, parse } from "./server.js";

const PAUSE_IN_TYPING = 120;

/** @returns {HTMLTextAreaElement | null} */
const findBox = () => document.querySelector("#editor textarea");

/**
 * @param {ParentNode} form
 * @param {string} name
 */
const field = (form, name) => /** @type {HTMLInputElement} */ (form.querySelector(`[name="${name}"]`));

/** The text that the file had when it was last read or saved, with the line ends of a text box. */
let savedText = findBox()?.value;

export function hasUnsavedText() {
  return findBox()?.value !== savedText && findBox() !== null;
}

/**
 * Unsaved text stays, with the version that it started from, even if the file has gone.
 * @param {Element} old
 * @param {Element} fresh
 */
export function keepsText(old, fresh) {
  const form = findBox()?.form;
  if (!form || !hasUnsavedText() || !old.contains(form)) return false;
  const twin = old === form ? fresh : fresh.querySelector("#editor");
  form.classList.toggle("conflicting", !twin || field(twin, "version").value !== field(form, "version").value);
  return old === form || !twin;
}

/**
 * After the page has been drawn anew.
 * @param {boolean} wasUnsaved
 */
export function settle(wasUnsaved) {
  const box = findBox();
  if (box && !wasUnsaved) {
    if (box.value !== box.defaultValue.replace(/\r\n?/g, "\n")) box.value = box.defaultValue;
    savedText = box.value;
  }
  showState();
}

/**
 * @param {string} text
 * @param {string} version
 */
export function noteSaved(text, version) {
  const form = findBox()?.form;
  if (!form) return;
  savedText = text;
  field(form, "version").value = version;
}

function showState() {
  const box = findBox();
  box?.form?.classList.toggle("dirty", hasUnsavedText());
  box?.style.setProperty("--rows", String(box.value.split("\n").length));
}

async function mark() {
  const box = findBox();
  if (!box?.form) return;
  const answer = await ask("marks", new URLSearchParams({ file: field(box.form, "file").value, text: box.value }));
  const [old, fresh] = [box.nextElementSibling, answer?.isOk && parse(answer.text).body.firstElementChild];
  if (old && fresh) morph(old, fresh);
}

/**
 * @param {HTMLTextAreaElement} box
 * @param {DOMStringMap} order
 */
function edit(box, { adds, removes, line, column }) {
  const lines = box.value.split("\n");
  const after = (/** @type {number} */ count) => lines.slice(0, count).reduce((sum, text) => sum + text.length + 1, 0);
  if (line) {
    const offset = after(Number(line) - 1) + Number(column) - 1;
    box.focus();
    box.setSelectionRange(offset, offset);
    return;
  }
  if (adds) {
    const place = after(Number(adds));
    replace(box, place, place, place > box.value.length ? "\ndeviate" : "deviate\n");
  } else if (/^\s*deviate\b/i.test(lines[Number(removes) - 1])) {
    // The marks may be a moment behind the text.
    replace(box, after(Number(removes) - 1), after(Number(removes)), "");
  }
  press("save");
}

/**
 * As typing would: setting the box's value would empty its history of what can be undone.
 * @param {HTMLTextAreaElement} box
 * @param {number} start
 * @param {number} end
 * @param {string} text
 */
function replace(box, start, end, text) {
  const focused = document.activeElement;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  document.execCommand(text ? "insertText" : "delete", false, text);
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** @param {string} action */
function press(action) {
  /** @type {HTMLButtonElement | null} */
  const button = document.querySelector(`#editor [value="${action}"]`);
  button?.click();
}

/** @param {() => Promise<void>} refresh */
export function watchEditor(refresh) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  document.addEventListener("input", ({ target }) => {
    if (target !== findBox()) return;
    showState();
    clearTimeout(timer);
    timer = setTimeout(() => inTurn(mark), PAUSE_IN_TYPING);
  });
  document.addEventListener("click", ({ target }) => {
    const box = findBox();
    if (!box || !(target instanceof HTMLButtonElement)) return;
    if (target.closest(".marks")) edit(box, target.dataset);
    if ("discards" in target.dataset) {
      savedText = box.value;
      box.form?.querySelector(".problem")?.remove();
      inTurn(refresh);
    }
  });
  document.addEventListener("keydown", (event) => {
    const action = { s: "save", Enter: "run" }[event.key];
    if (!action || !(event.ctrlKey || event.metaKey) || !findBox()) return;
    event.preventDefault();
    press(action);
  });
  addEventListener("beforeunload", (event) => hasUnsavedText() && event.preventDefault());
  showState();
}
