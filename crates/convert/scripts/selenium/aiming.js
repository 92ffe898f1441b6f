/** Scrolls a widget clear of any sticky bar, and says what still keeps it from being clicked. */
export function bringIntoReach(/** @type {Element} */ element) {
  if (element.matches(":disabled") || element.closest("[aria-disabled=true]")) return "disabled";
  const isClear = () => {
    const { x, y, width, height } = element.getClientRects()[0] ?? element.getBoundingClientRect();
    const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
    const hit = root.elementFromPoint(x + width / 2, y + height / 2);
    const isSlotted = "host" in root && root.host.contains(hit) && element.querySelector("slot");
    return isSlotted || element.contains(hit) || hit?.closest("label")?.control === element;
  };
  for (const place of [0.5, 0.7, 0.3, 0.9, 0.1]) {
    if (window === top && isClear()) return "";
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    scrollBy({ top: innerHeight * (0.5 - place), behavior: "instant" });
    if (isClear()) return "";
  }
  return "covered";
}
