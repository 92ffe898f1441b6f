// Hands data over as one string, which crosses a protocol several times faster than the same data as objects.

const stringify = JSON.stringify;

/** @param {unknown} data @returns {string} */
export function asText(data) {
  // Prototype.js gives arrays a `toJSON` that would turn each of them into a string.
  const foreign = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
  Reflect.deleteProperty(Array.prototype, "toJSON");
  try {
    // Half of a surrogate pair is escaped by `stringify`, and no JSON reader has to take it.
    return stringify(data ?? null).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) =>
      escape.length > 2 ? "\ufffd" : escape,
    );
  } finally {
    if (foreign) Object.defineProperty(Array.prototype, "toJSON", foreign);
  }
}
