// What a control with no words shows, going by the name of its icon.

const ICON_CLASS = /^(?:fa[srlb]?|bi|mdi|ti|ri|pi|ph|lucide|glyphicon|octicon|icon|ion|oi)-{1,2}(.+)$|^(.+)-icon$/;
const STYLE_WORDS = /^(?:solid|regular|light|brands|outline|only|button|btn|svg|fw|[xs]?[sml]|sm|md|lg|xl|\d.*)$/;
const MOST_PARTS = 4;

/** @param {Element} element @returns {string | undefined} */
function iconOf(element) {
  const stated = element.getAttribute("data-icon");
  if (stated) return stated;
  if (element instanceof SVGUseElement) return element.href.baseVal.split("#")[1]?.replace(/^icon-/, "");
  if (element instanceof HTMLImageElement && element.src.startsWith("http"))
    return /([a-z][a-z_-]+)\.\w+(?:\?|$)/i.exec(element.src)?.[1];
  const names = [...element.classList].map((name) => ICON_CLASS.exec(name)).map((found) => found?.[1] ?? found?.[2]);
  return names.find((name) => name && !STYLE_WORDS.test(name));
}

/** @param {Element} control @returns {string} Such as "trash can", or nothing. */
export function iconName(control) {
  const parts = [control, ...[...control.querySelectorAll("i, span, svg, use, img")].slice(0, MOST_PARTS)];
  return (parts.map(iconOf).find(Boolean) ?? "").replace(/[_-]+/g, " ");
}
