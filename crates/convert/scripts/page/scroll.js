/** Scrolls the page and its lists to their ends. */
export function scrollToEnds() {
  for (const element of document.querySelectorAll("*")) element.scrollTop = element.scrollHeight;
  return true;
}
