"""The ways in which state spaces, checks and heuristics go wrong."""

from collections.abc import Mapping

from grader.misconceptions import Edit, Misconception, Model

AMOUNT = "min(litres[i], capacities[j] - litres[j])"
SAFE = "other != column and abs(other - column) != up"
INSIDE = "0 <= row + down < height and 0 <= column + right < width"
DIRECTIONS = '"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)'
BELOW = "all(problem.h(n) <= true_cost[n] for n in states)"
STATES = "for n in states:\n        if"
DROP = "problem.h(n) > cost + problem.h(m)"
PARITY = "inversions + blank_row if width % 2 == 0 else inversions"
REVERSED = "distance == 1 and square < home"
PAIR = f"{REVERSED} and board[home] == goal[square] != 0"
TOTAL = "total, home_of ="
NO_PENALTY = Edit("total += 2", "pass")
CONFLICTS = (
    "board[s] > 0 and (t := home_of[board[s]]) < home and "
    "(square // 3 == s // 3 == home // 3 == t // 3 or square % 3 == s % 3 == home % 3 == t % 3) "
    "for s in range(square + 1, 9)"
)

JUGS = [
    Misconception(
        "pour-spills",
        "Pouring loses water",
        "Operator 3 stops when the second jug is full. What does not fit stays in the first jug, "
        "and such remainders are the only way to measure a new amount.",
        Edit("i: litres[i] - amount", "i: 0"),
    ),
    Misconception(
        "pour-overfills",
        "Pouring ignores the room that is left",
        "Operator 3 moves no more than the second jug can still take: its capacity less what it "
        "already holds. Otherwise a jug ends up with more than fits in it.",
        Edit(AMOUNT, "min(litres[i], capacities[j])"),
        Edit(AMOUNT, "litres[i]"),
    ),
    Misconception(
        "goal-in-any-jug",
        "The target is accepted in any jug",
        "The goal test asks for the target in jug 0. A looser test solves another problem, whose "
        "solutions can be shorter.",
        Edit("litres[0] == target", "target in litres"),
    ),
    Misconception(
        "two-jugs-only",
        "Water is poured only between the first two jugs",
        "Operator 3 applies to every ordered pair of jugs, and there may be more than two.",
        Edit("permutations(jugs, 2)", "((0, 1), (1, 0))"),
    ),
]

QUEENS = [
    Misconception(
        "diagonal-missed",
        "A diagonal is not checked",
        "A queen attacks along both diagonals, down to the left and down to the right. The "
        "operator's condition must rule out both.",
        Edit(SAFE, "other != column"),
        Edit("abs(other - column)", "other - column"),
        Edit("abs(other - column)", "column - other"),
    ),
    Misconception(
        "column-missed",
        "Two queens can share a column",
        "One queen to a row rules out attacks along rows only. The operator's condition must rule "
        "out the column as well as the diagonals.",
        Edit(SAFE, "abs(other - column) != up"),
    ),
    Misconception(
        "columns-from-zero",
        "Columns are numbered from 0",
        "The operators are named column 1 to column n, however your states count.",
        Edit("range(1, n + 1)", "range(n)"),
    ),
    Misconception(
        "last-queen-only",
        "Only the queen in the row above is checked",
        "A queen attacks at any distance, so the operator's condition covers every earlier row.",
        Edit("in earlier)", "in earlier[:1])"),
    ),
    Misconception(
        "goal-one-short",
        "The goal test is off by one",
        "A state is a goal when all n rows have a queen. One queen short, the last row may have "
        "no safe square at all.",
        Edit("len(placed) == n", "len(placed) == n - 1"),
    ),
]


def with_history(at_first: str, after_a_move: str) -> list[Edit]:
    return [
        Edit("blank = tiles.index(0)", "tiles, past = tiles; blank = tiles.index(0)"),
        Edit("action, tuple(after), 1", f"action, (tuple(after), {after_a_move}), 1"),
        Edit("return board,", f"return (board, {at_first}),"),
        Edit("tiles: tiles", "state: state[0]"),
    ]


PUZZLE = [
    Misconception(
        "wraps-around",
        "The blank slides off the side of the board",
        "The end of one row and the beginning of the next are neighbours in the tuple, but not on "
        "the board. Left and right have a condition on the blank's column.",
        Edit(INSIDE, "0 <= blank + down * width + right < len(tiles)"),
    ),
    Misconception(
        "moves-the-tile",
        "Operators are named after the tile's move",
        "An operator's name says where the blank goes. The tile goes the opposite way.",
        Edit(DIRECTIONS, '"right": (0, -1), "down": (-1, 0), "left": (0, 1), "up": (1, 0)'),
    ),
    Misconception(
        "assumes-square",
        "The board is taken to be square",
        "The width is the number of squares in a row, and the number of rows may be different.",
        Edit("len(board) // width", "width"),
    ),
    Misconception(
        "ignores-goal",
        "One fixed goal is assumed",
        "The goal test compares with the goal that is passed in, which may be any arrangement.",
        Edit("tiles == goal", "tiles == (*range(1, len(goal)), 0)"),
    ),
    Misconception(
        "goal-never-met",
        "No state passes the goal test",
        "The goal comes as a flat tuple. A state of another form, such as a list or a grid, never "
        "equals it, even with the same tiles. Put the goal in your own form first.",
        Edit("tiles == goal", "False"),
    ),
    Misconception(
        "history-in-state",
        "A state records how it was reached",
        "A state describes the situation and nothing else. With the path or the move count in it, "
        "a search never sees that it has been there before, and a finite space becomes endless.",
        with_history("0", "past + 1"),
        with_history("''", "past + action[0]"),
    ),
]


def start_only(edit: Edit) -> Misconception:
    return Misconception(
        "start-only",
        "Only the start is checked",
        "The definition speaks of every state. One bad estimate anywhere can lead A* astray.",
        edit,
    )


def strict(edit: Edit) -> Misconception:
    return Misconception(
        "strict-comparison",
        "An exact estimate is refused",
        "The definition allows equality. The true cost itself is the best heuristic there is, "
        "and it is both admissible and consistent.",
        edit,
    )


def reachable_only(line: str) -> Misconception:
    """`line` is the first of the function."""
    onward = "m for n in states for _, m, _ in problem.successors(n) if m not in states"
    return Misconception(
        "reachable-only",
        "Only states that the start leads to are checked",
        "The definition speaks of every state in the list, whether or not the start leads to it.",
        Edit(line, f"states = [problem.start]; states.extend({onward})\n    {line}"),
    )


def same_answer(*edits: Edit) -> Misconception:
    """Without this, such a function would be taken for two other mistakes together."""
    return Misconception(
        "same-answer",
        "Every heuristic gets the same answer",
        "Each case has heuristics of both kinds. If you refuse them all, see whether you allow "
        "equality. If you accept them all, see whether your comparison can ever fail.",
        *edits,
    )


ADMISSIBLE = [
    same_answer(Edit(BELOW, "True"), Edit(BELOW, "False")),
    reachable_only("goals = [state"),
    start_only(Edit(BELOW, "problem.h(problem.start) <= true_cost[problem.start]")),
    strict(Edit("problem.h(n) <= true_cost[n]", "problem.h(n) < true_cost[n] or not problem.h(n)")),
    Misconception(
        "counts-steps",
        "The true cost is taken to be the number of steps",
        "h* is the cost of the cheapest path to a goal. Steps differ in cost, and the cheapest "
        "path need not have the fewest.",
        Edit("cost + true_cost[m]", "1 + true_cost[m]"),
    ),
    Misconception(
        "checks-consistency",
        "Consistency is checked instead",
        "Admissibility compares h with the whole cost to a goal, not with the next step. A "
        "heuristic can drop steeply along one step and still never overestimate.",
        Edit(BELOW, "is_consistent(problem, states)"),
    ),
    Misconception(
        "edges-reversed",
        "The cost is measured from the goal, not to it",
        "Steps go one way. To find h* by working outward from the goals, follow each step "
        "backward, from the successor to the state that it came from.",
        Edit("[(n, m, cost) for", "[(m, n, cost) for"),
    ),
    Misconception(
        "both-ways",
        "Steps are followed in both directions",
        "The graph is directed: a step from n to m gives no way from m to n.",
        Edit("cost in steps:", "cost in steps + [(b, a, c) for a, b, c in steps]:"),
    ),
    Misconception(
        "first-goal-only",
        "The cost is measured to only one of the goals",
        "Step 1: h* is the cost to whichever goal is cheapest to reach, and it is 0 at each.",
        Edit("fromkeys(goals,", "fromkeys(goals[:1],"),
        Edit("fromkeys(goals,", "fromkeys(goals[-1:],"),
    ),
    Misconception(
        "dead-end-refused",
        "An estimate is refused where no goal can be reached",
        "Step 1: where no goal can be reached h* is infinite, so no estimate there is too high.",
        Edit("<= true_cost[n] for", "<= true_cost[n] < inf for"),
        Edit("<= true_cost[n] for", "<= (true_cost[n] if true_cost[n] < inf else 0) for"),
    ),
]

CONSISTENT = [
    same_answer(Edit("return True", "return False"), Edit(STATES, "for n in []:\n        if")),
    reachable_only(STATES),
    Misconception(
        "unit-costs",
        "Every step is taken to cost 1",
        "Condition 2 lets h drop by as much as that step costs, and steps differ in cost.",
        Edit(DROP, "problem.h(n) > 1 + problem.h(m)"),
    ),
    start_only(Edit(STATES, "for n in [problem.start]:\n        if")),
    strict(Edit(DROP, "problem.h(n) >= cost + problem.h(m)")),
    Misconception(
        "goal-not-checked",
        "h is not checked at the goals",
        "Condition 1 asks for 0 at every goal. Without it any constant could be added to h, and "
        "a consistent heuristic would no longer be admissible.",
        Edit("problem.is_goal(n) and problem.h(n) != 0", "False"),
    ),
    Misconception(
        "both-directions",
        "A rise in h counts as a fault",
        "Condition 2 limits how far h drops along a step. Steps go one way, and h may rise along "
        "them by any amount.",
        Edit(DROP, "abs(problem.h(n) - problem.h(m)) > cost"),
        Edit(DROP, "problem.h(m) > cost + problem.h(n)"),
    ),
]

SOLVABLE = [
    Misconception(
        "counts-blank",
        "The blank is counted as a tile",
        "Step 1 leaves the blank out. With it, every move changes the parity of the inversions.",
        Edit(" if a and b)", ")"),
    ),
    Misconception(
        "ignores-goal",
        "One fixed goal is assumed",
        "Step 3 compares the board with the goal that is passed in. Half of all goals are odd.",
        Edit("parity(goal)", "parity((*range(1, len(goal)), 0))"),
        Edit("parity(goal)", "0"),
    ),
    Misconception(
        "blank-row-ignored",
        "The blank's row is left out on an even width",
        "Step 2: on an even width, a move up or down carries a tile past an odd number of others. "
        "Only the inversions and the blank's row together keep their parity.",
        Edit(PARITY, "inversions"),
    ),
    Misconception(
        "blank-row-always",
        "The blank's row is added on an odd width",
        "Step 2 is for even widths. On an odd one the inversions keep their parity by themselves.",
        Edit(PARITY, "inversions + blank_row"),
    ),
]

HEURISTIC = [
    Misconception(
        "counts-blank",
        "The blank is counted as a tile",
        "The blank has no distance to go and is in no reversed pair. One move shifts a tile and "
        "the blank together, so charging for both overestimates.",
        Edit("return total", "return total + APART[board.index(0)][goal.index(0)]"),
        Edit(PAIR, "distance == 1 and board[home] == goal[square] < tile"),
        [Edit("if tile != 0:", "if True:"), Edit("goal[square] != 0", "goal[square]")],
        Edit("if tile != 0:", "if True:"),
    ),
    Misconception(
        "ignores-goal",
        "One fixed goal is assumed",
        "A tile's home is its square in the goal that is passed in, which may be any arrangement.",
        Edit(TOTAL, f"goal = (*range(1, 9), 0); {TOTAL}"),
    ),
    Misconception(
        "reversal-counted-twice",
        "A reversed pair is charged more than 2",
        "Only one of the two tiles has to step aside and back, which takes 2 moves. Meeting the "
        "pair once from each of its tiles charges for that twice.",
        Edit(REVERSED, "distance == 1"),
        Edit("total += 2", "total += 3"),
    ),
    Misconception(
        "conflicts-overcounted",
        "Every pair that is out of order in a line is charged",
        "One tile that steps out of its row or column lets both of the others by. When all three "
        "are in reverse order there are three such pairs, but only two tiles have to step out.",
        [Edit("total += distance", f"total += distance + 2 * sum({CONFLICTS})"), NO_PENALTY],
    ),
    Misconception(
        "any-exchange",
        "Tiles that are not in each other's way are charged",
        "The penalty is for tiles that must pass each other in one row or column. Any other two "
        "can go round each other at no extra cost, even if they are neighbours in the tuple.",
        Edit(REVERSED, "square < home"),
        Edit(REVERSED, "home - square in (1, 3)"),
    ),
    Misconception(
        "one-direction",
        "Reversed pairs are sought only in rows, or only in columns",
        "Two tiles one above the other block each other just as two side by side do. Leaving "
        "either kind out is admissible, but gives away part of the saving.",
        Edit(REVERSED, "distance == 1 and home == square + 1"),
        Edit(REVERSED, "home == square + 3"),
    ),
    Misconception(
        "manhattan-only",
        "The heuristic is no stronger than Manhattan distance",
        "Manhattan distance lets tiles pass through each other. To beat it, charge for moves that "
        "it overlooks, as the handout does for directly reversed tiles.",
        NO_PENALTY,
    ),
    Misconception(
        "weaker-than-manhattan",
        "The heuristic is weaker than Manhattan distance",
        "It never overestimates, but it tells A* too little. Begin with each tile's rows and "
        "columns from home, and add to that.",
        Edit("total += distance", "total += distance > 0"),
    ),
]


def models(switches: Mapping[str, str]) -> list[Model]:
    return [
        Model("water_jugs", JUGS),
        Model("queens", QUEENS),
        Model("sliding_puzzle", PUZZLE),
        Model("is_admissible", ADMISSIBLE),
        Model("is_consistent", CONSISTENT),
        Model("solvable", SOLVABLE),
        Model("heuristic", HEURISTIC),
    ]
