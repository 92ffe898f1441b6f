/** Lists the uncaught exceptions and the 5xx answers of this tab, as far as a page can know them, from now on. */
export function watchedProblems() {
  const key = "deviate-problems";
  const known = () => JSON.parse(sessionStorage.getItem(key) ?? "[]");
  const add = (/** @type {string} */ message) => sessionStorage.setItem(key, JSON.stringify([...known(), message]));
  const note = (/** @type {PerformanceEntry} */ entry) => {
    if (!(entry instanceof PerformanceResourceTiming) || entry.responseStatus < 500) return;
    const { hostname, pathname } = new URL(entry.name);
    if (hostname === location.hostname) add(`${pathname} gave HTTP ${entry.responseStatus}`);
  };
  if (!Reflect.has(window, key)) {
    Reflect.set(window, key, true);
    addEventListener("error", (event) => add(`uncaught ${event.error ?? event.message}`));
    addEventListener("unhandledrejection", (event) => add(`uncaught ${event.reason}`));
    performance.getEntries().forEach(note);
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "resource" });
  }
  return known();
}
