// What the WebDriver recorder asks of a page. It is sent anew with each question, and leaves nothing behind.

import { asText } from "../text.js";
import { collapse, idOf } from "../tree.js";
import { read } from "../walk.js";
import { aimAt, framesAmong } from "./aim.js";

/**
 * @param {Element | null} element What the suite is about to use.
 * @param {[string, string] | null} locator How it found that.
 * @returns {object} As `webdriver/survey.rs` in the `record` crate reads it.
 */
export function look(element, locator) {
  const page = read(null);
  const all = [...document.querySelectorAll("iframe, frame")];
  const frames = framesAmong(page.widgets).map((frame) => ({ node: idOf(frame), frame, index: all.indexOf(frame) }));
  // A list's entries are no widgets, so the list is named in their place.
  const list = element instanceof HTMLOptionElement ? element.closest("select") : null;
  return {
    page: asText(page),
    frames,
    isTop: window === top,
    aim: element && aimAt(list ?? element, list ? null : locator),
    option: list && element instanceof HTMLOptionElement ? collapse(element.label).trim() : null,
    takesSeveral: list?.multiple ?? false,
    isSecret: element?.matches("input:is([type=password], [autocomplete$=-password])") ?? false,
    takesFiles: element?.matches("input[type=file]") ?? false,
  };
}
