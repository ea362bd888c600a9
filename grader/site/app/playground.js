// The student's own function, step by step, on a problem of their choice.
import { showPage } from "./frames.js";
import { byId } from "./page.js";

/** @param {(...request: unknown[]) => Promise<any>} ask @param {import("./editor.js").Editor} editor */
export function playground(ask, editor) {
  const given = () => byId("example").selectedOptions[0]?.dataset.text ?? "";
  const choose = () => (byId("typing").hidden = !(byId("text").value = given()));
  byId("example").addEventListener("change", choose);
  choose();
  byId("problem").addEventListener("submit", async (/** @type {Event} */ event) => {
    event.preventDefault();
    const { code } = editor;
    const text = byId("text").value;
    const answer = await ask("play", code, byId("example").value, text === given() ? "" : text);
    byId("said").textContent = answer.error ?? answer.said.join("\n");
    byId("printed").hidden = !(byId("printed").querySelector("pre").textContent = answer.output ?? "");
    byId("playground").querySelector("iframe")?.remove();
    if (answer.error) return;
    byId("typing").open = false;
    showPage("playground", answer.page, code, editor);
  });
}
