"""Known mistakes, each as an edit of reference.py. Code that behaves alike gets the hint."""

from collections.abc import Mapping

from grader.authoring import Edit, Misconception, Model

WALKS_BACK = Misconception(
    "walks-back",
    "The walk returns to a state on its path",
    "Step 3 leaves out the states that are on the path. Otherwise a cheap cycle holds the walk.",
    Edit(" if m not in path", ""),
)


def models(switches: Mapping[str, str]) -> list[Model]:
    return [Model("walk", [WALKS_BACK])]
