// Talks to the workbench, one exchange at a time, so that no answer overtakes an earlier one.

/** @typedef {{ go?: string | null, message?: string | null, error?: string | null, saved?: string | null }} Reply */

export const STOPPED = "The workbench has stopped. Start it again, and open the address that it prints.";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * @template Result
 * @param {() => Promise<Result>} exchange
 */
export function inTurn(exchange) {
  const result = last.then(exchange);
  last = result.catch(() => {});
  return result;
}

/**
 * Gives `null` if there is no answer, as while the page is being left.
 * @param {string} address
 * @param {BodyInit} [body]
 */
export async function ask(address, body) {
  try {
    const response = await fetch(address, { method: body === undefined ? "GET" : "POST", body });
    return response.status === 403 ? null : { isOk: response.ok, text: await response.text() };
  } catch {
    return null;
  }
}

/**
 * @param {string} address
 * @param {BodyInit} body
 * @returns {Promise<Reply>}
 */
export async function send(address, body) {
  const answer = await ask(address, body);
  if (!answer) return { error: STOPPED };
  return answer.isOk ? JSON.parse(answer.text) : { error: answer.text || "The workbench could not do this." };
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
