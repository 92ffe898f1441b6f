// Runs in every frame before the app's own scripts, while a person is being recorded.

import { trackListeners } from "../affordance.js";
import { spy } from "../spy.js";
import { arm, offerPicking } from "./pick.js";
import { watchPointing } from "./pointing.js";
import { noteChanges, noteOtherInput } from "./reveal.js";
import { noteReaction, shareScreen, watchReactions } from "./tell.js";
import { filesChosen, watchTyping } from "./typing.js";

export function watchPerson() {
  // The browser's own pages, such as that of a new tab, are no part of a flow.
  if ("__deviateRecorder" in window || location.protocol.startsWith("chrome")) return;
  Object.defineProperty(window, "__deviateRecorder", { value: { arm, filesChosen } });
  offerPicking();
  watchPointing();
  watchTyping();
  watchReactions();
  addEventListener("DOMContentLoaded", noteOtherInput, true);

  const changes = new MutationObserver((records) => {
    noteReaction();
    noteChanges(records);
    shareScreen();
  });
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  changes.observe(document, everything);
  // A pop-up's first page takes over the window of the empty one before it.
  addEventListener("DOMContentLoaded", () => changes.observe(document, everything), true);
  spy(Element.prototype, "attachShadow", (host) =>
    queueMicrotask(() => host instanceof Element && host.shadowRoot && changes.observe(host.shadowRoot, everything)),
  );
  trackListeners();
}
