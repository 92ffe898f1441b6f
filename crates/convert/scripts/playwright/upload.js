/** @import { Locator } from "@playwright/test" */

/** Gives a file to a file field, or to the chooser that a button opens. */
export async function upload(
  /** @type {Locator} */ field,
  /** @type {Parameters<Locator["setInputFiles"]>[0]} */ file,
) {
  if (await field.evaluate((element) => element.matches("[type=file], label"))) return field.setInputFiles(file);
  const [chooser] = await Promise.all([field.page().waitForEvent("filechooser"), field.click()]);
  await chooser.setFiles(file);
}
