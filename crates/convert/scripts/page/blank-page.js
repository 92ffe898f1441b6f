/** Says so if the page draws nothing. */
export function blankPage() {
  const elements = [...document.querySelectorAll("body, body *")];
  for (const element of elements) elements.push(...(element.shadowRoot?.querySelectorAll("*") ?? []));
  const draws = (/** @type {Element} */ element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    (element.matches("img, svg, canvas, video, iframe, embed, object, input, select, textarea, button") ||
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim()));
  const isBlank = document.contentType === "text/html" && location.href !== "about:blank" && !elements.some(draws);
  return isBlank ? [`blank page at ${location.pathname}`] : [];
}
