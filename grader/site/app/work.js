// An assignment's page: writing, grading, files and earlier versions.
import { Editor } from "./editor.js";
import { showPage } from "./frames.js";
import { byId, config, make, say, showTab } from "./page.js";
import { playground } from "./playground.js";
import { practice } from "./practice.js";
import { Python } from "./python.js";
import { Saved } from "./saving.js";

const MOST_BYTES = 50 * 2 ** 20;
const saved = new Saved(config.name, () => (byId("unsaved").hidden = false));
const editor = new Editor(saved.seen ?? config.skeleton, grade);
export const python = new Python();
let waiting = 0;

/** @param {...unknown} request */
async function ask(...request) {
  waiting += 1;
  byId("stop").hidden = false;
  const answer = await python.ask(...request);
  byId("stop").hidden = !(waiting -= 1);
  byId("status").textContent = answer.error ?? say("ready");
  return answer;
}

async function grade() {
  if (byId("grade").ariaBusy) return;
  const { code } = editor;
  byId("grade").ariaBusy = "true";
  byId("result").textContent = "…";
  saved.keep(code);
  navigator.storage?.persist?.();
  const { document: graded, lines, page } = await ask("grade", code);
  byId("grade").ariaBusy = null;
  byId("result").textContent = "";
  if (!graded) return;
  if (graded.status !== "grader_error") {
    saved.keep(code, graded.score);
    saved.write("score", graded.score);
    byId("result").textContent = `${graded.score} / 100`;
    byId("status").textContent = say("score", graded);
  }
  byId("advice").textContent = say(graded.score === 100 ? "perfect" : code === config.skeleton ? "unwritten" : "mend");
  editor.showFindings(editor.code === code ? lines : []);
  showTab("feedback");
  showPage("feedback", page, code, editor);
}

/** @param {string} code */
function replaceCode(code) {
  saved.keep(editor.code);
  editor.code = code;
  showVersions();
}

function showVersions() {
  const items = saved.versions().map(({ code, at, score }) => {
    const when = new Date(at).toLocaleString(config.language) + (score === undefined ? "" : ` · ${score} / 100`);
    const details = make("details");
    const restore = make("button", { textContent: say("restore"), onclick: () => replaceCode(code) });
    details.append(make("summary", { textContent: when }), restore, make("pre", { textContent: code }));
    const item = make("li");
    item.append(details);
    return item;
  });
  byId("kept").replaceChildren(...items);
}

async function open() {
  const [file] = byId("file").files;
  if (!file) return;
  if (file.size > MOST_BYTES) return void (byId("status").textContent = say("large"));
  const url = await new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onloadend: () => resolve(reader.result) });
    reader.readAsDataURL(file);
  });
  byId("file").value = "";
  const { code } = await ask("opened", file.name, String(url).split(",")[1] ?? "");
  if (code) replaceCode(code);
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.code], { type: "text/x-python" }));
  make("a", { href, download: config.file }).click();
}

editor.view.on("changes", () => editor.code === saved.seen || saved.save(editor.code));
saved.follow((code) => (editor.code = code));
addEventListener("beforeunload", (event) => byId("unsaved").hidden || event.preventDefault());
byId("grade").addEventListener("click", grade);
byId("stop").addEventListener("click", () => python.stop());
byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", open);
byId("download").addEventListener("click", download);
byId("versions").addEventListener("shown", showVersions);
byId("skeleton").addEventListener("click", () => replaceCode(config.skeleton));
playground(ask, editor);
if (byId("practice")) practice(ask, saved);
python.ask("ready").then(({ error }) => waiting || (byId("status").textContent = error ?? say("ready")));
