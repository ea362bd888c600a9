// Drawing one moment of a run. Labels may be forged, so they only ever become text nodes.

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function shape(parent, tag, attributes) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const numbersIn = label => (label.match(/\d+/g) ?? []).map(Number);

function board(width, squares, caption, size = "") {
  const grid = make("div", `board ${size}`, ...squares);
  grid.style.gridTemplateColumns = `repeat(${width}, auto)`;
  return make("figure", "", grid, make("figcaption", "", caption));
}

function drawQueens(stage, scene, moment) {
  const size = scene.queens, columns = numbersIn(moment.current ?? moment.path.at(-1) ?? "");
  const squares = Array.from({length: size * size}, (_, n) => {
    const row = Math.floor(n / size) + 1, column = n % size + 1;
    const blocked = scene.blocked.some(([r, c]) => r === row && c === column);
    const mark = columns[row - 1] === column ? "\u265B" : blocked ? "\u00D7" : "";
    return make("span", (row + column) % 2 ? "dark" : "", mark);
  });
  stage.append(board(size, squares, `(${columns.join(" ")})`));
}

function drawPuzzle(stage, scene, moment) {
  const tilesOf = label => label.includes(" ") ? numbersIn(label) : [...label].map(Number);
  const goal = tilesOf(scene.puzzle[1]);
  const tiles = (label, caption, size) => {
    const shown = tilesOf(label);
    if (shown.length !== goal.length || shown.some(isNaN)) return make("figure", "", label);
    const kind = (tile, n) => !tile ? "blank" : tile === goal[n] ? "" : "astray";
    const squares = shown.map((tile, n) => make("span", kind(tile, n), tile || ""));
    return board(Math.sqrt(goal.length), squares, caption, size);
  };
  const shown = moment.current ?? moment.path.at(-1);
  const caption = moment.current ? "current" : shown ? "end of the path" : "start";
  const trail = moment.path.map((label, n) => tiles(label, n ? `move ${n}` : "start", "small"));
  stage.append(tiles(shown ?? scene.puzzle[0], caption), tiles(scene.puzzle[1], "goal"));
  stage.append(make("div", "trail", ...trail.slice(-16)));
}

function drawNoughts(stage, scene, moment) {
  const marks = label => [...label.slice(0, 9)].map(it => make("span", "", it === "." ? "" : it));
  stage.append(board(3, marks(scene.noughts), "start"));
  if (moment.current) stage.append(board(3, marks(moment.current), "current"));
}

function drawGraph(stage, scene, moment, other) {
  stage.innerHTML = scene.svg; // made by the kit from the case alone, and escaped there
  const picture = stage.firstChild, nodes = [...picture.querySelectorAll(".node")];
  const numbers = new Map(nodes.map((node, n) => [node.dataset.label, n]));
  const link = (from, to) =>
    picture.querySelector(`[data-link="${numbers.get(from)} ${numbers.get(to)}"]`);
  const centre = label => {
    const {e: x, f: y} = nodes[numbers.get(label)].transform.baseVal[0].matrix;
    return {x, y};
  };

  // A short arrow beside the edge, at the child's end, as textbooks draw a pointer.
  function point(child, parent) {
    const forward = link(parent, child), edge = forward ?? link(child, parent);
    const along = far => edge.getPointAtLength(forward ? edge.getTotalLength() - far : far);
    const [from, to] = edge ? [along(4), along(26)] : [centre(child), centre(parent)];
    const angle = Math.atan2(to.y - from.y, to.x - from.x) * 180 / Math.PI;
    const transform = `translate(${from.x} ${from.y}) rotate(${angle})`;
    const d = edge ? "M0,-8H22" : "M15,0H36";
    shape(picture, "path", {class: "pointer", d, transform});
  }

  for (const node of nodes) {
    const label = node.dataset.label, parent = moment.facts.get(label)?.parent;
    node.classList.add(...moment.marks(label));
    if (numbers.has(parent)) point(label, parent);
    if (other && moment.standing(label) !== other.standing(label)) {
      const body = node.querySelector(".body");
      const corner = {x: body.width.baseVal.value / 2, y: body.y.baseVal.value};
      shape(node, "text", {class: "badge", ...corner}).textContent = "\u2260";
    }
  }
  moment.path.slice(1).forEach((label, n) =>
    (link(moment.path[n], label) ?? link(label, moment.path[n]))?.classList.add("way"));
}

function painterOf(scene) {
  const painters = {svg: drawGraph, queens: drawQueens, puzzle: drawPuzzle, noughts: drawNoughts};
  return painters[Object.keys(painters).find(kind => kind in scene)];
}
