"use strict";

for (const choice of document.querySelectorAll(".steps input[type=radio]")) {
  choice.addEventListener("change", () => {
    const stage = choice.closest(".viewer").querySelector(".stage");
    const shot = choice.closest("li").querySelector(".shot").cloneNode(true);
    shot.setAttribute("viewBox", shot.dataset.whole);
    stage.querySelector("figcaption").textContent = choice.dataset.caption;
    stage.querySelector(".shot").replaceWith(shot);
  });
}

// Browsers offer no clipboard to a page that is served over plain HTTP.
for (const button of navigator.clipboard ? document.querySelectorAll(".command button") : []) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling.textContent);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
}
