"""吃豆人项目 1 的四种搜索。项目原有的 search.py 不必改动就可以评分。"""

import util


def depthFirstSearch(problem):
    """返回到达目标的动作列表。最晚放入的节点最先取出。"""
    util.raiseNotDefined()


def breadthFirstSearch(problem):
    """最早放入的节点最先取出。"""
    util.raiseNotDefined()


def uniformCostSearch(problem):
    """路径代价最小的节点最先取出。"""
    util.raiseNotDefined()


def aStarSearch(problem, heuristic):
    """路径代价与 heuristic(state, problem) 之和最小的节点最先取出。"""
    util.raiseNotDefined()
