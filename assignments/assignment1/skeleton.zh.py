"""作业 1：回溯。请先阅读作业说明，写完后用 `grade assignment1` 评分。"""


def backtrack1(problem, datalist, bound, trace):
    """返回从 datalist[0] 到达目标所用的规则列表，失败时返回 None。

    datalist 是当前路径，最新的状态在最前面。每次调用都要先执行 trace(datalist)。
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Queens

    def show(datalist):
        print("DATALIST", datalist)

    queens = Queens(4)
    print(backtrack1(queens, [queens.start], 4, show))
