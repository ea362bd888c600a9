"""作业 5：启发式搜索。请先阅读作业说明，写完后用 `grade assignment5` 评分。"""


def astar(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。g + problem.h(state) 最小的节点最先取出。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


def misplaced(board, goal):
    """返回不在位的将牌数，即位置与 goal 中不同的将牌的个数。空格（0）不是将牌。"""
    raise NotImplementedError


def manhattan(board, goal):
    """返回曼哈顿距离，即各个将牌与它在 goal 中的位置相差的行数、列数的总和。"""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    edges = [("s", "A", 6), ("s", "B", 3), ("s", "C", 1)]
    edges += [("C", "B", 1), ("B", "A", 1), ("A", "G", 8)]
    h = {"s": 10, "A": 1, "B": 5, "C": 8, "G": 0}
    print(astar(Graph(edges, start="s", goals=["G"], estimates=h), show))
