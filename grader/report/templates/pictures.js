// Drawing one moment of a run as SVG. Labels may be forged, so they only ever become text nodes.

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function shape(parent, tag, attributes, text = "") {
  const element = document.createElementNS(byId("markers").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent?.append(element);
  return element;
}

function canvas(name, width, height) {
  const viewBox = `-8 -8 ${width + 16} ${height + 16}`;
  return shape(null, "svg", {class: "picture", role: "img", "aria-label": name, viewBox});
}

const SQUARE = 18;
const numbersIn = label => (label.match(/\d+/g) ?? []).map(Number);
const tilesIn = label => label.includes(" ") ? numbersIn(label) : [...label].map(Number);

// A state's squares, each as its text and its kind. There are none if the label is no board.
function squaresOf(board, label, goal = board?.goal) {
  if (board?.kind === "noughts") {
    return /^[XO.]{9}$/.test(label) ? [...label].map(it => [it === "." ? "" : it, ""]) : [];
  }
  if (board?.kind === "queens") {
    const columns = numbersIn(label);
    return Array.from({length: board.size ** 2}, (_, n) => {
      const row = Math.floor(n / board.size) + 1, column = n % board.size + 1;
      const isBlocked = board.blocked.some(([r, c]) => r === row && c === column);
      return [columns[row - 1] === column ? "\u265B" : isBlocked ? "\u00D7" : "", (row + column) % 2 ? "dark" : ""];
    });
  }
  const tiles = board ? tilesIn(label) : [], homes = goal ? tilesIn(goal) : tiles;
  if (tiles.some(isNaN) || Math.sqrt(tiles.length) % 1 || tiles.length > 100) return [];
  return tiles.map((tile, n) => [tile || "", !tile ? "blank" : tile === homes[n] ? "" : "astray"]);
}

function sizeOf(board, label) {
  const side = Math.sqrt(squaresOf(board, label).length) * SQUARE;
  return side ? [side + 10, side + 10] : [Math.max(34, Math.min(label.length, 40) * 9 + 14), 34];
}

function drawState(picture, x, y, label, marks, board, goal) {
  const [width, height] = sizeOf(board, label), squares = squaresOf(board, label, goal);
  const node = shape(picture, "g", {class: ["node", ...marks].join(" "), "data-label": label, transform: `translate(${x} ${y})`});
  shape(node, "rect", {class: "body", x: -width / 2, y: -height / 2, width, height, rx: squares.length ? 4 : 17});
  if (!squares.length) shape(node, "text", {}, label.length > 40 ? `${label.slice(0, 39)}\u2026` : label);
  const grid = shape(node, "g", {}), side = Math.sqrt(squares.length);
  squares.forEach(([text, kind], n) => {
    const left = (n % side - side / 2) * SQUARE, top = (Math.floor(n / side) - side / 2) * SQUARE;
    shape(grid, "rect", {class: `square ${kind}`, x: left, y: top, width: SQUARE, height: SQUARE});
    shape(grid, "text", {class: kind, x: left + SQUARE / 2, y: top + SQUARE / 2}, text);
  });
  return node;
}

// Writes beside a node: its value, its place in the order, or that the runs disagree on it.
function annotate(node, kind, text) {
  const body = node.querySelector(".body");
  const x = body.getAttribute("width") / 2, y = body.getAttribute("height") / 2;
  const [left, top] = {"tag": [0, y + 11], "tag beside": [x + 3, -y + 2], "tag before": [-x - 4, y - 8], "order": [-x - 4, -y + 6], "badge": [-x - 2, y]}[kind];
  shape(node, "text", {class: kind, x: left, y: top}, text);
}

function drawBoard(scene, moment) {
  const [aim] = [...moment.nodes].find(([, it]) => it.mark === "goal") ?? [scene.board.goal];
  const shown = [[moment.current || moment.ways.at(-1)?.[1] || "", words.current], [aim, words.goal]];
  const boards = shown.filter(([label]) => label), sizes = boards.map(([label]) => sizeOf(scene.board, label));
  const [width, height] = [0, 1].map(n => Math.max(70, ...sizes.map(it => it[n])));
  const picture = canvas(words.board, Math.max(1, boards.length) * (width + 20) - 20, height + 20);
  boards.forEach(([label, caption], n) => {
    const node = drawState(picture, n * (width + 20) + width / 2, height / 2, label, n ? [] : moment.marks(label, true), scene.board, aim);
    annotate(node, "tag", caption);
  });
  return picture;
}

// The search tree so far. While it is small, each node stays where it will stand at the end.
function drawTree(scene, moment) {
  const twigs = moment.side.tree.map(([label, parent, born, note, number, expanded, withered], index) =>
    ({label, parent, born, note, number, expanded, withered, index, children: []}));
  const isBorn = it => it.born <= moment.at;
  const alive = twigs.filter(it => it.withered < 0 || it.withered > moment.at);
  const round = alive.filter(it => it.withered === alive[0].withered);
  const placed = round.length > 24 ? round.filter(isBorn) : round;
  const height = Math.max(34, ...placed.map(it => sizeOf(scene.board, it.label)[1]));
  for (const twig of placed) twigs[twig.parent]?.children.push(twig);
  let right = 0, bottom = 0;
  function place(twig, y) {
    const width = Math.max(sizeOf(scene.board, twig.label)[0], twig.note.length * 7) + 38, left = right;
    twig.children.forEach(it => place(it, y + height + (scene.board ? 30 : 44)));
    right = Math.max(right, left + width);
    twig.x = twig.children.length ? (twig.children[0].x + twig.children.at(-1).x) / 2 : left + width / 2;
    twig.y = y;
    bottom = Math.max(bottom, y + height / 2 + 18);
  }
  placed.filter(it => it.parent < 0).forEach(it => place(it, height / 2));
  const picture = canvas(words.tree, Math.max(right, 60) + 16, Math.max(bottom, 60));
  const line = new Set();
  for (let it = twigs[moment.twig - 1]; it; it = twigs[it.parent]) line.add(it);
  const shown = placed.filter(isBorn);
  for (const twig of shown.filter(it => it.parent >= 0)) {
    const {x, y} = twigs[twig.parent], d = `M${x + 16},${y + height / 2}L${twig.x + 16},${twig.y - height / 2}`;
    shape(picture, "path", {class: `edge branch${line.has(twig) ? " way" : ""}`, d});
  }
  const latest = new Map(shown.map(it => [it.label, it]));
  for (const twig of shown) {
    const isCurrent = twig.index === moment.twig - 1, isLatest = isCurrent || latest.get(twig.label) === twig;
    const isExpanded = twig.number > 0 && twig.expanded <= moment.at;
    const marks = isLatest ? moment.marks(twig.label, isCurrent) : isExpanded ? ["closed"] : [];
    const node = drawState(picture, twig.x + 16, twig.y, twig.label, marks, scene.board);
    const note = scene.board?.kind === "noughts" ? moment.nodes.get(twig.label)?.note : twig.note;
    if (note) annotate(node, scene.board && note.length < 7 ? "tag before" : "tag", note);
    if (isExpanded) annotate(node, "order", `#${twig.number}`);
    if (isLatest && moment.odd.includes(twig.label)) annotate(node, "badge", "\u2260");
  }
  return picture;
}

function drawGraph(scene, moment) {
  const holder = make("div", "");
  holder.innerHTML = scene.svg; // made by the kit from the case alone, and escaped there
  const picture = holder.firstChild, nodes = [...picture.querySelectorAll(".node")];
  const numbers = new Map(nodes.map((node, n) => [node.dataset.label, n]));
  const links = new Map([...picture.querySelectorAll("[data-link]")].map(it => [it.dataset.link, it]));
  const link = (from, to) => links.get(`${numbers.get(from)} ${numbers.get(to)}`);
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
    shape(picture, "path", {class: "pointer", d: edge ? "M0,-8H22" : "M15,0H36", transform});
  }

  for (const node of nodes) {
    const label = node.dataset.label, {parent, note} = moment.nodes.get(label) ?? {};
    node.classList.add(...moment.marks(label));
    if (numbers.has(parent)) point(label, parent);
    if (scene.notes && note) annotate(node, "tag beside", note);
    if (moment.odd.includes(label)) annotate(node, "badge", "\u2260");
  }
  for (const [from, to] of moment.ways) (link(from, to) ?? link(to, from))?.classList.add("way");
  if (scene.notes) picture.viewBox.baseVal.width += 40;
  return picture;
}

const painters = {graph: drawGraph, tree: drawTree, board: drawBoard};
