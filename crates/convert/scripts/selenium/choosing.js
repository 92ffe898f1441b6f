/** Keeps the file chooser shut, and puts the field that would open it where `send_keys` can reach it. */
export function catchChooser() {
  const keep = (/** @type {HTMLElement} */ field) => {
    if (!field.isConnected) document.body.append(Object.assign(field, { hidden: true }));
    Reflect.set(window, "chooserForTest", field);
  };
  const { click } = HTMLElement.prototype;
  HTMLElement.prototype.click = function () {
    return this.matches("[type=file]") ? keep(this) : click.call(this);
  };
  addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLInputElement) || event.target.type !== "file") return;
    event.preventDefault();
    keep(event.target);
  });
}
