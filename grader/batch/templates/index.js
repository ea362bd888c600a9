// Every row is searched and sorted, but only the first are laid out until all are asked for.
const body = document.querySelector("tbody");
const search = document.querySelector("input");
const more = document.querySelector("#more");
const output = document.querySelector("output");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((element) => {
  const cells = [...element.cells].slice(0, -1).map((cell) => cell.textContent.trim());
  return { element, cells, text: fold(cells.join(" ")) };
});
let limit = 200;

function show() {
  const words = fold(search.value).split(/\s+/);
  const found = rows.filter((row) => words.every((word) => row.text.includes(word)));
  const shown = document.createDocumentFragment();
  body.replaceChildren();
  for (const { element } of found.slice(0, limit)) {
    element.hidden = false;
    shown.append(element);
  }
  body.append(shown);
  more.hidden = found.length <= limit;
  const counts = { found: found.length, total: rows.length, limit };
  const sentence = more.hidden ? output.dataset.all : output.dataset.some;
  output.textContent = sentence.replace(/\{(\w+)\}/g, (field, name) => counts[name]);
}

function sortBy(heading) {
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const amount = (text) => (Number.isNaN(parseFloat(text)) ? -1 : parseFloat(text));
  const compare = heading.matches(".number") ? (a, b) => amount(a) - amount(b) : collator.compare;
  const column = heading.cellIndex;
  rows.sort((a, b) => direction * compare(a.cells[column], b.cells[column]));
  show();
}

for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => sortBy(button.parentElement));
}
search.addEventListener("input", show);
more.addEventListener("click", () => {
  limit = Infinity;
  show();
});
show();
