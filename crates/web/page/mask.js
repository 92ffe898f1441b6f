// Paints over secrets for the length of a screenshot.

import { allRoots, collapse } from "./tree.js";

/** An app may cut a secret short. This much of its start is no chance, unless it is an address. */
const TELLING_START = 16;
const GREY_BOX = [
  "filter: contrast(0)",
  "background: #000",
  "-webkit-text-fill-color: transparent",
  "text-shadow: none",
  "transition: none",
];

/** @type {Map<HTMLElement | SVGElement, string | null>} */
const styles = new Map();

/** @param {string[]} secrets */
export function mask(secrets) {
  const wanted = secrets.map((secret) => collapse(secret).trim().toLowerCase());
  const starts = wanted.map((secret) => (secret.includes("://") ? secret : secret.slice(0, TELLING_START)));
  const tells = (/** @type {unknown} */ text) =>
    typeof text === "string" && starts.some((start) => collapse(text).toLowerCase().includes(start));
  /** @param {Element} element */
  const hide = (element) => {
    if (!(element instanceof HTMLElement || element instanceof SVGElement) || styles.has(element)) return;
    styles.set(element, element.getAttribute("style"));
    element.style.cssText += GREY_BOX.map((rule) => `;${rule} !important`).join("");
  };
  /** @param {Element | Document | ShadowRoot} outer */
  const hideText = (outer) => {
    const telling = [...outer.children].filter((child) => tells(child.textContent));
    telling.forEach(hideText);
    const isOwn = [...outer.childNodes].some((child) => child instanceof Text && tells(child.data));
    const element = outer instanceof ShadowRoot ? outer.host : outer;
    if (element instanceof Element && (isOwn || (!telling.length && tells(outer.textContent))))
      hide(element.closest("select") ?? element);
  };
  for (const root of allRoots()) {
    hideText(root);
    for (const field of root.querySelectorAll("input, textarea, img")) {
      const value = "value" in field ? field.value : null;
      // A field that cut the secret short shows its start.
      const isStart =
        typeof value === "string" &&
        value.length > 3 &&
        wanted.some((secret) => secret.startsWith(value.toLowerCase()));
      if (isStart || [value, field.getAttribute("placeholder"), field.getAttribute("alt")].some(tells)) hide(field);
    }
  }
}

export function unmask() {
  for (const [element, style] of styles) {
    // Through the object model, which a content security policy allows where it forbids the attribute.
    element.style.cssText = style ?? "";
    if (style === null) element.removeAttribute("style");
  }
  styles.clear();
}
