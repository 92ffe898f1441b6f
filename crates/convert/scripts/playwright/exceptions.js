/** @import { BrowserContext } from "@playwright/test" */

/** Returns a list that fills with uncaught exceptions and rejections. Those of aborted requests don't count. */
export function collectExceptions(/** @type {BrowserContext} */ context) {
  const /** @type {string[]} */ messages = [];
  let hasAborted = false;
  context.on("requestfailed", (request) => (hasAborted ||= /abort|cancel/i.test(request.failure()?.errorText ?? "")));
  context.on("weberror", (event) => {
    const { name, message } = event.error();
    const isAborted = hasAborted && /failed to fetch|abort|network ?error|load failed|cancell?ed/i.test(message);
    if (!isAborted) messages.push(`uncaught ${name ? `${name}: ` : ""}${message}`);
  });
  return messages;
}
