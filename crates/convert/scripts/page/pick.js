/** Makes sure that a list shows the entry with this label, which need not be the entry's value. */
export function pick(/** @type {Element | undefined} */ list, /** @type {string} */ label) {
  if (!(list instanceof HTMLSelectElement)) return true;
  const options = [...list.options].filter((option) => option.label.toLowerCase().includes(label.toLowerCase()));
  const option = options.find((option) => option.label.toLowerCase() === label.toLowerCase()) ?? options[0];
  if (option && !option.selected) {
    option.selected = true;
    for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
  }
  return Boolean(option);
}
