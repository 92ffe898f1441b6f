/** Lists the text on the page that only a bug puts there. What the test has typed doesn't count. */
export function brokenText(/** @type {string[]} */ typed) {
  const value = /\[object [A-Z]\w+\]|\bInvalid Date\b|(?<![a-z])(?:NaN|undefined)(?=\b|px|NaN|undefined)/;
  const errors = [
    /Traceback \(most recent call last\)|\.rb:\d+:in [`']|\bat [\w$.<>]+\(\w+\.(?:java|kt|scala):\d+\)/,
    /\b(?:Warning|Notice|Deprecated|Fatal error|Parse error): .+ in \S+\.php(?: on line |:)\d+/,
    /\bat (?:[\w$.<>]+ \()?(?:\/|file:|https?:|node:)\S+:\d+:\d+|\bat [\w.]+\(.*\) in .+\.cs:line \d+/,
  ];
  const prose = [
    /\b(?:an|the|as|or|left|remains?|be|currently|still|returns?)\s+(?:undefined|NaN)\b\W*\w/i,
    /\b(?:undefined|NaN)\s+(?:behaviou?r|values?|terms?|variables?|or|if|when|means)\b/i,
    /["“'`](?:undefined|NaN|Invalid Date|\[object \w+\])["”'`]|(?:\S+ ){16}(?!.*\[object)/,
  ];
  const elements = [...document.querySelectorAll("body, body *")];
  for (const element of elements) elements.push(...(element.shadowRoot?.querySelectorAll("*") ?? []));
  const shown = elements.filter((element) => element instanceof HTMLElement).filter((it) => it.checkVisibility());
  const linesOf = (/** @type {HTMLElement[]} */ blocks) => blocks.flatMap((it) => it.innerText.split(/[\n\t]/));
  const quoted = linesOf(shown.filter((element) => element.matches("pre, code, kbd, samp, [contenteditable]")));
  const lines = linesOf(shown.filter((it) => it === document.body || it.parentNode instanceof ShadowRoot));
  for (const field of shown.filter((element) => element instanceof HTMLInputElement)) {
    const isText = !["password", "checkbox", "radio"].includes(field.type) && field.value.length < 24;
    if (isText) lines.push(`${field.labels?.[0]?.innerText.trim() ?? field.name}: ${field.value}`);
  }
  const isBroken = (/** @type {string} */ line) => {
    const error = errors.map((pattern) => pattern.exec(line)).find(Boolean)?.[0];
    const token = error ?? value.exec(line)?.[0];
    if (!token || typed.some((text) => text.includes(token) || text.toLowerCase().includes(token))) return false;
    const isQuoted = quoted.some((text) => text.includes(token) && line.includes(text.trim()));
    if (error) return !isQuoted || lines.join("").length - quoted.join("").length <= 600;
    return !isQuoted && !prose.some((pattern) => pattern.test(line));
  };
  return lines.filter(isBroken).map((line) => `broken text "${line.trim()}"`);
}
