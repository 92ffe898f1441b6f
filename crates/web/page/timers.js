// Keeps track of the app's timers, to tell work that an action started from a page that merely ticks.

import { spy } from "./spy.js";

export const realSetTimeout = window.setTimeout.bind(window);
export const realClearTimeout = window.clearTimeout.bind(window);
export const now = performance.now.bind(performance);

/** Long enough for a debounce, and too short for a message that the flow wants to see before it goes. */
const LONGEST_AWAITED_AFTER_INPUT = 600;
const LONGEST_AWAITED_AFTER_LOAD = 250;
const LONGEST_BUSY = 3000;
const ROUNDS_OF_A_LOOP = 3;
const INPUT_EVENTS = ["pointerdown", "keydown", "input", "change"];

/** @type {Map<number, {key: string, delay: number, due: number, direct: boolean}>} */
const pending = new Map();
/** @type {Map<string, number>} How often each callback has been set again, after it ran, since the last input. */
const rounds = new Map();
/** @type {Set<string>} */
const justRan = new Set();
/** @type {Set<string>} Callbacks that set themselves again for ever. The driver carries these from page to page. */
export const loops = new Set();
let hadInput = false;

/** @param {Function} callback @param {number} delay @returns {string} */
function noteRound(callback, delay) {
  const key = `${delay} ${Function.prototype.toString.call(callback).slice(0, 120)}`;
  if (justRan.delete(key)) rounds.set(key, (rounds.get(key) ?? 0) + 1);
  if ((rounds.get(key) ?? 0) >= ROUNDS_OF_A_LOOP) loops.add(key);
  return key;
}

export function trackTimers() {
  const noteInput = () => {
    hadInput = true;
    rounds.clear();
    justRan.clear();
  };
  for (const type of INPUT_EVENTS) addEventListener(type, noteInput, true);

  window.setTimeout = new Proxy(window.setTimeout, {
    apply(target, _, [callback, wait, ...rest]) {
      const delay = Number(wait) || 0;
      if (typeof callback !== "function" || delay > LONGEST_BUSY)
        return Reflect.apply(target, window, [callback, wait, ...rest]);
      const key = noteRound(callback, delay);
      // A timer just ahead of the app's, not a wrapper around it, so that Deviate never appears in its stack traces.
      realSetTimeout(() => pending.delete(id) && justRan.add(key), delay);
      /** @type {number} */
      const id = Reflect.apply(target, window, [callback, wait, ...rest]);
      pending.set(id, { key, delay, due: now() + delay, direct: window.event instanceof UIEvent });
      return id;
    },
  });
  for (const name of ["clearTimeout", "clearInterval"]) spy(window, name, (_, [id]) => pending.delete(Number(id)));
}

function* workingTimers() {
  for (const timer of pending.values()) if (timer.direct || !loops.has(timer.key)) yield timer;
}

/** @returns {number | null} Milliseconds until the next timer that is worth waiting for. */
export function untilNextTimer() {
  const longest = hadInput ? LONGEST_AWAITED_AFTER_INPUT : LONGEST_AWAITED_AFTER_LOAD;
  let soonest = Infinity;
  for (const timer of workingTimers()) if (timer.delay <= longest) soonest = Math.min(soonest, timer.due);
  return soonest === Infinity ? null : Math.max(0, soonest - now());
}

/** @returns {boolean} */
export function hasTimers() {
  return !workingTimers().next().done;
}
