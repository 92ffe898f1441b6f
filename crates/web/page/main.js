// Runs in every frame before the app's own scripts, and offers the driver its calls.

import { trackListeners } from "./affordance.js";
import { beginEntry, choose, fileFieldOf } from "./entry.js";
import { mask, unmask } from "./mask.js";
import { guardSecondClicks, pointAt, showBox, throughFrame } from "./pointer.js";
import { paste, relay } from "./relay.js";
import { scrollToEnds, tour } from "./scroll.js";
import { changed, settle } from "./settle.js";
import { fillStorage, readStorage } from "./storage.js";
import { trackTimers } from "./timers.js";
import { idOf } from "./tree.js";
import { trackFrames } from "./turns.js";
import { read } from "./walk.js";

const stringify = JSON.stringify;

/**
 * One string crosses the protocol several times faster than the same data as objects.
 * @param {unknown} value @returns {string}
 */
function toText(value) {
  // Prototype.js gives arrays a `toJSON` that would turn each of them into a string.
  const foreign = Object.getOwnPropertyDescriptor(Array.prototype, "toJSON");
  Reflect.deleteProperty(Array.prototype, "toJSON");
  try {
    // Half of a surrogate pair is escaped by `stringify`, and no JSON reader has to take it.
    return stringify(value ?? null).replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (escape) =>
      escape.length > 2 ? "\ufffd" : escape,
    );
  } finally {
    if (foreign) Object.defineProperty(Array.prototype, "toJSON", foreign);
  }
}

if (!("__deviate" in window)) {
  trackTimers();
  trackFrames();
  guardSecondClicks();
  trackListeners();
  const calls = {
    asText: async (/** @type {unknown} */ promised) => toText(await promised),
    beginEntry,
    changed,
    choose,
    fileFieldOf,
    fillStorage,
    idOf,
    mask,
    paste,
    pointAt,
    read: (/** @type {[string, string] | null} */ selector) => toText(read(selector)),
    readStorage,
    relay,
    scrollToEnds,
    settle,
    showBox,
    throughFrame,
    tour,
    unmask,
  };
  Object.defineProperty(window, "__deviate", { value: calls });
}
