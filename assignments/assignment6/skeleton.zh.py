"""作业 6：盲目搜索进阶。请先阅读作业说明，写完后用 `grade assignment6` 评分。"""


def ucs(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。g 最小的节点最先取出。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


def tree_search(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。g 最小的节点最先取出，任何后继都不丢掉。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open)。
    """
    raise NotImplementedError


def dls(problem, limit, trace):
    """返回 (path, cost)。没有找到目标时，若有分支被深度界限截断则返回 "cutoff"，否则返回 None。

    每访问一个节点就调用 trace(path)，path 是从初始节点到该节点的各个状态。
    """
    raise NotImplementedError


def ids(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。深度界限依次取 0、1、2……只要发生截断就继续。

    在每次迭代中，每访问一个节点都要调用 trace(path)。
    """
    raise NotImplementedError


def bidirectional(problem, trace):
    """返回 (path, cost) 或 None。从 problem.start 正向搜索，同时从 problem.goal 反向搜索。

    每一轮开头调用 trace(open, closed, open_back, closed_back)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    edges = [("S", "A", 1), ("S", "B", 5), ("S", "C", 4), ("S", "G", 12)]
    edges += [("A", "B", 1), ("B", "G", 7)]
    problem = Graph(edges, start="S", goals=["G"])
    print(ucs(problem, print))  # 也可以换成你写的其他搜索函数
