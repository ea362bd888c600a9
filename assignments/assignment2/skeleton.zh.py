"""作业 2：一般图搜索。请先阅读作业说明，写完后用 `grade assignment2` 评分。"""


def ggs(problem, priority, trace):
    """返回 (path, cost)，搜索失败时返回 None。priority(state, g) 最小的节点最先取出。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed, parent)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Graph

    def show(open_, closed, parent):
        print("OPEN", open_, "CLOSED", closed, "parent", parent)

    edges = [("s", "n3", 3), ("s", "n6", 3), ("s", "n1", 1), ("n3", "n2", 1), ("n2", "n4", 1)]
    edges += [("n2", "n5", 1), ("n6", "n4", 1), ("n6", "n7", 1), ("n1", "n2", 1)]
    rank = ["s", "n3", "n2", "n6", "n1", "n4", "n5", "n7"]
    print(ggs(Graph(edges, start="s", goals=["n4"]), lambda state, g: rank.index(state), show))
