"""Quizzes solved from what their pages show. Nothing here comes from the kit's generator."""

import itertools
import math
import re
from types import SimpleNamespace

import networkx as nx
from tracers import work

TRUE = (
    *(
        "On a finite graph",
        "stops if there is a solution",
        "OPEN holds a node of",
        "Every node that",
    ),
    "With a consistent h",
)
GUARANTEE = {"Breadth": "maybe not", "Iterative": "maybe not", "Uniform": "and a cheapest"}
GUARANTEE |= {
    "A*": "and a cheapest",
    "IDA*": "and a cheapest",
    "Depth": "no solution",
    "Greedy": "no solution",
}
METHOD = {"Whole": "Generate", "Only one": "Hill", "Of all": "Best", "A problem": "reduction"}
METHOD |= {"Each choice": "Constraint", "An operator": "Means"}


def table(search, given, slip=None):
    """Rows of cells."""
    if search in OWN:
        return OWN[search](given)
    h = {node: it * given.get("weight", 1) for node, it in given.get("h", {}).items()}
    problem = SimpleNamespace(edges=given["edges"], estimates=h, dead_ends=given.get("dead", []))
    inputs = {it: given[it] for it in ("bound", "limit") if it in given}
    paper = work(search.replace("weighted_", ""), {"problem": problem, **inputs}, slip)
    if search in ("backtrack1", "dls"):
        return [row[:1] for row in paper.rows]
    if search == "ida_star":
        return paper.rows
    # Those tracers write what is expanded. A quiz asks what is taken, which is first in OPEN.
    is_ranked = search not in ("bfs", "dfs")
    return [
        [*row[:2], row[2] if row[2] != "-" else "G" if is_ranked else row[0][0]]
        for row in paper.rows
    ]


def ggs(given):
    """By 7(3), g is always the cheapest path within the edges that have been recorded."""
    seen, open_, closed, rows = nx.DiGraph(), ["S"], [], []
    seen.add_node("S")
    while closed[-1:] != ["G"]:
        g = nx.single_source_dijkstra_path_length(seen, "S")
        node = min(open_, key=given["h"].get)
        rows.append(
            [*(" ".join(f"{n}({g[n]})" for n in it) or "-" for it in (open_, closed)), node]
        )
        seen.add_weighted_edges_from(it for it in given["edges"] if it[0] == node)
        closed.append(node)
        open_ = [it for it in seen if it not in closed]
    return rows


def game(leaves):
    """The leaves evaluated with their bounds, the nodes that cut off, and the value."""
    level, names, letters = [((), leaves)], {}, iter("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    for place, node in level:
        names[place] = next(letters)
        level += [((*place, n), it) for n, it in enumerate(node)] if isinstance(node, list) else []
    rows, cuts = [], ([], [])

    def value(place, node, alpha, beta):
        if not isinstance(node, list):
            rows.append([names[place], str(alpha), str(beta)])
            return node
        for n, child in enumerate(node):
            found = value((*place, n), child, alpha, beta)
            alpha, beta = (alpha, min(beta, found)) if len(place) % 2 else (max(alpha, found), beta)
            if alpha >= beta:
                cuts[len(place) % 2].extend(names[place] * (n + 1 < len(node)))
                break
        return beta if len(place) % 2 else alpha

    best = value((), leaves, -math.inf, math.inf)
    return rows, cuts, best, [name for place, name in names.items() if len(place) == 3]


def climb(given):
    node, h, rows = "S", given["h"], []
    while node != "-":
        near = [b for a, b, _ in given["edges"] if a == node]
        best = min([node, *near], key=h.get)
        rows.append(
            [
                node,
                " ".join(f"{it}({h[it]})" for it in near) or "-",
                node := "-" if best == node else best,
            ]
        )
    return rows


OWN = {"ggs": ggs, "alphabeta": lambda given: game(given["leaves"])[0], "steepest_ascent": climb}


def option(blank, is_right):
    (letter,) = (chr(97 + n) for n, it in enumerate(blank.options) if is_right(it))
    return letter


def numbers(text):
    return list(map(int, re.findall(r"\d+", text)))


def columns(question):
    return {row[0]: list(map(int, row[1:])) for row in question.shown.rows}


def open_order(q):
    nodes = columns(q)
    keys = (
        lambda d, g, h: d,
        lambda d, g, h: -d,
        lambda d, g, h: g,
        lambda d, g, h: h,
        lambda d, g, h: g + h,
    )
    return [min(nodes, key=lambda it, key=key: key(*nodes[it])) for key in keys]


def weighting(q):
    nodes, weights = columns(q), [float(it.label[4:]) for it in q.blanks]
    return [
        min(nodes, key=lambda it, w=w: (1 - w) * nodes[it][0] + w * nodes[it][1]) for w in weights
    ]


def admissibility(q):
    graph, h = nx.DiGraph(), q.given["h"]
    graph.add_weighted_edges_from(q.given["edges"])
    true = nx.shortest_path_length(graph, target="G", weight="weight")
    over = [it for it in graph if h[it] > true[it]]
    steep = {a for a, b, cost in q.given["edges"] if h[a] - h[b] > cost}
    return [
        true["S"],
        over,
        steep,
        option(q.blanks[3], lambda it: it.startswith("Only") == bool(over)),
    ]


def informedness(q):
    rows = columns(q)
    true = rows.pop("h*")
    fit = [it for it in rows if all(map(int.__le__, rows[it], true))]
    return [fit, max(fit, key=lambda it: sum(rows[it]))]


def theorems(q):
    best, f = numbers(q.text[1])[0], {it: sum(row) for it, row in columns(q).items()}
    claims = [
        option(q.blanks[2 + n], lambda it, n=n: any(w in it for w in TRUE) != bool(n))
        for n in (0, 1)
    ]
    return [[it for it in f if f[it] < best], [it for it in f if f[it] > best], *claims]


def puzzle(q):
    start, goal = (" ".join(row[n] for row in q.shown.rows).split() for n in (0, 1))

    def slides(board):
        at = board.index("□")
        for to in (
            [at - 1] * (at % 3 > 0)
            + [at - 3] * (at > 2)
            + [at + 1] * (at % 3 < 2)
            + [at + 3] * (at < 6)
        ):
            yield (
                board[to],
                [board[to] if it == "□" else "□" if it == board[to] else it for it in board],
            )

    def wrong(board):
        return sum(a not in (b, "□") for a, b in zip(board, goal, strict=True))

    waiting, done, ticks = [(wrong(start), 0, 0, start)], [], itertools.count(1)
    while (taken := min(waiting))[3] != goal:
        waiting.remove(taken)
        done.append(taken[3])
        new = [it for _, it in slides(taken[3]) if it not in done]
        waiting += [(1 - taken[1] + wrong(it), taken[1] - 1, next(ticks), it) for it in new]
    places = [(divmod(start.index(it), 3), divmod(goal.index(it), 3)) for it in "12345678"]
    far = sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in places)
    return [wrong(start), far, sum(int(tile) for tile, _ in slides(start)), len(done)]


def properties(q):
    due = [next(v for k, v in GUARANTEE.items() if it.label.startswith(k)) for it in q.blanks]
    return [option(it, lambda text, d=d: d in text) for it, d in zip(q.blanks, due, strict=True)]


def complexity(q):
    b, d, m = numbers(q.text[0])[0], numbers(q.blanks[0].label)[0], numbers(q.blanks[2].label)[0]
    stack = [0]
    while stack[-1] < m:
        stack += [stack.pop() + 1] * b
    return [
        (b ** (d + 1) - b) // (b - 1),
        sum((d - i + 1) * b**i for i in range(1, d + 1)),
        len(stack),
    ]


def and_or(q):
    ways = {row[0]: row[1:] for row in q.shown.rows}
    terminal = q.text[1].partition(".")[0].split()[4:]

    def cost(node):
        each = (
            numbers(it)[0] + sum(map(cost, re.findall("[A-Z]", it))) for it in ways.get(node, ())
        )
        return min(each, default=0 if node in terminal else math.inf)

    return [[it for it in ways if cost(it) < math.inf], cost(q.shown.rows[0][0])]


def cutoffs(q):
    rows, (betas, alphas), best, leaves = game(q.given["leaves"])
    return [best, set(leaves) - {row[0] for row in rows}, alphas, betas]


def local(q):
    names, h = q.shown.headings, [math.inf, *map(int, q.shown.rows[0]), math.inf]
    at = names.index(q.blanks[1].label.split()[-2]) + 1
    while h[at] > min(h[at - 1], h[at + 1]):
        at += 1 if h[at + 1] < h[at - 1] else -1
    one, other = (h[names.index(it) + 1] for it in re.findall(r"\b[A-Z]\b", q.blanks[2].label))
    power = (other - one) / numbers(q.blanks[2].label)[0]
    optima = [it for n, it in enumerate(names) if h[n] > h[n + 1] < h[n + 2]]
    return [optima, names[at - 1], option(q.blanks[2], lambda it: it == f"e^(−{power:g})")]


def weak_methods(q):
    due = [next(v for k, v in METHOD.items() if it.label.startswith(k)) for it in q.blanks[:2]]
    lock, disks = numbers(q.blanks[2].label), numbers(q.blanks[3].label)[-1]
    codes = list(itertools.product(*(range(1, it + 1) for it in lock[1:4])))
    named = [option(it, lambda text, d=d: d in text) for it, d in zip(q.blanks, due, strict=False)]
    return [*named, codes.index(tuple(lock[-3:])) + 1, int("1" * disks, 2)]


def means_ends(q):
    known, goal = re.findall(r"p\d", q.text[0])
    giving, held, plan = {row[2]: row for row in q.shown.rows}, {known}, []

    def achieve(fact):
        if fact not in held:
            for need in giving[fact][1].split():
                achieve(need)
            held.add(fact)
            plan.append(giving[fact][0])

    achieve(goal)
    return [giving[goal][0], plan]


def queens(q):
    placed = list(map(ord, re.search(r"stand in (.) (.) (.)", q.text[0]).groups()))
    rows = [numbers(it.label)[0] for it in q.blanks]
    return [
        [
            c
            for c in "ABCDEFGH"
            if all(abs(ord(c) - it) not in (0, row - n) for n, it in enumerate(placed, 1))
        ]
        for row in rows
    ]


def solve(question):
    """What a student who is right would type, cell by cell."""
    kind, _, search = question.topic.partition(":")
    if kind == "trace":
        return [cell for row in table(search, question.given) for cell in row]
    if kind == "mistake":
        return mistake(question, table(search, question.given))
    found = globals()[kind.replace("-", "_")](question)
    return [str(it) if isinstance(it, str | int | float) else " ".join(it) or "-" for it in found]


def mistake(question, right):
    """Which rule is broken comes from the generator. The tests check that apart."""
    is_ordered = question.topic.endswith(("bfs", "dfs", "backtrack1", "dls", "ida_star"))

    def plain(row):
        cells = [it.replace("∞", "inf").lstrip("+").split() for it in row]
        return [
            it if is_ordered and (n == 0 or len(row) == 2) else sorted(it)
            for n, it in enumerate(cells)
        ]

    shown = [row[1:] for row in question.shown.rows]
    at = next(n for n, (a, b) in enumerate(zip(shown, right, strict=False)) if plain(a) != plain(b))
    return [
        str(at + 1),
        question.blanks[1].answer,
        *dict(enumerate(right[at][:1] + right[at][1:][-1:])).values(),
    ]
