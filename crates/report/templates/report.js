"use strict";

// The listeners are the document's, so that they also serve a report that is put into a page later.
document.addEventListener("change", ({ target: choice }) => {
  if (!choice.matches(".steps input[type=radio]")) return;
  const stage = choice.closest(".viewer").querySelector(".stage");
  const shot = choice.closest("li").querySelector(".shot").cloneNode(true);
  shot.setAttribute("viewBox", shot.dataset.whole);
  stage.querySelector("figcaption").textContent = choice.dataset.caption;
  stage.querySelector(".shot").replaceWith(shot);
});

document.addEventListener("click", async ({ target: button }) => {
  if (!button.matches(".command button")) return;
  const { textContent } = button.previousElementSibling;
  button.textContent = await navigator.clipboard.writeText(textContent).then(
    () => "Copied",
    () => "Refused",
  );
  setTimeout(() => (button.textContent = "Copy"), 1500);
});

// Browsers offer no clipboard to a page that is served over plain HTTP.
document.documentElement.classList.toggle("copies", Boolean(navigator.clipboard));
