import { isShown, textOf } from "./reading.js";

export const EDITOR = ".CodeMirror, .ace_editor, [contenteditable]:not([contenteditable=false])";
export const TICK = "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch], [aria-checked]";
export const BUTTON = "input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])";
export const FIELD = `textarea, input:not(${TICK}, ${BUTTON}), ${EDITOR}`;
export const PRESSED = /^(button|link|checkbox|radio|switch|menuitem.*|option|tab|treeitem)$/;
const ROLES = Object.entries({
  button: `button, summary, ${BUTTON}`,
  checkbox: "[type=checkbox]",
  radio: "[type=radio]",
  slider: "[type=range]",
  spinbutton: "[type=number]",
  searchbox: "[type=search]",
  listbox: "select[multiple], select[size]",
  combobox: "select, input[list]",
  textbox: FIELD,
  link: "a[href]",
  heading: "h1, h2, h3, h4, h5, h6",
  list: "ul, ol, menu",
  listitem: "li",
  row: "tr",
  cell: "td",
  rowheader: "th[scope=row], tr:has(> td) > th",
  columnheader: "th",
  rowgroup: "tbody, thead, tfoot",
  group: "fieldset, details",
  region: "section:is([aria-label], [aria-labelledby])",
  navigation: "nav",
  banner: "header:not(:is(article, aside, main, nav, section) *)",
  contentinfo: "footer:not(:is(article, aside, main, nav, section) *)",
  complementary: "aside",
  status: "output",
  progressbar: "progress",
  paragraph: "p",
  term: "dt",
  definition: "dd",
  document: "iframe",
});

export function roleOf(/** @type {Element} */ element) {
  const stated = element.getAttribute("role")?.trim().split(" ")[0];
  return stated || (ROLES.find(([, selector]) => element.matches(selector))?.[0] ?? element.localName);
}

/** The accessible name. */
export function nameOf(/** @type {any} */ element) {
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const sources = [...ids.map((/** @type {string} */ id) => element.getRootNode().getElementById(id))];
  const join = (/** @type {any[]} */ parts) => parts.map((it) => it && (textOf(it, true) || it.textContent)).join(" ");
  const replaced = element.matches(EDITOR) && element.previousElementSibling?.labels;
  const caption = element.querySelector(":scope > :is(legend, caption, figcaption)");
  const isNamedByText = PRESSED.test(roleOf(element)) || roleOf(element) === "heading";
  const names = [
    join(sources),
    element.getAttribute("aria-label"),
    element.matches(`${BUTTON}:not([type=file])`) && (element.alt || element.value || element.type),
    join([...(element.labels || replaced || [])]),
    element.matches(EDITOR) && element.querySelector("textarea")?.getAttribute("aria-label"),
    element.alt,
    isNamedByText ? textOf(element, true) : caption && textOf(caption, true),
    isNamedByText && element.querySelector("svg > title")?.textContent,
    isNamedByText && !element.matches(TICK) && /^"(.+)"$/.exec(getComputedStyle(element, "::after").content)?.[1],
  ];
  return String(names.find((name) => name && name.trim()) ?? "");
}

/** What a person would read beside a control that has no name: an icon, the text next to it, or a heading. */
export function besideOf(/** @type {Element} */ control, /** @type {Element[]} */ elements) {
  const parts = [control, ...control.querySelectorAll("i, span, svg, use, img")];
  const hints = parts.flatMap((part) => ["data-icon", "href", "src", "class"].map((it) => part.getAttribute(it)));
  const icon = /(?:\b(?:fa[srlb]?|bi|mdi|icon|lucide)-(?!solid|regular)|#)([\w-]+)/.exec(hints.join(" "))?.[1];
  const side = control.matches(TICK) ? "nextSibling" : "previousSibling";
  let adjacent = "";
  search: for (
    let /** @type {any} */ outer = control;
    outer?.nodeType === Node.ELEMENT_NODE;
    outer = outer.parentNode
  ) {
    for (let other = outer[side]; other; other = other[side]) {
      if (other.matches?.("input, select, textarea") || other.querySelector?.("input, select, textarea")) break search;
      const lines = (other.matches?.("button") ? "" : textOf(other))
        .split("\n")
        .filter((it) => /[\p{L}\p{N}]/u.test(it));
      if ((adjacent = lines.at(side === "nextSibling" ? 0 : -1) ?? "")) break search;
    }
  }
  const header = control.closest("tr")?.firstElementChild;
  const before = elements.slice(0, elements.indexOf(control));
  const titles = [control.closest("fieldset, [role$=group]"), before.findLast((it) => roleOf(it) === "heading")];
  const texts = [adjacent, header ? textOf(header) : "", ...titles.map((it) => (it && isShown(it) ? nameOf(it) : ""))];
  return [icon?.replace(/[_-]+/g, " ") ?? "", ...texts];
}

/** A field's value, a tick as yes or no, or else the text. */
export function valueOf(/** @type {any} */ element) {
  const chosen = element.matches("fieldset, [role$=group]") && element.querySelector(":checked, [aria-checked=true]");
  if (element.matches(TICK)) return element.matches(":checked, [aria-checked=true]") ? "yes" : "no";
  if (element.selectedOptions) return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element.files) return [...element.files].map((file) => file.name).join(", ");
  if (element.matches(EDITOR))
    return String((element.CodeMirror ?? element.env?.editor)?.getValue() ?? element.innerText);
  if (element.matches(`${FIELD}, output, progress, meter`)) return String(element.value);
  return chosen
    ? nameOf(chosen)
    : (element.getAttribute("aria-valuenow") ?? (textOf(element).trim() || nameOf(element)));
}
