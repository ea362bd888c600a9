"""作业 4：深度优先搜索。请先阅读作业说明，写完后用 `grade assignment4` 评分。"""


def dfs(problem, bound, trace):
    """返回 (path, cost)，搜索失败时返回 None。深度大于或等于 bound 的节点不扩展。

    每一轮开头、从 OPEN 表取出节点之前，调用 trace(open, closed)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import binary_tree

    def show(open_, closed):
        print("OPEN", open_, "CLOSED", closed)

    print(dfs(binary_tree(4, goals=["K"]), 4, show))
