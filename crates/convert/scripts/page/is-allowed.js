/** Whether the message holds an allowed text, in which a star stands for a word with a digit in it. */
export function isAllowed(/** @type {string} */ message, /** @type {string[]} */ allowed) {
  const starred = message.replace(/(HTTP \d+|\/v\d{1,2}\b)|[^\s/"']*\d[^\s/"']*/g, (_, kept) => kept ?? "*");
  return allowed.some((text) => message.includes(text) || (text.includes("*") && starred.includes(text)));
}
