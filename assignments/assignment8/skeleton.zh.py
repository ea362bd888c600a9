"""作业 8：问题的表示与启发函数。请先阅读作业说明，写完后用 `grade assignment8` 评分。"""


def water_jugs(capacities, target):
    """返回 (start, successors, is_goal)。动作的名字形如 "fill 0"、"empty 0"、"pour 0 1"。"""
    raise NotImplementedError


def queens(n):
    """返回 (start, successors, is_goal)。动作的名字从 "column 1" 到 "column n"。"""
    raise NotImplementedError


def sliding_puzzle(board, goal, width):
    """返回 (start, successors, is_goal)。动作 "left"、"up"、"right"、"down" 移动的是空格。"""
    raise NotImplementedError


def is_admissible(problem, states):
    """判断 problem.h 是否可采纳：在 states 的每个状态上，它都不超过到目标的实际代价。"""
    raise NotImplementedError


def is_consistent(problem, states):
    """判断 problem.h 是否满足单调限制：在每个目标上为 0，且每一步的下降量不超过该步的代价。"""
    raise NotImplementedError


def solvable(board, goal):
    """判断正方形棋盘上的棋局 board 能否移动成 goal。不要用搜索。"""
    raise NotImplementedError


def heuristic(board, goal):
    """估计八数码问题还需要走多少步。要比曼哈顿距离更好，但不能高估。"""
    raise NotImplementedError


if __name__ == "__main__":
    start, successors, is_goal = water_jugs((4, 3), 2)
    print(start, is_goal(start), list(successors(start)))
