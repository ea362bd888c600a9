"""Model-written: states as dicts, bit masks and strings, and a heuristic with no tables."""


def water_jugs(capacities, target):
    def successors(jugs):
        out = []
        for a in jugs:
            for b in jugs:
                if a != b:
                    both = jugs[a] + jugs[b]
                    kept = min(both, capacities[b])
                    out.append([f"pour {a} {b}", {**jugs, a: both - kept, b: kept}, 1])
            out.append([f"empty {a}", {**jugs, a: 0}, 1])
            out.append([f"fill {a}", {**jugs, a: capacities[a]}, 1])
        return out

    return dict.fromkeys(range(len(capacities)), 0), successors, lambda jugs: jugs[0] == target


def queens(n):
    """Only the attacked squares of the next row are kept, so different boards can be one state."""
    full = 2**n - 1

    def successors(state):
        columns, left, right = state
        for i in range(n):
            bit = 1 << i
            if not bit & (columns | left | right):
                after = columns | bit, (left | bit) << 1 & full, (right | bit) >> 1
                yield f"column {i + 1}", after, 1

    return (0, 0, 0), successors, lambda state: state[0] == full


def sliding_puzzle(board, goal, width):
    def text(tiles):
        return "".join(chr(96 + tile) if tile else "_" for tile in tiles)

    def successors(s):
        i, out = s.find("_"), []
        for name, allowed, j in [
            ("down", i + width < len(s), i + width),
            ("right", (i + 1) % width != 0, i + 1),
            ("up", i >= width, i - width),
            ("left", i % width != 0, i - 1),
        ]:
            if allowed:
                out.append((name, s.translate(str.maketrans("_" + s[j], s[j] + "_")), 1))
        return out

    return [text(board), successors, text(goal).__eq__]


def is_admissible(problem, states):
    def cheaper_than(limit, state, path):
        if limit <= 0 or state in path:
            return False
        if problem.is_goal(state):
            return True
        steps = problem.successors(state)
        return any(cheaper_than(limit - cost, to, [*path, state]) for _, to, cost in steps)

    return not any(cheaper_than(problem.h(state), state, []) for state in states)


def is_consistent(problem, states):
    faults = 0
    for state in states:
        faults += problem.is_goal(state) and problem.h(state) > 0
        for _, child, cost in problem.successors(state):
            faults += problem.h(state) - problem.h(child) > cost
    return faults == 0


def solvable(board, goal):
    width = int(len(board) ** 0.5)
    order = [goal.index(tile) for tile in board if tile != 0]
    count = sum(order[i] > order[j] for j in range(len(order)) for i in range(j))
    if width % 2 == 0:
        count += board.index(0) // width - goal.index(0) // width
    return count % 2 == 0


def heuristic(board, goal):
    total = 0.0
    for here in range(9):
        if board[here] != 0 and board[here] != goal[here]:
            home = goal.index(board[here])
            steps = abs(here // 3 - home // 3) + abs(here % 3 - home % 3)
            total += steps
            if steps == 1 and board[home] != 0 and board[home] == goal[here]:
                total += 1  # the other tile of the pair adds the other 1
    return total
