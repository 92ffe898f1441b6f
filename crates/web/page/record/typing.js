// Follows what a person enters: text, choices, files, and the keys that do more than edit.

import { codeOf, keyCatcherOf } from "../editors.js";
import { isEditor } from "../roles.js";
import { spy } from "../spy.js";
import { realSetTimeout } from "../timers.js";
import { allRoots, collapse } from "../tree.js";
import { outwardsFrom } from "./aim.js";
import { openersOf } from "./pointing.js";
import { identityOf, momentOf, noteReaction, tell, tellIfItMatters } from "./tell.js";

const TEXTLESS = "[type=button], [type=checkbox], [type=file], [type=image], [type=radio], [type=reset], [type=submit]";
const PLAIN_LINE = ":not([type]), [type=text], [type=search], [type=email], [type=url], [type=tel]";
const NAMED_KEYS = /^(?:.|Enter|Escape|Tab|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow\w+|F[1-46-9]|F10)$/u;
/** With Control or Meta, these are the browser's, or edit a field. */
const USUAL_SHORTCUTS = /^(?:[acflnrtvwxyz0+=-]|Tab|Backspace|Delete|Home|End|Arrow\w+)$/i;

/** @type {WeakSet<Element>} A button that shows a password makes its field a plain one. */
const passwordFields = new WeakSet();
/** @type {{field: HTMLElement, text: string, isTold: boolean} | null} */
let editing = null;
/** @type {File[]} */
let chosenFiles = [];

export const filesChosen = () => chosenFiles;

/** @param {Element} element @returns {HTMLElement | undefined} */
export function fieldAround(element) {
  const around = [...outwardsFrom(element)];
  const field =
    around.find(keyCatcherOf) ??
    around.find((outer) => isEditor(outer) || outer.matches(`textarea, input:not(${TEXTLESS})`));
  return field instanceof HTMLElement ? field : undefined;
}

/** @param {HTMLElement} field @returns {string} */
function textOf(field) {
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) return field.value;
  return keyCatcherOf(field) ? codeOf(field) : field.innerText.replace(/\n+$/, "");
}

function tellText() {
  if (!editing || textOf(editing.field) === editing.text) return;
  const { field, isTold } = editing;
  const isSecret = passwordFields.has(field) || field.matches("[type=password], [autocomplete$=-password]");
  editing = { field, text: textOf(field), isTold: true };
  // The screen is read for the first key only.
  if (isTold) tell({ kind: "refill", element: identityOf(field), text: editing.text });
  else tell({ kind: "fill", ...momentOf(field), openers: openersOf(field), text: editing.text, isSecret });
}

/** What the app does to the field from here on, such as emptying it after Enter, is not the person's typing. */
export function endEditing() {
  editing = null;
  for (const root of allRoots()) root.querySelectorAll("[type=password]").forEach((field) => passwordFields.add(field));
}

/** An editor may change its text with no `input` event. @param {Event} event */
function beforeEdit(event) {
  const target = event.composedPath()[0];
  const field = event.isTrusted && target instanceof Element ? fieldAround(target) : undefined;
  if (!field || field.matches("input, textarea")) return;
  if (editing?.field !== field) editing = { field, text: textOf(field), isTold: false };
  for (const delay of [0, 100]) realSetTimeout(() => editing?.field === field && tellText(), delay);
}

/** @param {Event} event */
function onInput(event) {
  const target = event.composedPath()[0];
  if (!event.isTrusted || !(target instanceof Element)) return;
  if (target instanceof HTMLSelectElement) {
    const labels = [...target.selectedOptions].map((option) => collapse(option.label).trim());
    endEditing();
    tell({ kind: "select", ...momentOf(target), openers: openersOf(target), labels });
  } else if (target instanceof HTMLInputElement && target.type === "file") {
    onFiles(event);
  } else if (fieldAround(target) === target && target.matches("input, textarea") && target instanceof HTMLElement) {
    if (editing?.field !== target) editing = { field: target, text: "\0", isTold: false };
    tellText();
  }
}

/** @param {Event} event */
function onFiles(event) {
  const field = event.composedPath()[0];
  if (!event.isTrusted || !(field instanceof HTMLInputElement) || chosenFiles[0] === field.files?.[0]) return;
  chosenFiles = [...(field.files ?? [])];
  tell({ kind: "files", names: chosenFiles.map((file) => file.name) });
}

/** @param {KeyboardEvent} event @param {Element} target @returns {"step" | "doubtful" | "nothing"} */
function meaningOf(event, target) {
  const { key } = event;
  const hasCommand = event.ctrlKey || event.metaKey;
  const field = fieldAround(target);
  if (!NAMED_KEYS.test(key) || event.isComposing || (hasCommand && USUAL_SHORTCUTS.test(key))) return "nothing";
  if (event.altKey && (field || key.startsWith("Arrow"))) return "nothing";
  if (key === "Escape" || (key === "Tab" && !(field && keyCatcherOf(field))) || (key === "Enter" && hasCommand))
    return "step";
  if (field) {
    if (key === "Enter") return field instanceof HTMLInputElement ? "step" : "nothing";
    const isInList = /^Arrow(?:Up|Down)$/.test(key) && field instanceof HTMLInputElement && field.matches(PLAIN_LINE);
    return isInList || hasCommand ? "doubtful" : "nothing";
  }
  // These answer to keys with a click or a change, which is told as such.
  if (target.matches("select, [type=radio]")) return "nothing";
  if (key === " " && target.matches("button, summary, input")) return "nothing";
  if (key === "Enter")
    return target.matches("a[href], button, summary, input:not([type=checkbox])") ? "nothing" : "step";
  return "doubtful";
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  const target = event.composedPath()[0];
  if (!event.isTrusted || !(target instanceof Element)) return;
  const meaning = meaningOf(event, target);
  if (meaning === "nothing") return beforeEdit(event);
  const isShifted = event.shiftKey && event.key.length > 1;
  const held = [event.ctrlKey && "Control", event.altKey && "Alt", event.metaKey && "Meta", isShifted && "Shift"];
  const message = { kind: "press", key: [...held.filter(Boolean), event.key === " " ? "Space" : event.key].join("+") };
  endEditing();
  if (meaning === "step") tell(message);
  else tellIfItMatters(message);
}

/** @param {unknown} field */
export function noteChooser(field) {
  if (!(field instanceof HTMLInputElement) || field.type !== "file") return;
  noteReaction();
  tell({ kind: "chooser" });
  // The app may have made the field for the occasion, and then its events don't pass the window.
  field.addEventListener("input", onFiles, true);
}

export function watchTyping() {
  addEventListener("keydown", onKeyDown, true);
  addEventListener("input", onInput, true);
  for (const type of ["beforeinput", "paste", "cut"]) addEventListener(type, beforeEdit, true);
  spy(HTMLElement.prototype, "click", noteChooser);
  spy(HTMLInputElement.prototype, "showPicker", noteChooser);
}
