// Every row is searched and sorted, but only the first are laid out until all are asked for.
const FIRST = 100;
const table = document.querySelector("#rows");
const body = table.tBodies[0];
const headings = [...table.tHead.rows[0].cells];
const search = document.querySelector("#search");
const more = document.querySelector("#more");
const output = document.querySelector("output");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const rest = document.querySelector("#rest");
const total = Number(rest.dataset.size);
let indexed;

function rows() {
  if (indexed) return indexed;
  const others = Object.assign(document.createElement("template"), { innerHTML: rest.textContent });
  indexed = [...body.rows, ...others.content.querySelectorAll("tr")].map((element) => {
    const cells = [...element.cells].filter((cell) => !cell.matches(".screen")).map((cell) => cell.textContent.trim());
    const ids = element.querySelector("[data-ids]")?.dataset.ids ?? "";
    return { element, cells, text: fold([...cells, ids].join(" ")) };
  });
  return indexed;
}

// It is kept in the browser's history, so that Back finds the table as it was left.
const view = { text: "", column: -1, direction: 1, all: false, ...history.state };

function show(all = view.all) {
  const words = fold(view.text).split(/\s+/);
  const found = rows().filter((row) => words.every((word) => row.text.includes(word)));
  const limit = all ? found.length : FIRST;
  const shown = document.createDocumentFragment();
  body.replaceChildren();
  for (const { element } of found.slice(0, limit)) shown.append(element);
  body.append(shown);
  count(found.length, limit);
}

function count(found, limit) {
  more.hidden = found <= limit;
  const counts = { found, total, limit };
  const sentence = more.hidden ? output.dataset.all : output.dataset.some;
  output.textContent = sentence.replace(/\{(\w+)\}/g, (field, name) => counts[name]);
}

function sort() {
  const heading = headings[view.column];
  if (!heading) return;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = view.direction > 0 ? "ascending" : "descending";
  const amount = (text) => (Number.isNaN(parseFloat(text)) ? -1 : parseFloat(text));
  const compare = heading.matches(".number") ? (a, b) => amount(a) - amount(b) : collator.compare;
  rows().sort((a, b) => view.direction * compare(a.cells[view.column], b.cells[view.column]));
}

function change(changes) {
  history.replaceState(Object.assign(view, changes), "");
  if ("column" in changes) sort();
  show();
}

headings.forEach((heading, column) => {
  const direction = () => (view.column === column ? -view.direction : 1);
  heading.querySelector("button")?.addEventListener("click", () => change({ column, direction: direction() }));
});
search.addEventListener("input", () => change({ text: search.value }));
more.addEventListener("click", () => change({ all: true }));
addEventListener("beforeprint", () => show(true));
addEventListener("afterprint", () => show());
addEventListener("pageshow", () => (search.value = view.text));
if (history.state) change(view);
else count(total, FIRST);
