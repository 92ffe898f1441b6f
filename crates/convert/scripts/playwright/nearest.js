/** @import { Locator } from "@playwright/test" */

/** The match that shares the closest container with a text, and then is nearest to it on the screen. */
export async function nearest(/** @type {Locator} */ matches, /** @type {Locator} */ text, place = 0) {
  await matches.nth(place).waitFor();
  const order = await matches.evaluateAll(
    (elements, anchor) => {
      const measure = (/** @type {Element} */ element, /** @type {number} */ index) => {
        let [holder, steps] = [anchor?.closest("*"), 0];
        for (; holder && !holder.contains(element); steps++) holder = holder.parentElement;
        const [one, other] = [element, anchor ?? element].map((it) => it.getBoundingClientRect());
        const across = Math.max(0, one.left - other.right, other.left - one.right);
        const down = Math.max(0, one.top - other.bottom, other.top - one.bottom);
        return { index, steps, gap: Math.hypot(across, down) };
      };
      return elements.map(measure).sort((one, other) => one.steps - other.steps || one.gap - other.gap);
    },
    await text.first().elementHandle(),
  );
  return matches.nth(order[place].index);
}
