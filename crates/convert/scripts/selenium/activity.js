/** Whether the page has a request, a short timer or a change under way, of those that began since the first call. */
export function isBusy() {
  const /** @type {any} */ page = window;
  if (!page.activityForTest) {
    const activity = (page.activityForTest = { requests: 0, until: 0 });
    const extend = (/** @type {number} */ time) => (activity.until = Math.max(activity.until, Date.now() + time));
    const end = () => (activity.requests--, extend(100));
    const [{ fetch, setTimeout }, { send }] = [page, XMLHttpRequest.prototype];
    page.fetch = (/** @type {unknown[]} */ ...values) => (activity.requests++, fetch(...values).finally(end));
    XMLHttpRequest.prototype.send = function (body) {
      send.call(this, body);
      activity.requests++;
      this.addEventListener("loadend", end);
    };
    page.setTimeout = (/** @type {any[]} */ ...values) => {
      if (page.event instanceof UIEvent && values[1] <= 1000) extend(Number(values[1]) + 100);
      return setTimeout(...values);
    };
    new MutationObserver(() => extend(50)).observe(document, { subtree: true, childList: true, characterData: true });
    extend(100);
  }
  const { requests, until } = page.activityForTest;
  return document.readyState !== "complete" || requests > 0 || Date.now() < until;
}
