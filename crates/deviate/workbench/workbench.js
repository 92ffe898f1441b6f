// Keeps the page like the folder: asks whether anything has changed, and then has it drawn again.

import { hasUnsavedText, keepsText, settle, watchEditor } from "./editor.js";
import { watchForms } from "./forms.js";
import { morph } from "./morph.js";
import { STOPPED, ask, inTurn, parse } from "./server.js";

const SHORTEST_PAUSE = 500;
const TIME_TO_READ = 7000;

const page = /** @type {HTMLElement} */ (document.getElementById("page"));
const toast = /** @type {HTMLElement} */ (document.getElementById("toast"));

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/** @param {string} message */
function tell(message) {
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TIME_TO_READ);
}

const isRunning = () => page.querySelector(".job form") !== null;

/** An address that names no file shows the first, which may soon be another. */
function pinFile() {
  const [here, place] = [new URL(location.href), new URL(page.dataset.place ?? "", location.href)];
  if (here.searchParams.has("file") || !place.searchParams.get("file")) return;
  here.searchParams.set("file", place.searchParams.get("file") ?? "");
  here.pathname = place.pathname;
  history.replaceState(null, "", here);
}

async function refresh() {
  const answer = await ask(location.href);
  const fresh = answer?.isOk && parse(answer.text).getElementById("page");
  if (!fresh) return;
  const [wasUnsaved, focused] = [hasUnsavedText(), document.activeElement];
  if (wasUnsaved && !fresh.dataset.place) {
    page.dataset.state = fresh.dataset.state;
    return tell("The options can't be read. Your text stays here, and can be saved once they are mended.");
  }
  const wasRunning = isRunning();
  morph(page, fresh, keepsText);
  pinFile();
  // A long flow leaves no room for its result.
  if (wasRunning && !isRunning() && !wasUnsaved)
    page.querySelector("#editor ~ .job")?.scrollIntoView({ block: "nearest" });
  settle(wasUnsaved);
  // A step that the user has chosen gets its picture back.
  for (const choice of page.querySelectorAll(".steps [type=radio]:checked:not([checked])")) {
    choice.dispatchEvent(new Event("change", { bubbles: true }));
  }
  if (focused && !focused.isConnected) {
    const heir = page.querySelector(".entry.open a, #editor textarea") ?? page.querySelector("main");
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  }
}

/**
 * Whether it shows the same things, with at most another parameter open.
 * @param {string} address
 */
function isHere(address) {
  const [here, there] = [location.href, address].map((text) => new URL(text, location.href));
  if (there.hash) return false;
  const place = page.dataset.place ?? "";
  there.searchParams.delete("open");
  return here.pathname === there.pathname && there.search === new URL(place, here).search;
}

/** @param {string} address */
async function go(address) {
  if (!isHere(address)) return location.assign(address);
  history.replaceState(null, "", address);
  await refresh();
  for (const part of [".entry.open", ".text .open"]) page.querySelector(part)?.scrollIntoView({ block: "nearest" });
}

async function poll() {
  const start = performance.now();
  await inTurn(async () => {
    const answer = await ask("state");
    if (!answer) tell(STOPPED);
    else if (answer.text !== page.dataset.state) await refresh();
  });
  // A large folder takes long to look through, and is then looked at less often.
  setTimeout(poll, Math.max(SHORTEST_PAUSE, Math.min(4 * (performance.now() - start), 3000)));
}

pinFile();
watchEditor(refresh);
watchForms(async (reply) => {
  if (reply.message) tell(reply.message);
  await (reply.go ? go(reply.go) : refresh());
});
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest(".review a") : null;
  if (!(link instanceof HTMLAnchorElement) || !isHere(link.href) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  inTurn(() => go(link.href));
});
setTimeout(poll, SHORTEST_PAUSE);
