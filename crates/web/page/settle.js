// Waits until the page has finished reacting. The driver does the same for the network.

import { loops, now, realClearTimeout, realSetTimeout, untilNextTimer } from "./timers.js";

const LONGEST_SETTLE = 2000;
const LONGEST_CHURN = 500;
const LONGEST_SKIPPED_ANIMATION = 1000;
/** Stands in for a frame where the browser draws none, as in a tab that is out of sight. */
const LONGEST_FRAME = 100;
const RESTLESS = "restless";

const requestFrame = window.requestAnimationFrame.bind(window);
let mutations = 0;
/** @type {(() => void) | null} */
let wake = null;
const observer = new MutationObserver(() => {
  mutations++;
  wake?.();
});

/** @param {Node} root */
export function watch(root) {
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** @param {number} length @returns {Promise<void>} */
function pause(length) {
  return new Promise((resolve) => realSetTimeout(resolve, length));
}

/** @returns {Promise<void>} Resolves after the next frame and the tasks that it queued. */
function nextFrame() {
  return new Promise((resolve) => {
    const fallback = realSetTimeout(resolve, LONGEST_FRAME);
    requestFrame(() => {
      realClearTimeout(fallback);
      realSetTimeout(resolve, 0);
    });
  });
}

/** @returns {boolean} Whether there was a short animation to run to its end. */
function skipAnimations() {
  const isShort = (/** @type {Animation} */ animation) =>
    Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_SKIPPED_ANIMATION;
  const running = document
    .getAnimations()
    .filter((animation) => animation.playState === "running" && animation.playbackRate && isShort(animation));
  for (const animation of running) animation.finish();
  return running.length > 0;
}

/**
 * @param {string[]} knownLoops What earlier pages of this app were found to do for ever.
 * @returns {Promise<string[]>} The same, with what this wait found.
 */
export async function settle(knownLoops) {
  for (const key of knownLoops) loops.add(key);
  // Watching starts here, not with the document, because reporting each parsed node would slow the load.
  watch(document);
  const start = now();
  let churningSince = start;
  while (now() - start < LONGEST_SETTLE) {
    skipAnimations();
    const before = mutations;
    await (window === top ? nextFrame() : pause(0));
    const changed = skipAnimations() || mutations !== before;
    const timer = untilNextTimer();
    if (timer !== null) {
      await pause(Math.min(timer, 50));
      churningSince = now();
    } else if (!changed) {
      loops.delete(RESTLESS);
      break;
    } else if (now() - churningSince > (loops.has(RESTLESS) ? 30 : LONGEST_CHURN)) {
      loops.add(RESTLESS);
      break;
    }
  }
  return [...loops];
}

/** @param {number} limit @returns {Promise<void>} */
export function changed(limit) {
  return new Promise((resolve) => {
    wake = resolve;
    realSetTimeout(resolve, limit);
  });
}
