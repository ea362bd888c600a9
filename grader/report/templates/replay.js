const byId = id => document.getElementById(id);
const replays = JSON.parse(byId("replays").textContent).map(parts => Object.assign(...parts));
let replay, position;

// One run at the top of a pass. Past its last step it stays as it ended.
class Moment {
  constructor(side, position) {
    const text = number => side.texts[number];
    const [expands, tables] = side.steps[Math.min(position, side.steps.length - 1)] ?? [null, []];
    this.ended = position >= side.steps.length;
    this.tables = new Map(tables.map(([name, ...entries]) => [text(name), entries.map(text)]));
    this.facts = new Map();
    for (const [, , changes] of side.steps.slice(0, position + 1)) {
      for (const [node, parent, g, h] of changes) {
        this.facts.set(text(node), {g, h, f: g === null ? null : g + h, parent: text(parent)});
      }
    }
    const past = side.steps.slice(0, position + 1);
    // IDA* starts afresh with each threshold.
    const fresh = past.findLastIndex(([, [table]]) => table && text(table[0]) === "THRESHOLD");
    const before = side.steps.slice(Math.max(0, fresh), position).map(step => text(step[0]));
    this.visited = before.filter(label => label !== undefined);
    const searchTable = name => /^(OPEN|DATALIST|PATH)/.test(name);
    if (side.steps.length && ![...this.tables.keys()].some(searchTable)) {
      this.workOutTables(past.flatMap(step => step[1]).map(table => table.map(text))
        .filter(([name]) => !searchTable(name) && !/^(CLOSED|parent)/.test(name)));
    }
    this.stack = this.tables.get("DATALIST")?.toReversed() ?? this.tables.get("PATH");
    this.current = this.ended ? undefined : text(expands) ?? this.stack?.at(-1);
    this.path = this.ended ? side.path : this.stack ?? this.pathTo(this.current);
    this.action = this.ended ? side.cut ? "The rest of this run is not shown" : side.ending
      : `${replay.verb} ${text(expands) ?? "nothing"}`;
  }

  // For a step without OPEN: what the run has reported so far, and what its order implies.
  workOutTables(reports) {
    this.tables.clear();
    for (const [name, ...entries] of reports) {
      this.tables.set(name, [...this.tables.get(name) ?? [], ...entries].slice(-50));
    }
    const waiting = [...this.facts.keys()].filter(label => !this.visited.includes(label));
    if (this.facts.size) this.tables.set("Generated", waiting);
    this.tables.set("So far", this.visited);
  }

  pathTo(label) {
    const path = [];
    for (; label !== undefined && !path.includes(label); label = this.facts.get(label)?.parent) {
      path.unshift(label);
    }
    return path;
  }

  marks(label) {
    const among = names => [...this.tables].some(([name, it]) => names.test(name) && it.includes(label));
    const closed = this.tables.has("CLOSED") ? among(/^CLOSED/) : this.visited.includes(label);
    const marks = among(/^(OPEN|Generated|DATALIST|PATH)/) ? ["open"] : closed ? ["closed"] : [];
    return label === this.current ? [...marks, "current"] : marks;
  }

  standing(label) {
    const copies = [...this.tables].flatMap(([name, it]) => it.filter(e => e === label).fill(name));
    return JSON.stringify([copies, this.marks(label), this.facts.get(label)?.parent]);
  }
}

function drawTable(name, entries, moment, other) {
  const columns = !entries.some(entry => moment.facts.has(entry)) ? []
    : replay.pointers === "cheapest" ? ["g", "h", "f", "parent"]
    : replay.pointers === "traced" ? ["g", "h", "parent"] : ["g", "parent"];
  const fact = (entry, column) => moment.facts.get(entry)?.[column] ?? "";
  const tidy = value => typeof value === "number" ? +value.toFixed(6) : value;
  if (columns.includes("f") && ["OPEN", "Generated"].includes(name)) {
    entries = entries.toSorted((a, b) => fact(a, "f") - fact(b, "f"));
  }
  const unmatched = [...other?.tables.get(name) ?? []];
  const rows = entries.map(entry => {
    const match = unmatched.indexOf(entry);
    if (match >= 0) unmatched.splice(match, 1);
    const differs = other && (match < 0 || fact(entry, "parent") !== (other.facts.get(entry)?.parent ?? ""));
    const cells = [entry, ...columns.map(column => tidy(fact(entry, column)))];
    const kind = `${differs ? "differs" : ""} ${entry === moment.current ? "current" : ""}`;
    return make("tr", kind, ...cells.map(cell => make("td", "", cell)));
  });
  if (!rows.length) rows.push(make("tr", "", make("td", "quiet", "empty")));
  const heading = make("tr", "", ...[name, ...columns].map(it => make("th", "", it)));
  return make("div", "", make("table", "", heading, ...rows));
}

function drawSide(side, moment, other) {
  const stage = make("div", "stage");
  const action = make("span", "action", moment.action);
  action.classList.toggle("differs", Boolean(other) && other.action !== moment.action);
  // A run that is over has no tables to compare.
  if (moment.ended || other?.ended) other = undefined;
  const tables = [...moment.tables]
    .filter(([name]) => name !== "parent" || !moment.facts.size)
    .map(([name, entries]) => drawTable(name, entries, moment, other));
  const heading = make("h3", "", make("b", "", side.title), action);
  byId("sides").append(make("div", "side", heading, stage, make("div", "tables", ...tables)));
  painterOf(replay)?.(stage, replay, moment, other);
}

const lastPosition = () => Math.max(...replay.sides.map(side => side.steps.length));

function go(wanted) {
  const last = lastPosition();
  position = Math.max(0, Math.min(last, wanted));
  const moments = replay.sides.map(side => new Moment(side, position));
  byId("sides").replaceChildren();
  replay.sides.forEach((side, n) =>
    drawSide(side, moments[n], replay.ties ? undefined : moments[1 - n]));
  const number = `Step ${replay.skipped + position + 1} of ${replay.skipped + last}`;
  byId("position").value = position === last ? "The end" : number;
  Object.assign(byId("slider"), {max: last, value: position});
  byId("first").disabled = byId("back").disabled = position === 0;
  byId("next").disabled = byId("last").disabled = position === last;
  byId("messages").className = position === replay.opens ? "here" : "";
  const {tables, stack} = moments.at(-1);
  byId("means-open").textContent = tables.has("OPEN") ? "in OPEN" : stack ? "on the path" : "generated";
  byId("means-closed").textContent = tables.has("CLOSED") ? "in CLOSED" : "visited";
}

function choose(name) {
  replay = replays.find(it => it.name === name) ?? replays[0];
  const compared = replay.sides.length > 1;
  byId("case").value = replay.name;
  byId("given").textContent = painterOf(replay) ? replay.lines.filter(it => /^\w+ = /.test(it)).join("; ") : "";
  byId("difference").hidden = !compared;
  byId("legend").hidden = !replay.svg;
  byId("means-pointer").hidden = replay.pointers === "none";
  byId("messages").replaceChildren(...replay.messages.map(message =>
    make("p", message.includes("\n") ? "message drawn" : "message", message)));
  byId("remark").textContent = [
    "The arrow keys step. Tables are as they stand before the step.",
    compared && !replay.ties && "\u2260 marks what the two runs disagree on.",
    replay.ties && "This case leaves choices open, so the expected run is one of several right ones.",
    compared && replay.pointers !== "none" &&
      "Costs are worked out from the run, so your code may hold others.",
  ].filter(Boolean).join(" ");
  byId("inputs").lastChild.textContent = replay.lines.join("\n");
  byId("inputs").open = !painterOf(replay);
  go(replay.opens);
}

const moves = {
  first: () => 0,
  back: () => position - 1,
  next: () => position + 1,
  last: lastPosition,
  difference: () => replay.opens,
};
const keys = {ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", d: "difference"};
for (const [id, move] of Object.entries(moves)) byId(id).onclick = () => go(move());
document.onkeydown = event => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(moves[keys[event.key]]());
};
byId("slider").oninput = event => go(Number(event.target.value));
byId("case").onchange = event => choose(event.target.value);
byId("case").append(...replays.map(it => new Option(`${it.name}: ${it.kind}`, it.name)));
document.addEventListener("click", ({target}) => {
  if (!target.dataset.case) return;
  choose(target.dataset.case);
  byId("replay").scrollIntoView();
});
choose(byId("replay").dataset.opening);
