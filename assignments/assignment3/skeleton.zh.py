"""作业 3：宽度优先搜索。请先阅读作业说明，写完后用 `grade assignment3` 评分。"""


def bfs(problem, trace):
    """返回 (path, cost)，搜索失败时返回 None。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import binary_tree

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    print(bfs(binary_tree(3, goals=["E"]), show))
