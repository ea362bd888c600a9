// Forms are sent from here, so that a refusal costs nothing that was typed.
let isDirty = false;

async function send(form, submitter) {
  const unreachable = { error: document.body.dataset.unreachable };
  const request = fetch(form.action, { method: "POST", body: new FormData(form, submitter) });
  const answer = await request.then((response) => response.json()).catch(() => unreachable);
  if (answer.error) {
    form.querySelector(":scope > .alarm")?.remove();
    form.append(Object.assign(document.createElement("p"), { className: "alarm", role: "alert", textContent: answer.error }));
    form.ariaBusy = null;
  } else {
    isDirty = false;
    location.assign(answer.to);
  }
}

for (const form of document.querySelectorAll("form[method=post]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    send(form, event.submitter);
  });
}
// A page that Back brings out of the browser's memory has the marks as they were.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const kind = document.querySelector("#regrade select");
if (kind) {
  const follow = () => {
    kind.form.elements.value.placeholder = kind.selectedOptions[0].dataset.example;
    document.querySelector("#reason").hidden = kind.value === "comment";
  };
  kind.addEventListener("change", follow);
  follow();
}

for (const part of document.querySelectorAll("#rubric fieldset")) {
  const points = part.querySelector("[type=number]");
  const most = Number(points.max);
  let isTyped = false;
  part.addEventListener("input", ({ target }) => {
    isDirty = true;
    isTyped ||= target === points;
    if (target.type !== "checkbox" || (isTyped && points.value)) return;
    // Until points are typed, the comments that are picked suggest them.
    const sum = [...part.querySelectorAll(":checked")].reduce((sum, it) => sum + Number(it.dataset.points), most);
    points.value = Math.round(100 * Math.max(0, Math.min(sum, most))) / 100;
  });
  points.addEventListener("wheel", () => points.blur());
  points.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const boxes = [...document.querySelectorAll("#rubric [type=number]")];
    const waiting = boxes.slice(boxes.indexOf(points) + 1).find((it) => !it.value);
    const report = document.querySelector("#report")?.contentWindow;
    const scroll = (pages) => () => report?.scrollBy(0, pages * 0.8 * report.innerHeight);
    const click = (scope, selector) => () => scope.querySelector(selector)?.click();
    const letter = /^[a-z]$/i.test(event.key) ? event.key : /^Key(.)$/.exec(event.code)?.[1];
    const act = letter ? click(part, `[data-letter=${letter.toLowerCase()}]`) : {
      Enter: waiting && (() => waiting.focus()),
      PageDown: scroll(1), PageUp: scroll(-1), "[": click(document, "#previous"), "]": click(document, "#skip"),
    }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
addEventListener("beforeunload", (event) => isDirty && event.preventDefault());

// The next report is made ready while this one is read.
const next = document.querySelector("[data-report]");
if (next) addEventListener("load", () => fetch(next.dataset.report, { method: "HEAD" }).catch(() => {}));

for (const listing of document.querySelectorAll(".halves .listing")) {
  const first = listing.querySelector(".marked");
  if (first) listing.scrollTop = first.offsetTop - listing.offsetTop - 40;
}
