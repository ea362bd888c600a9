"""The ways in which AND/OR search and game search go wrong, and a freedom that must not matter."""

from collections.abc import Mapping

from grader.misconceptions import Edit, Form, Misconception, Model

WAYS = "[[label(m) for m in children] for children, _ in problem.connectors(node)]"

LABELLING = [
    Misconception(
        "and-as-or",
        "One solved child is taken to solve a connector",
        "In step 4 a connector splits a problem into parts, and every part has to be solved. "
        "The choice lies between connectors, not between the children of one.",
        Edit("any(all(way)", "any(any(way)"),
    ),
    Misconception(
        "or-as-and",
        "Every connector is required to succeed",
        "In step 4 a node's connectors are alternatives. One whose children are all solved is "
        "enough, whatever becomes of the others.",
        Edit("any(all(way)", "bool(ways) and all(all(way)"),
    ),
    Misconception(
        "and-or-swapped",
        "AND and OR have changed places",
        "Step 4 needs one connector, and all of that connector's children. It does not need "
        "one child from each connector.",
        Edit("any(all(way)", "bool(ways) and all(any(way)"),
    ),
    Misconception(
        "dead-end-solved",
        "A node with no connectors counts as solved",
        "Only step 2 solves a node outright, and only a goal. Any other node without connectors "
        "is a problem that nothing reduces, so step 4 finds it unsolvable.",
        Edit("any(all(way)", "not ways or any(all(way)"),
    ),
    Misconception(
        "stops-labelling-early",
        "Some nodes are left without a label",
        "Step 3 labels every child of every connector. Stopping as soon as a node's own label is "
        "clear gets that label right, but never visits the rest.",
        Edit(WAYS, "((label(m) for m in children) for children, _ in problem.connectors(node))"),
        Edit(WAYS, f"({WAYS[1:-1]})"),
    ),
    Misconception(
        "shared-node-fails",
        "A node that is met again counts as unsolvable",
        "Two problems can share a part. Step 1 gives a node that is met again the label that it "
        "already has: having been seen is no failure.",
        Edit("# step 1\n            return solved[node]", "\n            return False"),
    ),
]

CHEAPEST = "min(ways, key=itemgetter(0), default=(inf, ()))"
REVISE = f"q[node], marked[node] = {CHEAPEST}"
NEW_NODE = "q.setdefault(m, problem.h(m))"

# Whichever way a tie is broken, it can matter only on the best partial solution graph.
NO_TIES: Form = [
    Edit("    def follow_marks", "    tied = {}\n    def follow_marks"),
    Edit(REVISE, f"{REVISE}; tied[node] = [c for c, _ in ways].count(q[node]) > 1"),
    Edit("        tips = ", "        assert not any(map(tied.get, best))\n        tips = "),
]

AO_STAR = [
    Misconception(
        "max-for-sum",
        "Only one child of a connector is paid for",
        "In step 6 a connector costs its own cost plus the q of all its children, since all of "
        "them have to be solved.",
        Edit("sum(q[m]", "max(q[m]"),
        Edit("sum(q[m]", "min(q[m]"),
    ),
    Misconception(
        "connector-cost-ignored",
        "A connector's own cost is not the one given",
        "Step 6 adds the cost that comes with each connector. Some books charge 1 for each "
        "child, but here a connector can cost anything.",
        Edit("(cost + sum(", "(len(children) + sum("),
        Edit("(cost + sum(", "(1 + sum("),
    ),
    Misconception(
        "last-tip-first",
        "The last tip is expanded, not the first",
        "Step 3 lists the tips with each connector's children in their order, and step 5 takes "
        "the first. A stack turns the children round.",
        Edit("tips[0]", "tips[-1]"),
    ),
    Misconception(
        "no-propagation",
        "A revised cost does not reach the start",
        "Step 7 repeats the revision for the parents, their parents and so on. Otherwise the "
        "marks above still lead to a branch that has turned out to be dear.",
        Edit("for parent in parents:", "for parent in []:"),
        Edit("if q[node] != old:", "if node == n:"),
    ),
    Misconception(
        "one-parent-only",
        "A revised cost reaches only one parent",
        "A node can be a part of several problems. Step 7 revises all of its parents, or some "
        "keep a cost that is out of date.",
        Edit("for parent in parents:", "for parent in parents[:1]:"),
    ),
    Misconception(
        "mark-not-moved",
        "A node's cost is revised, but not its mark",
        "Step 6 marks the cheapest connector each time that it revises a node. Moving a mark is "
        "how AO* gives up one partial solution for a better one.",
        Edit(REVISE, f"q[node], way = {CHEAPEST}; marked.setdefault(node, way)"),
    ),
    Misconception(
        "shared-node-reset",
        "A node that is met again goes back to its estimate",
        "Step 5 gives q = h to new nodes only. A node that is already in the graph keeps what "
        "has been learned about its cost.",
        Edit(NEW_NODE, "q[m] = problem.h(m)"),
    ),
    Misconception(
        "ignores-h",
        "The heuristic is ignored",
        "Step 5 starts a new node at its estimate h. At 0 every untried branch looks cheap, and "
        "nodes are expanded that AO* would never touch.",
        Edit(NEW_NODE, "q.setdefault(m, 0)"),
        [Edit(NEW_NODE, "q.setdefault(m, 0)"), Edit("min(ways,", "min(ways[::-1],")],  # it has ties
    ),
    Misconception(
        "dead-end-mishandled",
        "A node with no connectors is not given up",
        "In step 6 a node without connectors is unsolvable, so its cost is infinite. That turns "
        "the marks away from it, and ends the search if there is no other way.",
        Edit(", default=(inf, ()))", ")"),
        Edit("default=(inf, ())", "default=(old, ())"),
    ),
]

BETTER = "value > best if maximising else value < best"
TURN = "maximising = problem.is_max(state)"
LEAF = "left == 0 or problem.is_terminal(state)"

# Returning a bound in place of best is right, but it changes how some mistakes show.
FAIL_HARD = [
    Edit("best, best_move  # step 7", "min(max(best, window[0]), window[1]), best_move"),
    Edit(TURN, f"{TURN}; window = alpha, beta", "alphabeta"),
]


def of_both_searches(function: str) -> list[Misconception]:
    or_equal = Edit(BETTER, "value >= best if maximising else value <= best", function)
    return [
        Misconception(
            "last-best-move",
            "A later move of equal value replaces the best one",
            "Step 4 takes a move only if it is strictly better, so the first of equals stays. "
            "With cut-offs it matters: a later move that looks equal may really be worse.",
            or_equal,
            *([[or_equal, *FAIL_HARD]] if function == "alphabeta" else []),
        ),
        Misconception(
            "assumes-max-starts",
            "MAX is taken to move first",
            "Step 2 asks the problem whose turn it is. A search can begin in any position, and "
            "where MIN is to move, the lowest value is the best.",
            Edit(TURN, "maximising = (depth - left) % 2 == 0", function),
        ),
        Misconception(
            "depth-off-by-one",
            "The search looks one move too far, or one too few",
            "The depth is the number of moves to look ahead. Step 1 evaluates a state when none "
            "is left, and step 3 uses up one for each move, the first included.",
            Edit("problem.start, depth", "problem.start, depth + 1", function),
        ),
        Misconception(
            "best-starts-at-zero",
            "MAX's best value starts at 0",
            "Step 2 starts from a value that any move will beat. Values can be negative, and "
            "then MAX has to choose the least bad.",
            Edit("-inf if maximising", "0 if maximising", function),
        ),
    ]


MINIMAX = [
    Misconception(
        "min-maximises",
        "Both players take the highest value",
        "Every value is from MAX's point of view, so in step 4 MIN takes the lowest. Minimax "
        "expects the opponent's best reply, not a helpful one.",
        Edit(TURN, "maximising = True", "minimax"),
    ),
    Misconception(
        "terminal-not-checked",
        "A game that ends early is not evaluated",
        "Step 1 stops at a terminal state as well as at the depth limit. Such a state has no "
        "moves, so its value can only come from evaluating it.",
        Edit(LEAF, "left == 0", "minimax"),
    ),
    Misconception(
        "ignores-depth",
        "The depth limit is ignored",
        "Step 1 evaluates a state when no depth is left, even if the game goes on. Most games "
        "are far too large to search to the end.",
        Edit(LEAF, "problem.is_terminal(state)", "minimax"),
    ),
    *of_both_searches("minimax"),
]

WINDOW = "left - 1, alpha, beta)"
REPORT = 'cutoff(state, "beta" if maximising else "alpha")'

ALPHABETA = [
    Misconception(
        "no-cutoff-on-equal",
        "Equal bounds do not cut off",
        "Step 6 stops as soon as alpha reaches beta. A branch that can at best equal a choice "
        "already in hand will not be taken, so the rest of it need not be seen.",
        Edit("alpha >= beta", "alpha > beta"),
        [Edit("alpha >= beta", "alpha > beta"), *FAIL_HARD],
    ),
    Misconception(
        "no-deep-cutoff",
        "Only the parent's bound is used",
        "Step 3 hands down both alpha and beta, so a node is bounded by all of its ancestors. "
        "With the parent's value alone, cut-offs further down are missed.",
        Edit(WINDOW, "left - 1, *((best, inf) if maximising else (-inf, best)))"),
    ),
    Misconception(
        "root-bound-not-updated",
        "Each move from the start is searched with fresh bounds",
        "Step 5 applies at the start too. What its first move guarantees is the bound that cuts "
        "off the replies to its later moves.",
        Edit(WINDOW, "left - 1, *((-inf, inf) if left == depth else (alpha, beta)))"),
    ),
    Misconception(
        "never-prunes",
        "Nothing is cut off",
        "Step 5 tightens a bound after every move, step 3 hands it down, and step 6 leaves the "
        "remaining moves out. Without any one of these, this is plain minimax.",
        Edit("alpha >= beta", "False"),
    ),
    Misconception(
        "cutoff-names-swapped",
        "Alpha and beta cut-offs have each other's names",
        "Step 6 names a cut-off after the ancestor's bound that causes it: a MIN node is stopped "
        "by alpha, and a MAX node by beta.",
        Edit(REPORT, 'cutoff(state, "alpha" if maximising else "beta")'),
    ),
    Misconception(
        "cutoff-at-child",
        "A cut-off is reported at the child",
        "Step 6 reports the state whose remaining moves are left out, not the next state whose "
        "value brought that about.",
        Edit("cutoff(state,", "cutoff(child,"),
    ),
    Misconception(
        "cutoffs-not-reported",
        "Cut-offs are made, but not reported",
        "Step 6 calls cutoff before it leaves the remaining moves out. That is how the grader "
        "learns where each cut-off is, and of which kind.",
        Edit(REPORT, "pass"),
    ),
    *of_both_searches("alphabeta")[:3],
]

DIFFERENCE = "open_for_x - open_for_o"

OPEN_LINES = [
    Misconception(
        "opponent-ignored",
        "Only X's open lines are counted",
        "The value is X's open lines less O's. Blocking the opponent is worth as much as "
        "keeping a line of one's own.",
        Edit(DIFFERENCE, "open_for_x"),
    ),
    Misconception(
        "diagonal-missed",
        "A diagonal is left out",
        "There are eight winning lines: three rows, three columns and two diagonals. That is "
        "why the centre lies on four of them and a corner on three.",
        Edit(", board[0::4], board[2:7:2]", ""),
        Edit(", board[2:7:2]", ""),
    ),
    Misconception(
        "win-not-recognised",
        "A finished game is scored by its open lines",
        "Three in a row is tested first, and outweighs any count of lines. Otherwise a search "
        "would pass up a win for a position that only looks promising.",
        Edit('if "XXX" in lines or "OOO" in lines:', "if False:"),
    ),
    Misconception(
        "counts-marks",
        "A line counts once for each mark in it",
        "A line is open or it is not. One that holds two of a player's marks still counts once.",
        Edit(DIFFERENCE, 'sum(line.count("X") - line.count("O") for line in lines)'),
    ),
    Misconception(
        "mover-viewpoint",
        "The value is given from O's point of view",
        "The value is always from X's point of view, whoever is to move. It is the search that "
        "takes account of whose turn it is.",
        Edit(DIFFERENCE, f'({DIFFERENCE}) * (1 if board.count(".") % 2 else -1)'),
        Edit(DIFFERENCE, "open_for_o - open_for_x"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [
        Model("label_nodes", LABELLING),
        Model("ao_star", AO_STAR, equivalents={"any tie-break": NO_TIES}),
        Model("minimax", MINIMAX),
        Model("alphabeta", ALPHABETA),
        Model("open_lines", OPEN_LINES),
    ]
