import { textOf } from "./reading.js";

export function pageText() {
  return textOf(document.documentElement);
}
