"""Copies as students disguise them: renamed, reordered, and with other comments."""

import ast
import builtins
from random import Random

WORDS = ("node", "cur", "item", "front", "seen", "route", "step", "next", "todo", "best", "tmp")
REMARKS = ("set things up", "main loop", "check this one", "go on with the rest", "we are done")


def disguised(source: str, fixed: set[str], random: Random) -> str:
    """`fixed` are the names that the assignment sets. The copy's layout is new too."""
    tree = ast.parse(source)
    _rename(tree, fixed | set(dir(builtins)), random)
    for node in ast.walk(tree):
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [it for it in body if not _is_prose(it)] or [ast.Pass()]
            _reorder(body, random)
    lines = ast.unparse(tree).split("\n")
    return "\n".join(
        f"{it}  # {random.choice(REMARKS)}" if random.random() < 0.1 else it for it in lines
    )


def _is_prose(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _rename(tree: ast.Module, fixed: set[str], random: Random) -> None:
    nodes = list(ast.walk(tree))
    own = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    own |= {it.name for it in tree.body if isinstance(it, ast.FunctionDef | ast.ClassDef)}
    own |= {it.arg for it in nodes if isinstance(it, ast.arg)}
    own -= fixed | {it.arg for it in nodes if isinstance(it, ast.keyword)}
    own -= {it.asname or it.name for it in nodes if isinstance(it, ast.alias)}
    own -= {
        s.target.id
        for it in nodes
        if isinstance(it, ast.ClassDef)
        for s in it.body
        if isinstance(s, ast.AnnAssign) and isinstance(s.target, ast.Name)
    }
    new = [f"{a}_{b}" for a in WORDS for b in WORDS] + [f"{a}{n}" for a in WORDS for n in range(30)]
    names = dict(zip(sorted(own), random.sample(new, len(own)), strict=True))
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names.get(node.arg, node.arg)
        elif isinstance(node, ast.Nonlocal | ast.Global):
            node.names = [names.get(it, it) for it in node.names]
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.name = names.get(node.name, node.name)


def _reorder(body: list[ast.stmt], random: Random) -> None:
    """Swaps neighbours that have no name in common, and any two functions."""

    def names(statement: ast.stmt) -> set[str]:
        return {it.id for it in ast.walk(statement) if isinstance(it, ast.Name)}

    for _swap in range(3 * (len(body) - 1)):
        at = random.randrange(len(body) - 1)
        one, other = body[at : at + 2]
        are_functions = isinstance(one, ast.FunctionDef) and isinstance(other, ast.FunctionDef)
        are_simple = all(isinstance(it, ast.Assign | ast.Expr) for it in (one, other))
        if are_functions or (are_simple and not names(one) & names(other)):
            body[at : at + 2] = other, one
