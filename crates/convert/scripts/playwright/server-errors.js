/** @import { BrowserContext, Request } from "@playwright/test" */

/** Returns a list that fills with the requests that the app's own site answers with a 5xx, or drops. */
export function collectServerErrors(/** @type {BrowserContext} */ context) {
  const /** @type {string[]} */ messages = [];
  const siteOf = (/** @type {Request} */ request) => new URL(request.url()).hostname.split(".").slice(-2).join(".");
  let site = "";
  const add = (/** @type {Request} */ request, /** @type {string} */ outcome) =>
    siteOf(request) === site && messages.push(`${request.method()} ${new URL(request.url()).pathname} gave ${outcome}`);
  context.once("request", (request) => (site = siteOf(request)));
  context.on(
    "response",
    (response) => response.status() >= 500 && add(response.request(), `HTTP ${response.status()}`),
  );
  context.on("requestfailed", (request) => {
    const dropped = /ERR_(EMPTY_RESPONSE|CONNECTION_RESET|CONNECTION_CLOSED|TOO_MANY_REDIRECTS|INVALID_\w+)/;
    const reason = dropped.exec(request.failure()?.errorText ?? "");
    if (reason) add(request, `no answer (${reason[0]})`);
  });
  return messages;
}
