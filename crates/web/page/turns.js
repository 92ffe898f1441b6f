// Gives the page its turn to react. A frame takes 16 ms to come, so one is awaited only by a page that may use it.

import { spy } from "./spy.js";
import { realClearTimeout, realSetTimeout } from "./timers.js";

/** Stands in for a frame where the browser draws none, as in a tab that is out of sight. */
const LONGEST_FRAME = 100;

const requestFrame = window.requestAnimationFrame.bind(window);
let isFrameAsked = false;
let isFrameOwed = false;
let observesLayout = false;

export function trackFrames() {
  spy(window, "requestAnimationFrame", () => {
    if (!isFrameAsked) requestFrame(() => (isFrameAsked = false));
    isFrameAsked = true;
  });
  for (const observer of [IntersectionObserver, ResizeObserver])
    spy(observer.prototype, "observe", () => (observesLayout = true));
  // Nothing announces these answers, and they mostly come within a frame.
  spy(Worker.prototype, "postMessage", oweFrame);
  spy(IDBFactory.prototype, "open", oweFrame);
  spy(IDBDatabase.prototype, "transaction", oweFrame);
}

/** For what the browser tells the page only when it next draws: scrolling, ended animations, autofocus. */
export function oweFrame() {
  isFrameOwed = true;
}

/** @returns {boolean} Whether the app is waiting for a frame. */
export function awaitsFrame() {
  return isFrameAsked || isFrameOwed;
}

/** @param {number} length @returns {Promise<void>} */
export function pause(length) {
  return new Promise((resolve) => realSetTimeout(resolve, length));
}

/** Resolves after the tasks that are queued now, and after the next frame if that may matter. */
export async function nextTurn() {
  if (window === top && (awaitsFrame() || observesLayout)) {
    isFrameOwed = false;
    await new Promise((resolve) => {
      const fallback = realSetTimeout(resolve, LONGEST_FRAME);
      requestFrame(() => resolve(realClearTimeout(fallback)));
    });
  }
  isFrameOwed &&= window === top;
  await pause(0);
}
