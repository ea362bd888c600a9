"""The tie-breaks of weighted A*."""

from assignments.common.search import NewerFirst

TIES = {"weighted_astar": {"newer": [NewerFirst]}}
