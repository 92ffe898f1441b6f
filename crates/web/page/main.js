// Runs in every frame before the app's own scripts, and offers the driver its calls.

import { trackListeners } from "./affordance.js";
import { beginEntry, choose, fileFieldOf } from "./entry.js";
import { mask, unmask } from "./mask.js";
import { guardSecondClicks, pointAt, showBox, throughFrame } from "./pointer.js";
import { paste, relay, wipe } from "./relay.js";
import { scrollToEnds, tour } from "./scroll.js";
import { changed, settle } from "./settle.js";
import { fillStorage, readStorage } from "./storage.js";
import { asText } from "./text.js";
import { trackTimers } from "./timers.js";
import { idOf } from "./tree.js";
import { trackFrames } from "./turns.js";
import { read } from "./walk.js";

if (!("__deviate" in window)) {
  trackTimers();
  trackFrames();
  guardSecondClicks();
  trackListeners();
  const calls = {
    asText: async (/** @type {unknown} */ promised) => asText(await promised),
    beginEntry,
    changed,
    choose,
    fileFieldOf,
    fillStorage,
    idOf,
    mask,
    paste,
    pointAt,
    read: (/** @type {[string, string] | null} */ selector) => asText(read(selector)),
    readStorage,
    relay,
    scrollToEnds,
    settle,
    showBox,
    throughFrame,
    tour,
    unmask,
    wipe,
  };
  Object.defineProperty(window, "__deviate", { value: calls });
}
