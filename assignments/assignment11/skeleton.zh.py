"""作业 11：弱方法。请先阅读作业说明，再用 `grade assignment11` 检查。"""


def generate_and_test(domains, test):
    """从每个值域各取一个值组成元组，返回第一个通过 test 的；没有则返回 None。"""
    raise NotImplementedError


def forward_checking(domains, allowed, trace):
    """返回给每个变量赋了值的字典；无解时返回 None。

    每次进入调用时，调用 trace(assignment, domains)。
    """
    raise NotImplementedError


def weighted_astar(problem, weight, trace):
    """返回 (path, cost) 或 None。g + weight * problem.h(state) 最小的节点优先。

    在每一轮开始、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


def diag(size, row, column):
    """返回经过该格的较长对角线的长度。行和列都从 1 开始。"""
    raise NotImplementedError


def queens(size, trace):
    """返回各行皇后所在的列；无解时返回 None。diag 最小的列先试。

    每次进入调用时，调用 trace(placed)。
    """
    raise NotImplementedError


def distinct_boards(board, plies):
    """返回再走 plies 步后的各个局面，对称的局面只保留一个。"""
    raise NotImplementedError


if __name__ == "__main__":
    print(generate_and_test([[1, 2, 3], [1, 2, 3]], lambda pair: sum(pair) == 5))
