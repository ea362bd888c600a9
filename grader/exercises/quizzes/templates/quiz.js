"use strict";
const article = document.querySelector("article");
const { code, file } = article.dataset;
const text = document.querySelector("#text");
const left = document.querySelector("#left");
const copy = document.querySelector("#copy");
const copyLabel = copy.textContent;
const questions = [...article.querySelectorAll(".question")].map((it) => [...it.querySelectorAll("fieldset, input:not([type])")]);
const valueOf = (it) => (it.matches("fieldset") ? (it.querySelector(":checked")?.value ?? "") : it.value);

function crc32(ascii) {
  let crc = ~0;
  for (const letter of ascii) {
    crc ^= letter.charCodeAt(0);
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return (~crc >>> 0).toString(16).padStart(8, "0");
}

function show() {
  const typed = JSON.stringify(questions.map((fields) => fields.map(valueOf)));
  const body = `${code}:${btoa(String.fromCharCode(...new TextEncoder().encode(typed)))}`;
  text.value = `QUIZ1:${body}:${crc32(body)}:END`;
  const isOpen = (fields) => (fields[0].closest("table") ? !fields.some(valueOf) : !fields.every(valueOf));
  const numbers = questions.flatMap((fields, n) => (isOpen(fields) ? [n + 1] : []));
  left.textContent = numbers.length ? left.dataset.text.replace("{numbers}", numbers.join(", ")) : "";
  copy.textContent = copyLabel;
  return typed;
}

function stored(use) {
  try {
    use(localStorage, `quiz ${code}`);
  } catch {
    document.querySelector("#unsaved").hidden = false;
  }
}

function restore(storage, name) {
  const typed = JSON.parse(storage.getItem(name)) ?? [];
  questions.forEach((fields, n) => fields.forEach((it, place) => {
    const value = typed[n]?.[place] ?? "";
    if (it.matches("fieldset")) for (const option of it.elements) option.checked = option.value === value;
    else it.value = value;
  }));
}

for (const input of article.querySelectorAll("input:not([type])")) {
  Object.assign(input, { maxLength: 300, spellcheck: false, autocomplete: "off", autocapitalize: "characters" });
  input.setAttribute("autocorrect", "off");
}
article.addEventListener("input", () => {
  const typed = show();
  stored((storage, name) => storage.setItem(name, typed));
});
// A second tab follows the first, and so never saves older answers over newer ones.
addEventListener("storage", () => (stored(restore), show()));
document.querySelector("#download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([`${text.value}\n`], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
});
copy.addEventListener("click", () => {
  text.select();
  // The clipboard's newer interface is closed to a file that a chat program has opened.
  if (document.execCommand("copy")) copy.textContent = copy.dataset.done;
});
stored(restore);
show();
