// What a person would read beside a control that has no label.

/** @import { Widget } from "./widget.js" */

const LONGEST_LABEL = 120;
const FARTHEST_LABEL = 12;

/** @param {Widget[]} widgets @param {number} index @returns {Generator<number>} */
function* containersOf(widgets, index) {
  for (let outer = widgets[index].parent; outer >= 0; outer = widgets[outer].parent) yield outer;
}

/**
 * The nearest line of text in one direction, unless another field comes first and claims it.
 * @param {Widget[]} widgets @param {number} index @param {1 | -1} direction @returns {string}
 */
function adjacentText(widgets, index, direction) {
  let text = "";
  for (let step = 1; step <= FARTHEST_LABEL; step++) {
    const other = widgets[index + step * direction];
    if (!other || other.field || other.options || other.checked !== undefined) break;
    if (other.role !== "text" || widgets[other.parent]?.role === "button") continue;
    const hasWords = /[\p{L}\p{N}]/u.test(text);
    if (direction > 0 && other.startsLine && hasWords) break;
    text = direction > 0 ? text + other.name : other.name + text;
    if (direction < 0 && other.startsLine && /[\p{L}\p{N}]/u.test(text)) break;
  }
  return text;
}

/** @param {Widget[]} widgets @param {number} row @param {number} control @returns {string} */
function rowHeader(widgets, row, control) {
  const first = widgets.slice(row, control).findIndex((widget) => widget.role === "text");
  return first < 0 ? "" : adjacentText(widgets, row + first - 1, 1);
}

/** @param {Widget[]} widgets */
export function addTextBeside(widgets) {
  let heading = "";
  widgets.forEach((widget, index) => {
    if (widget.role === "heading") heading = widget.name;
    if (widget.name || !(widget.interactive || widget.value !== undefined)) return;
    const containers = [...containersOf(widgets, index)];
    const row = containers.find((outer) => widgets[outer].role === "row");
    const header = row === undefined ? "" : rowHeader(widgets, row, index);
    const group = containers.map((outer) => widgets[outer]).find((outer) => outer.role.endsWith("group") && outer.name);
    const isTick = widget.checked !== undefined;
    const adjacent = adjacentText(widgets, index, isTick ? 1 : -1);
    // In a table, the text after a box in the last column belongs to the next row.
    const texts = isTick && header ? [header] : [adjacent, header];
    const trimmed = [...(widget.beside ?? []), ...texts, group?.name ?? "", heading].map((text) => text.trim());
    widget.beside = [...new Set(trimmed)].filter((text) => text && text.length <= LONGEST_LABEL);
  });
}
