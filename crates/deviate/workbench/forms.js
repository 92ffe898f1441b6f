// Sends forms and dropped files, and shows a refusal where it belongs.

import { noteSaved } from "./editor.js";
import { inTurn, send } from "./server.js";

/** @typedef {(reply: import("./server.js").Reply) => Promise<void>} Follow */

/**
 * For a form with an address, what the file had when the user began to type over it.
 * @type {WeakMap<Element, string>}
 */
const typedOver = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function fieldsOf(form, button) {
  const others = document.getElementById(form.dataset.with ?? "");
  const entries = [...(others instanceof HTMLFormElement ? new FormData(others) : []), ...new FormData(form, button)];
  const fields = new URLSearchParams(entries.map(([name, value]) => [name, String(value)]));
  const was = typedOver.get(others ?? form);
  if (was !== undefined) fields.set("was", was);
  typedOver.delete(others ?? form);
  return fields;
}

/**
 * @param {Element} holder
 * @param {string} text
 */
function showRefusal(holder, text) {
  const refusal = Object.assign(document.createElement("pre"), { className: "problem", textContent: text });
  refusal.setAttribute("role", "alert");
  refusal.toggleAttribute("data-passing");
  holder.append(refusal);
  refusal.scrollIntoView({ block: "nearest" });
}

function clearRefusals() {
  document.querySelectorAll(".problem[data-passing]").forEach((refusal) => refusal.remove());
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 * @param {File[]} files
 * @param {Follow} follow
 */
function submit(form, button, files, follow) {
  const fields = fieldsOf(form, button);
  const isAway = button && !form.contains(button);
  const holder = (isAway && button.closest("div")) || form;
  return inTurn(async () => {
    clearRefusals();
    const kind = form.querySelector("[data-kind]")?.getAttribute("data-kind") ?? "";
    for (const file of files) {
      const { saved, error } = await send(`upload?${new URLSearchParams({ kind, name: file.name })}`, file);
      if (!saved) return showRefusal(holder, error ?? "");
      fields.append("dropped", file.name);
      fields.append("saved", saved);
    }
    // An earlier save may have been waiting when this one was asked for.
    if (fields.has("version")) fields.set("version", String(new FormData(form).get("version")));
    const reply = await send(form.getAttribute("action") ?? "", fields);
    if (reply.saved) noteSaved(fields.get("text")?.replace(/\r\n/g, "\n") ?? "", reply.saved);
    if (!reply.error && !("keeps" in form.dataset)) form.reset();
    await follow(reply);
    const address = form.querySelector("[data-address]");
    if (!reply.error && address instanceof HTMLInputElement) address.value = address.defaultValue;
    if (reply.error) showRefusal(holder.isConnected ? holder : (document.querySelector("main") ?? holder), reply.error);
  });
}

/**
 * The zone under the pointer, or else the page's last, which is the one nearest to the work.
 * @param {DragEvent} event
 */
function zoneFor({ target, dataTransfer }) {
  if (!dataTransfer?.types.includes("Files")) return undefined;
  const own = target instanceof Element ? target.closest(".drop-zone") : null;
  return own ?? [...document.querySelectorAll(".drop-zone")].at(-1);
}

/** @param {Element} [zone] */
function lightUp(zone) {
  document.querySelectorAll(".drop-zone").forEach((other) => other.classList.toggle("awaits", other === zone));
}

/** @param {Follow} follow */
export function watchForms(follow) {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.getAttribute("method") !== "post") return;
    event.preventDefault();
    // The second half of a double click would be refused, as a second job or a name that is taken.
    if (form.ariaBusy === "true" && form.id !== "editor") return;
    form.ariaBusy = "true";
    submit(form, event.submitter, [], follow).finally(() => (form.ariaBusy = null));
  });
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.form || !target.files?.length) return;
    submit(target.form, null, [...target.files], follow).finally(() => (target.value = ""));
  });
  document.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !("address" in target.dataset) || !target.form) return;
    if (!typedOver.has(target.form)) typedOver.set(target.form, target.defaultValue);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && clearRefusals());
  document.addEventListener("dragleave", () => lightUp());
  document.addEventListener("dragover", (event) => {
    lightUp(zoneFor(event));
    if (zoneFor(event)) event.preventDefault();
  });
  document.addEventListener("drop", (event) => {
    const form = zoneFor(event)?.closest("form");
    lightUp();
    if (!form) return;
    event.preventDefault();
    submit(form, null, [...(event.dataTransfer?.files ?? [])], follow);
  });
}
