const byId = id => document.getElementById(id);
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const replays = JSON.parse(byId("replays").textContent)
  .map((parts, n) => Object.assign({name: byId("case").options[n].value}, ...parts));
const listing = [...document.querySelectorAll("#listing li")];
let replay, position, lag, view, panels, timer;

const lastPosition = () => Math.max(...replay.sides.map(side => side.frames.length)) - 1;
const opening = () => replay.messages[0]?.slice(1) ?? [0, 0];

function tableOf(heading, rows) {
  return make("table", "", make("tr", "", ...heading.map(it => make("th", "", it))), ...rows);
}

function drawTable({heading, rows, odd}, moment) {
  const current = rows?.findIndex(([name]) => name === moment.current);
  const lines = (rows ?? []).map((cells, n) =>
    make("tr", `${odd.includes(n) ? "differs" : ""} ${n === current ? "current" : ""}`, ...cells.map(it => make("td", "", it))));
  if (!lines.length) lines.push(make("tr", "", make("td", "quiet", rows ? words.empty : words.unseen)));
  return tableOf(heading, lines);
}

function drawOdds({title, rows}) {
  const share = (value, kind) => {
    const bar = make("span", `bar ${kind}`);
    bar.style.width = `${value * 20}vw`;
    return make("td", "", bar, `${(value * 100).toFixed(1)}%`);
  };
  const lines = rows.map(([name, seen, due]) => make("tr", "", make("td", "", name), share(seen, "seen"), share(due, "")));
  const table = tableOf([words.outcome, words.seen, words.due], lines);
  table.prepend(make("caption", "", title));
  return table;
}

function panelOf(side) {
  const stage = new Stage(fill(words.picture, {run: side.title})), tables = make("div", "tables");
  Object.assign(tables, {tabIndex: 0, role: "region", ariaLabel: fill(words.tables, {run: side.title})});
  const action = make("span", ""), facts = make("b", "facts");
  const heading = make("h3", "", make("b", "", side.title), action, facts);
  return {side, stage, tables, action, facts, element: make("div", view ? "side" : "side bare", heading, stage.element, tables)};
}

function drawPanel({side, stage, tables, action, facts}, number) {
  const moment = new Moment(side, position + number * lag);
  if (lag) moment.uncompare();
  action.textContent = moment.action ?? "";
  action.className = `action ${moment.tone ?? ""} ${moment.differs ? "differs" : ""}`;
  facts.textContent = moment.facts.join("; ");
  tables.replaceChildren(...moment.tables.map(it => drawTable(it, moment)));
  if (view) stage.show(painters[view](replay, moment));
}

function markCode() {
  const [acting, ran, variables] = replay.code[Math.min(position, replay.code.length - 1)];
  listing.forEach((line, n) => {
    line.className = `${ran.includes(n) ? "ran" : ""} ${n === acting ? "acting" : ""} ${n === replay.blamed ? "blamed" : ""}`;
  });
  byId("variables").textContent = variables.join(", ");
  const shown = [acting ?? replay.definition, position === opening()[0] ? replay.blamed : null].filter(it => it !== null);
  for (const number of shown) keepInView(byId("listing"), listing[number], false);
}

// To show what a message is about, the expected run may stand `behind` so many steps further on.
function go(wanted, behind = 0) {
  const last = lastPosition();
  lag = behind;
  position = Math.max(0, Math.min(last, wanted));
  panels.forEach(drawPanel);
  if (listing.length) markCode();
  const numbers = {number: replay.skipped + position + 1, total: replay.skipped + last};
  byId("position").value = position === last ? words.end : fill(words.step, numbers);
  Object.assign(byId("slider"), {max: last, value: position});
  // A button that was really disabled would lose the keyboard's focus.
  byId("first").ariaDisabled = byId("back").ariaDisabled = position === 0;
  byId("next").ariaDisabled = byId("last").ariaDisabled = position === last;
  replay.messages.forEach(([, at, behind], n) => byId("messages").children[n].classList.toggle("here", at === position && behind === lag));
  for (const it of byId("legend").children) {
    const {mark, shows} = it.dataset;
    it.hidden = mark ? !replay.legend[mark] || view === "board" : !byId("sides").querySelector(`svg ${shows}`);
    if (mark) it.lastChild.textContent = replay.legend[mark] ?? "";
  }
}

function look(name) {
  view = name;
  Stage.zoom = null;
  for (const it of document.querySelectorAll("[data-view]")) {
    it.hidden = replay.views.length < 2 || !replay.views.includes(it.dataset.view);
    it.ariaPressed = it.dataset.view === view;
  }
  byId("tools").hidden = byId("legend").hidden = !view;
  panels = replay.sides.map(panelOf);
  byId("sides").replaceChildren(...panels.map(it => it.element));
  go(position, lag);
}

function drawMessage([text, at, behind]) {
  const where = at === lastPosition() ? words.end : fill(words.at, {number: replay.skipped + at + 1});
  const button = Object.assign(make("button", "", where), {onclick: () => step(at, behind)});
  return make("p", text.includes("\n") ? "message drawn" : "message", button, text);
}

function choose(name) {
  replay = replays.find(it => it.name === name) ?? replays[0];
  play(false);
  byId("case").value = replay.name;
  byId("given").textContent = replay.given.join("; ");
  byId("difference").hidden = !replay.messages.length;
  byId("compared").hidden = !replay.compared || replay.sides.length < 2;
  byId("ties").hidden = replay.compared || replay.sides.length < 2;
  byId("messages").replaceChildren(...replay.messages.map(drawMessage));
  byId("odds").replaceChildren(...replay.odds.map(drawOdds));
  byId("inputs").lastChild.textContent = replay.lines.join("\n");
  byId("inputs").open = !replay.views.length;
  [position, lag] = opening();
  look(replay.views[0]);
}

function play(isOn) {
  clearInterval(timer);
  if (isOn && position === lastPosition()) go(0);
  timer = isOn && setInterval(() => (go(position + 1), position === lastPosition() && play(false)), 1200);
  byId("play").textContent = isOn ? words.pause : words.play;
}

function step(wanted, behind) {
  play(false);
  go(wanted, behind);
}

function zoomBy(factor) {
  if (!view) return;
  Stage.zoom = factor ? Math.min(50, Math.max(.5, panels[0].stage.zoom * factor)) : 1;
  go(position, lag);
}

const actions = {
  first: () => step(0),
  back: () => step(position - 1),
  next: () => step(position + 1),
  last: () => step(lastPosition()),
  difference: () => step(...opening()),
  play: () => play(!timer),
  larger: () => zoomBy(1.25),
  smaller: () => zoomBy(.8),
  whole: () => zoomBy(0),
  save: () => panels.forEach(it => it.stage.save(`${replay.name} ${it.side.title} ${replay.skipped + position + 1}`)),
};
const keys = {arrowleft: "back", arrowright: "next", home: "first", end: "last", d: "difference", p: "play", "+": "larger", "=": "larger", "-": "smaller", 0: "whole"};
// A presenter's clicker sends these two.
if (document.body.matches(".lecture")) Object.assign(keys, {pageup: "back", pagedown: "next"});
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
document.onkeydown = event => {
  const action = actions[keys[event.key.toLowerCase()]];
  // The menu and the panes that scroll have their own use for keys.
  const isTaken = event.target.matches("select") || event.key.length > 1 && event.target.matches("[role=region]:focus-visible");
  if (!action || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
};
byId("slider").oninput = event => step(Number(event.target.value));
byId("case").onchange = event => choose(event.target.value);
document.addEventListener("click", ({target}) => {
  if (target.dataset.view) look(target.dataset.view);
  if (!target.dataset.case) return;
  choose(target.dataset.case);
  byId("replay").scrollIntoView();
  byId("next").focus({preventScroll: true});
});
addEventListener("resize", () => go(position, lag));
// After the browser's Back, it may put an older choice in the menu.
addEventListener("pageshow", () => setTimeout(() => byId("case").value = replay.name));
choose(byId("replay").dataset.opening);
