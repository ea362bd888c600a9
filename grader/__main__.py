"""`python -m grader` is the `grade` command."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        # `-m` puts the current folder first, where a student's pytest.py would replace ours.
        sys.path.pop(0)
    from grader.cli import main

    main()
