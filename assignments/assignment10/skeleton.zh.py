"""作业 10：与或图与博弈。请先阅读作业说明，写完后用 `grade assignment10` 评分。"""


def label_nodes(problem):
    """返回一个字典，标明初始节点及其所有后裔节点是否能解。"""
    raise NotImplementedError


def ao_star(problem):
    """返回 (solution, cost)，初始节点不能解时返回 None。

    solution 是一个字典：键是解图中的节点，值是为它选定的连接符的子节点。
    """
    raise NotImplementedError


def minimax(problem, depth):
    """从 problem.start 向前看 depth 步，返回 (value, move)，即它的值和最佳走法。"""
    raise NotImplementedError


def alphabeta(problem, depth, cutoff):
    """返回值与 minimax 相同，但需要估值的叶节点更少。

    在 MIN 节点剪枝时调用 cutoff(state, "alpha")，在 MAX 节点剪枝时调用 cutoff(state, "beta")。
    """
    raise NotImplementedError


def open_lines(board):
    """返回 X 可用的获胜线条数减去 O 可用的条数。X 已获胜时返回 100，O 已获胜时返回 -100。"""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems.games import game_tree

    print(minimax(game_tree([[3, 12, 8], [2, 4, 6], [14, 5, 2]]), 2))
