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
  const page = field.page();
  const entries = page.getByRole("radio", { name: label }).or(page.getByRole("option", { name: label }));
  const plain = page.mainFrame().getByLabel(label).or(page.mainFrame().getByText(label));
  const holder = field.locator("xpath=ancestor-or-self::*").filter({ has: plain });
  await entries.and(holder.last().locator("*")).first().click();
}
