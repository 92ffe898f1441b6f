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
