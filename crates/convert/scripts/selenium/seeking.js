/** Scrolls the page and its lists one view further, or back to their starts, and says whether any moved. */
export function scrollFurther(/** @type {boolean} */ isRewinding) {
  const lists = [...document.querySelectorAll("*")].filter((element) => element.scrollHeight > element.clientHeight);
  const before = String(lists.map((list) => list.scrollTop));
  for (const list of lists) {
    const top = isRewinding ? 0 : list.scrollTop + Math.min(list.clientHeight, innerHeight);
    list.scrollTo({ top, behavior: "instant" });
  }
  return String(lists.map((list) => list.scrollTop)) !== before;
}
