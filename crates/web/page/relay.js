// Tells the driver what WebDriver BiDi has no event for, and does what it has no command for.

import { spy } from "./spy.js";

/** @param {(message: string) => void} tell */
export function relay(tell) {
  const sockets = new WeakSet();
  spy(WebSocket.prototype, "send", (socket) => {
    if (!(socket instanceof WebSocket)) return;
    if (!sockets.has(socket)) socket.addEventListener("message", () => tell("answered"));
    sockets.add(socket);
    tell("asked");
  });
  // The log entry that follows has no stack if the error is one of syntax, and never says whose script it is.
  addEventListener("error", (event) => event instanceof ErrorEvent && tell(`thrown ${event.filename}`));
  addEventListener("rejectionhandled", ({ reason }) => tell(`handled ${reason?.message ?? reason}`));
  holdSecondClicks(tell);
}

/**
 * Both halves of a double click are sent at once. If the first leaves the page, the driver decides about the second.
 * @param {(message: string) => void} tell
 */
function holdSecondClicks(tell) {
  let isLeaving = false;
  addEventListener("beforeunload", () => (isLeaving = true));
  const hold = (/** @type {Event} */ event) => {
    if (!(event instanceof MouseEvent) || !event.isTrusted) return;
    if (event.detail === 1 && event.type === "mousedown") isLeaving = false;
    if (event.detail !== 2 || !isLeaving) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.type === "mousedown") tell("held");
  };
  for (const type of ["mousedown", "mouseup", "click", "dblclick"]) addEventListener(type, hold, true);
}

/** @returns {Promise<boolean>} False if the origin has stored more than can be wiped from here. */
export async function wipe() {
  const files = await navigator.storage?.getDirectory();
  const lists = [indexedDB.databases(), navigator.serviceWorker?.getRegistrations(), window.caches?.keys()];
  if ((await Promise.all(lists)).some((list) => list?.length)) return false;
  if (files && !(await Reflect.get(files, "keys").call(files).next()).done) return false;
  // A page may store something as it goes, and these listeners come after its own.
  for (const type of ["visibilitychange", "pagehide", "unload"]) addEventListener(type, () => localStorage.clear());
  localStorage.clear();
  return true;
}

/**
 * Inserts text at the focus, with the events that the same input sets off in Chromium.
 * @param {string} text @param {boolean} insists @returns {boolean} False if it did nothing, for lack of the focus.
 */
export function paste(text, insists) {
  if (!insists && !document.hasFocus()) return false;
  let field = document.activeElement;
  while (field?.shadowRoot?.activeElement) field = field.shadowRoot.activeElement;
  const usual = { bubbles: true, cancelable: true, composed: true };
  field?.dispatchEvent(new KeyboardEvent("keydown", { ...usual, key: "Unidentified" }));
  // Editors that keep a model of their own take the text from this event, which `execCommand` leaves out.
  const offer = new InputEvent("beforeinput", { ...usual, inputType: "insertText", data: text });
  if (field?.dispatchEvent(offer)) document.execCommand("insertText", false, text);
  field?.dispatchEvent(new KeyboardEvent("keyup", { ...usual, key: "Unidentified" }));
  return true;
}
