import { test } from "@playwright/test";
import path from "node:path";

export function besideTest(/** @type {string} */ file) {
  return path.resolve(path.dirname(test.info().file), file);
}
