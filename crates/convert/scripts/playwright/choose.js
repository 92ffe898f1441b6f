/** @import { Locator } from "@playwright/test" */

/** Picks an entry of a list, a combo box or a radio group by its label, or else by a part of that. */
export async function choose(/** @type {Locator} */ matches, /** @type {string} */ label) {
  const field = matches.first();
  const fold = (/** @type {string} */ text) => text.toLowerCase().replace(/[\s,;|/~≈]+/g, "");
  if (await field.evaluate((element) => element instanceof HTMLSelectElement)) {
    const labels = await field.locator("option").allTextContents();
    const fitting = labels.filter((it) => fold(it).includes(fold(label)));
    const whole = fitting.find((it) => it.trim() === label) ?? fitting.find((it) => fold(it) === fold(label));
    return void (await field.selectOption({ label: (whole ?? fitting[0] ?? label).trim().replace(/\s+/g, " ") }));
  }
  if (await field.evaluate((element) => element.matches("[role=combobox]"))) {
    const option = field.page().getByRole("option", { name: label }).first();
    if (!(await option.isVisible())) await field.click();
    const takesText = await field.evaluate((element) => element.matches("input:read-write"));
    if (takesText && !(await option.isVisible())) await field.fill(label);
    return option.click();
  }
  const plain = field.page().mainFrame();
  for (const exact of [true, false]) {
    const options = { name: label, exact };
    const entries = plain.getByRole("radio", options).or(plain.getByRole("option", options));
    const entry = field.locator("xpath=ancestor-or-self::*").filter({ has: entries }).last().locator(entries).first();
    if (await entry.isVisible()) return entry.click();
  }
  await field.page().getByRole("radio", { name: label }).first().click();
}
