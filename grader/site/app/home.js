import { Saved } from "./saving.js";

function show() {
  for (const card of /** @type {NodeListOf<any>} */ (document.querySelectorAll("[data-name]"))) {
    const saved = new Saved(card.dataset.name);
    const state = card.querySelector(".state");
    const score = saved.read("score");
    if (score !== null) state.textContent = state.dataset.score.replace("{score}", score);
    else if (saved.seen !== null) state.textContent = state.dataset.begun;
    card.querySelector("meter").value = score ?? 0;
  }
}

addEventListener("pageshow", show);
addEventListener("storage", show);
show();
