"""Assignment 1: backtracking. Read the handout, then check with `grade assignment1`."""


def backtrack1(problem, datalist, bound, trace):
    """Return the list of rules that lead from datalist[0] to a goal, or None.

    datalist is the current path, newest state first. Begin every call with trace(datalist).
    """
    raise NotImplementedError


if __name__ == "__main__":
    from grader.problems import Queens

    def show(datalist):
        print("DATALIST", datalist)

    queens = Queens(4)
    print(backtrack1(queens, [queens.start], 4, show))
