"""Model-written: worklists and node objects for the graphs, paired players, and negamax."""

INF = float("inf")


def label_nodes(problem):
    below = {}
    todo = [problem.start]
    while todo:
        node = todo.pop()
        if node not in below:
            below[node] = [children for children, _ in problem.connectors(node)]
            for children in below[node]:
                todo.extend(children)
    solved = {node for node in below if problem.is_goal(node)}
    grew = True
    while grew:
        grew = False
        for node, options in below.items():
            if node not in solved and any(solved.issuperset(option) for option in options):
                solved.add(node)
                grew = True
    return {node: node in solved for node in below}


class Vertex:
    def __init__(self, q):
        self.q = q
        self.options = None
        self.marked = ()
        self.parents = []


def ao_star(problem):
    graph = {problem.start: Vertex(problem.h(problem.start))}
    while graph[problem.start].q != INF:
        plan, tip, stack = {}, None, [problem.start]
        while stack and tip is None:
            name = stack.pop()
            if problem.is_goal(name) or name in plan:
                continue
            if graph[name].options is None:
                tip = name
            else:
                plan[name] = graph[name].marked
                stack.extend(reversed(plan[name]))
        if tip is None:
            return plan, graph[problem.start].q
        graph[tip].options = problem.connectors(tip)
        for children, _ in graph[tip].options:
            for child in children:
                if child not in graph:
                    graph[child] = Vertex(problem.h(child))
                graph[child].parents.append(tip)
        dirty = [tip]
        while dirty:
            v = graph[dirty.pop(0)]
            priced = [(c + sum(graph[k].q for k in ks), ks) for ks, c in v.options]
            q, v.marked = min(priced, default=(INF, ()))
            if q != v.q:
                v.q = q
                dirty.extend(v.parents)
    return None


def max_value(problem, state, depth):
    if depth == 0 or problem.is_terminal(state):
        return problem.evaluate(state), None
    high, pick = -INF, None
    for move, child in problem.moves(state):
        score = either_value(problem, child, depth - 1)[0]
        if score > high:
            high, pick = score, move
    return high, pick


def min_value(problem, state, depth):
    if depth == 0 or problem.is_terminal(state):
        return problem.evaluate(state), None
    low, pick = INF, None
    for move, child in problem.moves(state):
        score = either_value(problem, child, depth - 1)[0]
        if score < low:
            low, pick = score, move
    return low, pick


def either_value(problem, state, depth):
    player = max_value if problem.is_max(state) else min_value
    return player(problem, state, depth)


def minimax(problem, depth):
    return either_value(problem, problem.start, depth)


def alphabeta(problem, depth, cutoff):
    def negamax(state, plies, a, b, colour):
        if plies == 0 or problem.is_terminal(state):
            return colour * problem.evaluate(state), None
        top, pick = -INF, None
        for move, child in problem.moves(state):
            score = -negamax(child, plies - 1, -b, -a, -colour)[0]
            if score > top:
                top, pick = score, move
            a = max(a, top)
            if a >= b:
                cutoff(state, "beta" if colour == 1 else "alpha")
                break
        return top, pick

    sign = 1 if problem.is_max(problem.start) else -1
    score, move = negamax(problem.start, depth, -INF, INF, sign)
    return sign * score, move


def open_lines(board):
    rows = [board[k : k + 3] for k in (0, 3, 6)]
    columns = [board[k::3] for k in range(3)]
    diagonals = [board[0::4], board[2:7:2]]
    balance = 0
    for line in rows + columns + diagonals:
        xs, os = line.count("X"), line.count("O")
        if xs == 3 or os == 3:
            return 100 if xs else -100
        if os == 0:
            balance += 1
        if xs == 0:
            balance -= 1
    return balance
