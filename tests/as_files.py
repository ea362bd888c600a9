"""The shipped solutions and misconceptions, each as a file that a student could hand in."""

import inspect
import re

from support import ROOT, grader_for

from grader.grading.verify import right_styles
from grader.keys.build import benches
from grader.keys.variants import Reference, _edited

# Many misconceptions are classes. This makes a file to hand in of one, with its modules inside.
CARRIER = """
import sys, types
from importlib.machinery import ModuleSpec

class Carried:
    sources = {sources!r}

    def find_spec(self, name, path, target=None):
        return ModuleSpec(name, self, is_package=True) if name in self.sources else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(self.sources[module.__name__], vars(module))

def {function}(*arguments):
    if not hasattr(Carried, "steps"):
        sys.meta_path.insert(0, Carried())
        from carried.assignments.{name}.misconceptions import models
        model = next(it for it in models({switches!r}) if it.function == {function!r})
        form = [*next(iter(model.readings.values())), *model.misconceptions[{place}].forms[0]]
        changes = [it for it in dict.fromkeys(form) if it not in model.steps.__mro__]
        Carried.steps = type("Steps", (*changes, model.steps), {{}})
    return Carried.steps(*arguments).run()
"""
IMPORT = re.compile(
    r"^from (assignments[\w.]*|grader\.(?!problems|recording)[\w.]+) import (.*)", re.M
)


def carried(module, found):
    """By name, the source of a module and of what it takes from the kit, the problems apart."""
    file = ROOT / f"{module.replace('.', '/')}.py"
    source = file.read_text(encoding="utf-8") if file.exists() else ""
    if module.startswith("grader") and module not in (
        "grader.misconceptions",
        "grader.model.rules",
    ):
        source = "def __getattr__(name): return str"
    if f"carried.{module}" not in found:
        found[f"carried.{module}"] = IMPORT.sub(r"from carried.\1 import \2", source)
        wanted = [module.rpartition(".")[0]] if "." in module else []
        for parent, names in IMPORT.findall(source):
            each = [f"{parent}.{it.split()[0]}" for it in names.split(",")]
            wanted += [
                parent,
                *(it for it in each if (ROOT / f"{it.replace('.', '/')}.py").exists()),
            ]
        for it in wanted:
            carried(it, found)
    return found


def solutions(name):
    """Each right style, then a form of each misconception, with the id that it should get."""
    assignment = grader_for(name).assignment
    reference = Reference(assignment).source
    yield from ((it.stem, None, it.read_text(encoding="utf-8")) for it in right_styles(assignment))
    for function, bench in benches(assignment).items():
        for place, it in enumerate(bench.model.misconceptions):
            form = [*next(iter(bench.model.readings.values())), *it.forms[0]]
            if any(map(inspect.isclass, form)):
                sources = carried(f"assignments.{name}.misconceptions", {"carried": ""})
                switches = dict(assignment.switches)
                code = CARRIER.format(
                    sources=sources, function=function, name=name, switches=switches, place=place
                )
            else:
                code = _edited(reference, form)
            yield function, it.id, code
