// Fresh questions, one at a time. Python draws and marks them, and has escaped their text.
import { byId } from "./page.js";

/** @param {(...request: unknown[]) => Promise<any>} ask @param {import("./saving.js").Saved} saved */
export function practice(ask, saved) {
  const place = byId("question");
  /** @param {any} answer @param {boolean} isOpen */
  const show = (answer, isOpen) => {
    if (!answer.error) place.innerHTML = answer.html;
    byId("check").hidden = !isOpen || Boolean(answer.error);
  };
  const next = async () => {
    show(await ask("question", saved.read("practice") ?? ""), true);
    byId("practice").scrollTop = 0;
  };
  byId("another").addEventListener("click", next);
  byId("practice").addEventListener("shown", next, { once: true });
  byId("drill").addEventListener("submit", async (/** @type {Event} */ event) => {
    event.preventDefault();
    const fields = [...place.querySelectorAll("fieldset, input:not([type])")];
    const answer = await ask("check", fields.map((it) => (it.matches("input") ? it : it.querySelector(":checked"))?.value ?? ""));
    if (answer.memory) saved.write("practice", answer.memory);
    show(answer, false);
    byId("another").focus({ preventScroll: true });
  });
  // In a table, Enter would hand in the first cell alone.
  place.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && event.preventDefault());
}
