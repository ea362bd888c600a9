"""The cell cleaner changes what is IPython's, and nothing that is Python's."""

import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.submission.cells import clean

PYTHON = st.sampled_from(
    [
        "a = 1",
        "b = (7\n%a)",
        "c = (1\n!= 2)",
        "d = 7 \\\n%a",
        'e = """\n%time x\n!ls\n%%bash\nf?\n"""',
        "f = '''it's \\''' (\n!'''",
        "g = '#('  # don't (",
        "h = [\n# ]\n1\n%a]",
        'i = "\\\\"; j = "("',
        "k = 'x\\\n%y'",
        "a %= 2",
        "a != 2",
        "l = 1  # why?",
        "def m():\n\treturn {1:\n2\n%a}",
        "# %%bash",
        "",
    ]
)
IPYTHON = st.sampled_from(
    ["%matplotlib inline", "!echo don't (", "x = !ls", "len?", "?len", "pip install x", "!a \\\n b"]
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def statements(source):
    body = ast.parse(source).body
    return [ast.dump(s, include_attributes=True) for s in body if not isinstance(s, ast.Pass)]


@seeded
@given(st.lists(PYTHON))
def test_python_is_left_alone(lines):
    source = "\n".join(lines)
    assert clean(source).source == source


@seeded
@given(st.lists(st.tuples(st.just(True), PYTHON) | st.tuples(st.just(False), IPYTHON)), st.data())
def test_magics_vanish_and_every_statement_keeps_its_line(lines, data):
    head = data.draw(st.sampled_from(["", "%%time\n", "\n%%capture out\n%%time\n"]))
    line_end = data.draw(st.sampled_from(["\n", "\r\n"]))
    cell = head + "\n".join(text for _, text in lines)
    blanked = (text if is_python else "\n" * text.count("\n") for is_python, text in lines)
    script = "\n" * head.count("\n") + "\n".join(blanked)
    assert statements(clean(cell.replace("\n", line_end)).source) == statements(script)


@seeded
@given(st.lists(st.sampled_from([*"%!?'\"\\\n\t ([)#=a\0", "%time ", "%%time", ">>> "])))
def test_any_text_keeps_its_line_count(pieces):
    text = "x\n" + "".join(pieces)
    assert clean(text).source.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    ("cell", "python"),
    [
        ("if a:\n    !ls\nb = 1", "if a:\n    pass\nb = 1"),
        ("%time p = f()", "p = f()"),
        ("p, q = %time f()", "p, q = f()"),
        ("%run helper.py", "from helper import *"),
        ("  # note\n  def f():\n      pass", "# note\ndef f():\n    pass"),
        ("  !ls\n  a = 1", "pass\na = 1"),
        (">>> def f():\n...     pass", "def f():\n    pass"),
        ("#@title Search\n%%time\na = 1", "\n\na = 1"),
        ("%%html\n<b>", ""),
    ],
)
def test_what_ipython_would_run(cell, python):
    assert clean(cell).source == python
