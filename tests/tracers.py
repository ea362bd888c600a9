"""Each worksheet worked as a student would, from its printed rules, and with the usual slips.

Nothing here comes from the kit. A tracer takes the sheet's problem and a misconception's id, and
writes down the g, f and pointers that it holds. Of two equal nodes, the older goes first.
"""

from dataclasses import dataclass, field
from functools import partial
from math import inf

MAX_ROWS = 200
NO_SOLUTION, CUTOFF, ENDLESS = "no solution", "cutoff", "never ends"


class Endless(Exception):
    pass


@dataclass
class Paper:
    rows: list = field(default_factory=list)  # of cells, without the row's number
    order: list = field(default_factory=list)
    result: str = ""

    def row(self, *tables):
        if len(self.rows) == MAX_ROWS:
            raise Endless
        self.rows.append([*(" ".join(table) or "-" for table in tables), "-"])

    def expand(self, node):
        self.order.append(node)
        last = self.rows[-1]
        last[-1] = node if last[-1] == "-" else f"{last[-1]} {node}"


class Picture:
    def __init__(self, problem):
        self.edges, self.h, self.dead = problem.edges, problem.estimates, problem.dead_ends

    def after(self, node):
        return sorted((to, cost) for source, to, cost in self.edges if source == node)


def found(path, cost):
    return f"{' '.join(path)}, cost {cost:g}"


def back_from(node, parent):
    path = [node]
    while path[0] in parent:
        if parent[path[0]] in path:
            raise Endless
        path.insert(0, parent[path[0]])
    return path


def backtrack1(paper, slip, problem, bound):
    graph, calls, met = Picture(problem), [["S"]], []
    longest = {"ignores-bound": inf, "bound-off-by-one": bound - 1}.get(slip, bound)
    while calls:
        head, *rest = datalist = calls.pop()
        if slip == "loop-check-before-call" and head in rest:
            continue
        paper.row(datalist)
        looked_at = {"no-loop-check": [], "loop-check-parent-only": rest[:1], "global-visited": met}
        is_loop = head in looked_at.get(slip, rest)
        met.append(head)
        if is_loop:
            continue
        if head == "G" and not (slip == "bound-before-goal" and len(datalist) > bound):
            return " ".join(reversed(datalist))
        if (head in graph.dead and slip != "no-dead-end-check") or len(datalist) > longest:
            continue
        paper.expand(head)
        tried = graph.after(head)[: 1 if slip == "no-backtracking" else None]
        calls += [[node, *datalist] for node, _ in reversed(tried)]
    return NO_SOLUTION


def ggs(paper, slip, problem, priority):
    graph, open_, closed = Picture(problem), ["S"], []
    g, parent, above = {"S": 0}, {}, set()

    def offer(node, child, cost, level):
        if g[node] + cost >= g[child]:
            return
        g[child], parent[child] = g[node] + cost, node
        if child not in closed or slip == "no-propagation":
            return
        if slip == "reopens-closed":
            closed.remove(child)
            open_.append(child)
        elif not (slip == "propagation-one-level" and level):
            for below, step in graph.after(child):
                if slip != "propagation-tree-only" or parent[below] == child:
                    offer(child, below, step, level + 1)

    while open_:
        if slip != "no-reorder":
            open_.sort(key=(g if slip == "ignores-priority" else graph.h).get)
        pointers = {f"{node}->{parent[node]}({g[node]})" for node in parent}
        paper.row(open_, closed, sorted(pointers - above))
        above = pointers
        closed.append(node := open_.pop(0))
        if node == "G":
            return found(back_from(node, parent), g[node])
        paper.expand(node)
        ignored = {"no-open-redirect": open_, "no-closed-redirect": closed}.get(slip, [])
        for child, cost in graph.after(node):
            if child == "G" and slip == "goal-test-early":
                return found([*back_from(node, parent), child], g[node] + cost)
            if child not in g:
                g[child], parent[child] = g[node] + cost, node
                open_.append(child)
            elif child not in ignored:
                offer(node, child, cost, 0)
    return NO_SOLUTION


def is_new(node, open_, closed, slip):
    waits = node in open_ and slip != "no-open-check"
    return not waits and (node not in closed or slip == "no-closed-check")


def ends(paths):
    return [path[-1] for path in paths]


def uninformed(paper, slip, problem, bound=inf, *, is_stack):
    """Each entry of OPEN has a path of its own."""
    graph, open_, closed = Picture(problem), [["S"]], []
    bound = {"ignores-bound": inf, "bound-off-by-one": bound + 1}.get(slip, bound)
    while open_:
        paper.row(ends(open_), closed + ends(open_) * (slip == "closed-holds-open"))
        *_, node = path = open_.pop(-1 if slip == "stack-for-queue" else 0)
        if node == "G":
            return found(path, len(path) - 1)
        at_bound = len(path) - 1 >= bound
        if at_bound and slip == "bound-ends-search":
            break
        if not (at_bound and slip == "cut-off-not-closed") and node not in closed:
            closed.append(node)
        if at_bound:
            continue
        paper.expand(node)
        children = [child for child, _ in graph.after(node)]
        if "G" in children and slip != "goal-test-late":
            return found([*path, "G"], len(path))
        new = [[*path, child] for child in children if is_new(child, ends(open_), closed, slip)]
        open_ = new + open_ if is_stack and slip != "queue-for-stack" else open_ + new
    return NO_SOLUTION


def cheapest_first(paper, slip, problem, *, uses_h=True, uses_fm=False):
    graph, open_, closed, g, parent, fm = Picture(problem), ["S"], [], {"S": 0}, {}, 0

    def f(node):
        if not uses_h or slip == "ignores-h":
            return g[node]
        h = graph.h[parent.get(node, node) if slip == "h-of-parent" else node]
        return h if slip == "ignores-g" else g[node] + h

    while open_:
        paper.row([f"{node}({f(node):g})" for node in sorted(open_, key=f)], closed)
        below = [node for node in open_ if f(node) < fm]
        if below and uses_fm and slip != "ignores-fm":
            node = min(open_ if slip == "lowest-g-of-all" else below, key=g.get)
            fm = f(node) if slip == "fm-falls" else fm
        else:
            node = min(open_, key=f)
            fm = f("S" if slip == "fm-not-raised" else node)
        open_.remove(node)
        if node == "G":
            path = back_from(node, parent)
            return found(path, len(path) - 1 if slip == "cost-counts-steps" else g[node])
        closed.append(node)
        paper.expand(node)
        for child, cost in graph.after(node):
            offered = cost if slip == "step-cost-as-g" else g[node] + cost
            if child == "G" and slip == "goal-test-early":
                return found([*back_from(node, parent), child], offered)
            if offered >= g.get(child, inf):
                continue
            if child in open_:
                if slip != "no-open-update":
                    g[child] = offered
                    parent[child] = parent[child] if slip == "parent-not-updated" else node
                continue
            if child in closed:
                if slip == "no-reopen" or not uses_h:
                    continue
                if slip != "reopened-stays-closed":
                    closed.remove(child)
            g[child], parent[child] = offered, node
            open_.append(child)
    return NO_SOLUTION


def greedy(paper, slip, problem):
    graph, open_, closed = Picture(problem), [(["S"], 0)], []

    def rank(entry):
        return graph.h[entry[0][-1]] + entry[1] * (slip == "adds-g")

    while open_:
        paper.row(waiting := [path[-1] for path, _ in open_], closed)
        path, g = open_.pop(0)
        if (node := path[-1]) == "G":
            return found(path, g)
        closed += [] if node in closed else [node]
        paper.expand(node)
        children = []
        for child, cost in graph.after(node):
            if child == "G" and slip == "goal-test-early":
                return found([*path, child], g + cost)
            if is_new(child, waiting[1:], closed, slip):
                children.append(([*path, child], g + (1 if slip == "cost-counts-steps" else cost)))
        is_local = slip == "sorts-children-only"
        open_ = (
            sorted(children, key=rank) + open_ if is_local else sorted(open_ + children, key=rank)
        )
    return NO_SOLUTION


def dls(paper, slip, problem, limit):
    graph, visits, visited, result = Picture(problem), [["S"]], set(), NO_SOLUTION
    limit += slip == "bound-off-by-one"
    while visits:
        *before, node = path = visits.pop()
        if (node in before and slip != "no-loop-check") or node in visited:
            continue
        if slip == "global-visited":
            visited.add(node)
        paper.row(path)
        at_limit = len(before) >= limit
        if node == "G" and not (at_limit and slip == "bound-before-goal"):
            return found(path, len(before))
        if at_limit:
            result = CUTOFF
            if slip == "bound-ends-search":
                break
        else:
            paper.expand(node)
            visits += [[*path, child] for child, _ in reversed(graph.after(node))]
    return result


def ida_star(paper, slip, problem):
    graph = Picture(problem)
    threshold = 0 if slip in ("threshold-from-zero", "ignores-h") else graph.h["S"]
    while True:
        paper.row([f"{threshold:g}"])
        visits, cut, visited = [(["S"], 0)], [], set()
        while visits:
            path, g = visits.pop()
            node = path[-1]
            if node in path[:-1] or node in visited:
                continue
            if slip == "global-visited":
                visited.add(node)
            f = g if slip == "ignores-h" else g + graph.h[node]
            if node == "G" and (f <= threshold or slip == "goal-test-early"):
                return found(path, g)
            if f > threshold:
                cut.append(f)
            else:
                paper.expand(node)
                visits += [([*path, to], g + cost) for to, cost in reversed(graph.after(node))]
        if not cut:
            return NO_SOLUTION
        others = {"threshold-plus-one": threshold + 1, "threshold-not-lowest": max(cut)}
        threshold = others.get(slip, min(cut))


def alphabeta(paper, slip, problem, depth):
    cuts = {"alpha": [], "beta": []}

    def value_of(node, is_max, alpha, beta):
        if node not in problem.children:
            paper.order.append(node)
            return problem.values[node], None
        children, values, given = problem.children[node], [], (alpha, beta)
        for child in children:
            fresh = node == "A" and slip == "root-bound-not-updated"
            bounds = (-inf, inf) if fresh else (alpha, beta)
            if slip == "no-deep-cutoff":
                bounds = (max([-inf, *values]), inf) if is_max else (-inf, min([inf, *values]))
            values.append(value_of(child, not is_max, *bounds)[0])
            alpha, beta = (max(alpha, *values), beta) if is_max else (alpha, min(beta, *values))
            cuts_off = alpha > beta if slip == "no-cutoff-on-equal" else alpha >= beta
            if cuts_off and slip != "never-prunes" and child != children[-1]:
                cuts["beta" if is_max != (slip == "cutoff-names-swapped") else "alpha"].append(node)
                break
        best = max(values) if is_max else min(values)
        equals = [child for child, value in zip(children, values, strict=False) if value == best]
        if slip == "last-best-move":  # a node that is cut off answers with the bound, and so ties
            return min(max(best, given[0]), given[1]), equals[-1]
        return best, equals[0]

    value, move = value_of("A", True, -inf, inf)
    paper.rows = [[" ".join(nodes) or "-"] for nodes in (paper.order, *cuts.values())]
    return f"value {value:g}, move A->{move}"


# Each sheet's tracer, and the slips that it knows.
_TABLES = "no-open-check no-closed-check goal-test-late closed-holds-open"
_CHEAPER = "goal-test-early no-open-update parent-not-updated"
TRACERS = {
    "backtrack1": (
        backtrack1,
        "no-loop-check loop-check-parent-only loop-check-before-call global-visited "
        "no-dead-end-check bound-before-goal bound-off-by-one ignores-bound no-backtracking",
    ),
    "ggs": (
        ggs,
        "no-open-redirect no-closed-redirect no-propagation propagation-tree-only "
        "propagation-one-level reopens-closed no-reorder ignores-priority goal-test-early",
    ),
    "bfs": (partial(uninformed, is_stack=False), f"{_TABLES} stack-for-queue"),
    "dfs": (
        partial(uninformed, is_stack=True),
        f"{_TABLES} queue-for-stack ignores-bound bound-off-by-one bound-ends-search "
        "cut-off-not-closed",
    ),
    "astar": (
        cheapest_first,
        f"{_CHEAPER} no-reopen reopened-stays-closed ignores-h h-of-parent ignores-g "
        "step-cost-as-g",
    ),
    "ucs": (partial(cheapest_first, uses_h=False), f"{_CHEAPER} step-cost-as-g cost-counts-steps"),
    "dls": (
        dls,
        "bound-ends-search bound-before-goal bound-off-by-one no-loop-check global-visited",
    ),
    "ida_star": (
        ida_star,
        "threshold-plus-one threshold-not-lowest threshold-from-zero goal-test-early ignores-h "
        "global-visited",
    ),
    "greedy": (
        greedy,
        "adds-g sorts-children-only goal-test-early no-open-check no-closed-check "
        "cost-counts-steps",
    ),
    "improved_astar": (
        partial(cheapest_first, uses_fm=True),
        f"{_CHEAPER} ignores-fm fm-falls fm-not-raised lowest-g-of-all no-reopen",
    ),
    "alphabeta": (
        alphabeta,
        "no-cutoff-on-equal no-deep-cutoff root-bound-not-updated never-prunes "
        "cutoff-names-swapped last-best-move",
    ),
}


def slips_of(function):
    return TRACERS[function][1].split()


def work(function, inputs, slip=None):
    paper = Paper()
    try:
        paper.result = TRACERS[function][0](paper, slip, **inputs)
    except Endless:
        paper.result = ENDLESS
    return paper
