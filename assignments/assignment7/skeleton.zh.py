"""作业 7：启发式搜索进阶。请先阅读作业说明，写完后用 `grade assignment7` 评分。"""


def greedy(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。problem.h(state) 最小的节点最先取出。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


def local_best_first(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。新子节点按 f 排序后放到 OPEN 表的前端。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


def ida_star(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。按深度优先搜索，截断 f 超过阈值的节点。

    每次迭代开始时调用 trace(threshold)。
    """
    raise NotImplementedError


def improved_astar(problem, trace):
    """返回 (path, cost) 或 None。与 A* 的区别是：有 f < f_m 的节点时，先取其中 g 最小的。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    edges = [("S", "A", 2), ("S", "B", 1), ("A", "C", 1), ("A", "D", 4)]
    edges += [("C", "G", 9), ("B", "G", 5), ("D", "G", 2)]
    h = {"S": 5, "A": 2, "B": 5, "C": 7, "D": 6}
    problem = Graph(edges, start="S", goals=["G"], estimates=h)
    print(greedy(problem, print))  # 也可以换成你写的其他搜索函数
