// What each element is, in ARIA's vocabulary.

import { keyCatcherOf } from "./editors.js";

/** @param {string} list @returns {Map<string, string>} */
function pairs(list) {
  return new Map(list.split(" ").map((pair) => [pair.split("=")[0], pair.split("=")[1] ?? pair]));
}

const TAG_ROLES = pairs(
  "article aside=complementary blockquote button caption code dd=definition del=deletion details=group dialog " +
    "dt=term em=emphasis fieldset=group figure form h1=heading h2=heading h3=heading h4=heading h5=heading " +
    "h6=heading hr=separator ins=insertion li=listitem main mark math menu=list meter nav=navigation ol=list " +
    "output=status p=paragraph progress=progressbar search strong sub=subscript summary=button sup=superscript " +
    "table tbody=rowgroup td=cell textarea=textbox tfoot=rowgroup thead=rowgroup time tr=row ul=list",
);

const INPUT_ROLES = pairs(
  "button checkbox file=button image=button number=spinbutton radio range=slider reset=button search=searchbox " +
    "submit=button",
);

export const TICKED_ROLES = new Set(["checkbox", "menuitemcheckbox", "menuitemradio", "radio", "switch"]);

/** Controls that their own text names. */
export const PRESSED_ROLES = new Set([...TICKED_ROLES, "button", "link", "menuitem", "option", "tab", "treeitem"]);

export const CONTROL_ROLES = new Set([...PRESSED_ROLES, "combobox", "searchbox", "slider", "spinbutton", "textbox"]);

/** @param {Element} element @returns {boolean} */
export function isEditor(element) {
  if (keyCatcherOf(element)) return true;
  if (!(element instanceof HTMLElement) || !element.isContentEditable) return false;
  return element === document.body || !element.parentElement?.isContentEditable;
}

/** @param {Element} element @returns {string} Empty for an element that means nothing in itself. */
export function roleOf(element) {
  if (keyCatcherOf(element)) return "textbox";
  const stated = element.getAttribute("role")?.trim().split(/\s+/)[0].toLowerCase();
  if (stated && stated !== "none" && stated !== "presentation") return stated;
  if (element instanceof HTMLInputElement)
    return INPUT_ROLES.get(element.type) ?? (element.list ? "combobox" : "textbox");
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if (isEditor(element) && element !== document.documentElement) return "textbox";
  if (stated) return "";
  switch (element.localName) {
    case "a":
    case "area":
      return element.hasAttribute("href") ? "link" : "";
    case "img":
      return element.getAttribute("alt") === "" ? "" : "img";
    case "th":
      return element.getAttribute("scope") === "row" || element.parentElement?.querySelector(":scope > td")
        ? "rowheader"
        : "columnheader";
    case "section":
      return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby") ? "region" : "";
    case "header":
    case "footer":
      if (element.closest("article, aside, main, nav, section")) return "";
      return element.localName === "header" ? "banner" : "contentinfo";
    default:
      return TAG_ROLES.get(element.localName) ?? "";
  }
}
