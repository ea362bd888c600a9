"""作业 9：局部搜索。请先阅读作业说明，写完后用 `grade assignment9` 评分。

h 越小越好。所有随机数都要从 rng 取，不要直接用 random 模块。
"""


def steepest_ascent(problem):
    """最陡上升爬山法：返回从 problem.start 起经过的各个状态，直到没有更好的邻居为止。"""
    raise NotImplementedError


def stochastic_climb(problem, rng):
    """随机爬山法：返回爬山的路径。每步抽取一个更好的邻居，概率与改进量成正比。"""
    raise NotImplementedError


def first_choice(problem, rng):
    """首选爬山法：返回爬山的路径。每步按随机的顺序考察邻居，选第一个更好的。"""
    raise NotImplementedError


def random_restart(problem, tries, rng):
    """从至多 tries 个随机状态出发调用 problem.climb，返回各次终点中最好的状态。"""
    raise NotImplementedError


def local_beam(problem, starts):
    """局部束搜索：返回由各个束组成的列表，第一项是 starts。"""
    raise NotImplementedError


def simulated_annealing(problem, temperature, cooling, steps, rng):
    """模拟退火：返回 steps + 1 个状态，先是初始状态，然后是每一步之后的当前状态。"""
    raise NotImplementedError


def genetic(problem, population, generations, mutation, rng):
    """遗传算法：返回 generations + 1 代种群，每代是一个个体列表，第一项是 population。"""
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems.landscapes import line

    print(steepest_ascent(line([0, 4, 7, 9, 5, 3, 3, 1], start="D")))
