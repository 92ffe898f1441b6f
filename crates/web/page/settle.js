// Waits until the page has finished reacting. The driver does the same for the network.

import { loops, now, realSetTimeout, untilNextTimer } from "./timers.js";
import { awaitsFrame, nextTurn, oweFrame, pause } from "./turns.js";

const LONGEST_SETTLE = 2000;
const LONGEST_CHURN = 500;
const LONGEST_SKIPPED_ANIMATION = 1000;
/** Libraries put a change off by a frame or two. A page that asks for more is drawing all the time. */
const MOST_IDLE_FRAMES = 3;
const RESTLESS = "restless";
const DRAWING = "drawing";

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

/** @returns {boolean} Whether there was a short animation to run to its end. */
function skipAnimations() {
  const isShort = (/** @type {Animation} */ animation) =>
    Number(animation.effect?.getComputedTiming().endTime) <= LONGEST_SKIPPED_ANIMATION;
  const running = document
    .getAnimations()
    .filter((animation) => animation.playState === "running" && animation.playbackRate && isShort(animation));
  for (const animation of running) animation.finish();
  if (running.length) oweFrame();
  return running.length > 0;
}

/**
 * @param {string[]} knownLoops What earlier pages of this app were found to do for ever.
 * @returns {Promise<{loops: string[], hasWaited: boolean}>} The same with what this wait found, and whether a timer held it up.
 */
export async function settle(knownLoops) {
  for (const key of knownLoops) loops.add(key);
  // Watching starts here, not with the document, because reporting each parsed node would slow the load.
  watch(document);
  const start = now();
  let churningSince = start;
  let idleFrames = 0;
  if (document.activeElement === document.body && document.querySelector("[autofocus]")) oweFrame();
  while (now() - start < LONGEST_SETTLE) {
    skipAnimations();
    const before = mutations;
    await nextTurn();
    const changed = skipAnimations() || mutations !== before;
    const timer = untilNextTimer();
    if (timer !== null) {
      await pause(Math.min(timer, 50));
      churningSince = now();
    } else if (!changed && window === top && awaitsFrame() && !loops.has(DRAWING)) {
      if (++idleFrames >= MOST_IDLE_FRAMES) loops.add(DRAWING);
    } else if (!changed) {
      if (!awaitsFrame()) loops.delete(DRAWING);
      loops.delete(RESTLESS);
      break;
    } else if (now() - churningSince > (loops.has(RESTLESS) ? 30 : LONGEST_CHURN)) {
      loops.add(RESTLESS);
      break;
    }
  }
  return { loops: [...loops], hasWaited: churningSince !== start };
}

/** @param {number} limit @returns {Promise<void>} */
export function changed(limit) {
  return new Promise((resolve) => {
    wake = resolve;
    realSetTimeout(resolve, limit);
  });
}
