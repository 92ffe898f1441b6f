/** @import { BrowserContext, Request } from "@playwright/test" */

/** Returns a function that waits until the app has sent nothing for a moment, and then gives the newest tab. */
export function followRequests(/** @type {BrowserContext} */ context) {
  const /** @type {Set<Request>} */ pending = new Set();
  let lastChange = 0;
  const end = (/** @type {Request} */ request) => pending.delete(request) && (lastChange = Date.now());
  context.on("request", (request) => pending.add(request));
  context.on("requestfinished", end).on("requestfailed", end);
  return async (quiet = 250) => {
    const start = (lastChange = Date.now());
    while ((pending.size > 0 || Date.now() < lastChange + quiet) && Date.now() < start + 3000) {
      await new Promise((resume) => setTimeout(resume, 25));
    }
    // What is still open is a long poll or a stream.
    pending.clear();
    // A tab that only downloads a file never gets an address.
    return context.pages().reduce((older, newer) => (/^\w+:\//.test(newer.url()) ? newer : older));
  };
}
