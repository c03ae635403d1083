"""A cache key changes with whatever could change a result, and with nothing else."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numba
import pytest
from support.paths import ROOT

from brainworks.core.jit import digests, syntax

MAIN = "def main():\n    return helper() + 1\n"
HELPER = "SPEED = 2\ndef helper():\n    return SPEED\ndef unused():\n    return 3\n"
IMPORTS = {
    "plain": "from brainworks.fake.low import helper\n" + MAIN,
    "renamed": "from brainworks.fake.low import unused, helper as h\n"
    + MAIN.replace("helper", "h"),
    "module": "from brainworks.fake import low\n" + MAIN.replace("helper", "low.helper"),
    "dotted": "import brainworks.fake.low\n" + MAIN.replace("helper", "brainworks.fake.low.helper"),
    "aliased": "import brainworks.fake.low as it\n" + MAIN.replace("helper", "it.helper"),
    "relative": "from .low import helper\n" + MAIN,
    "star": "from brainworks.fake.low import *\n" + MAIN,
    "inner": MAIN.replace("    return", "    from brainworks.fake.low import helper\n    return"),
    "guarded": "if True:\n    from brainworks.fake.low import helper\n" + MAIN,
    "passed on": "from brainworks.fake import helper\n" + MAIN,
}


def new_process():
    for remembered in (digests.fingerprint, digests._syntax_of, digests._stamp):
        remembered.cache_clear()


@pytest.fixture
def digest(tmp_path, monkeypatch):
    """Return a function that writes a package, and gives the key of its `main`."""
    (tmp_path / "__init__.py").write_text("from brainworks.fake.low import helper\n")
    package = SimpleNamespace(__file__=tmp_path / "__init__.py")
    monkeypatch.setitem(sys.modules, "brainworks.fake", package)
    monkeypatch.setattr(digests, "kernel_folder", lambda: tmp_path)
    monkeypatch.setattr(digests, "readable_folders", lambda: [tmp_path])
    written = []

    def of(top=IMPORTS["plain"], low=HELPER):
        if written[-1:] != [(top, low)]:
            written.append((top, low))
            for name, source in (("top.py", top), ("low.py", low)):
                (tmp_path / name).write_text(source)
                os.utime(tmp_path / name, (len(written),) * 2)  # a file system's clock is coarse
        new_process()
        return digests.fingerprint("brainworks.fake.top", "main").digest

    yield of
    new_process()


@pytest.mark.parametrize("form", IMPORTS)
def test_a_key_follows_every_form_of_import_to_what_is_used(digest, form):
    before = digest(IMPORTS[form])
    assert digest(IMPORTS[form], HELPER.replace("return SPEED", "return -SPEED")) != before
    assert digest(IMPORTS[form], HELPER.replace("SPEED = 2", "SPEED = 4")) != before
    assert digest(IMPORTS[form], HELPER.replace("return 3", "return 5")) == before


def test_a_key_follows_constants_that_depend_on_their_order(digest):
    first = "count = iter(range(9))\nSPEED = next(count)\nSIZE = next(count)\n"
    second = "count = iter(range(9))\nSIZE = next(count)\nSPEED = next(count)\n"
    rest = HELPER.removeprefix("SPEED = 2\n")
    assert digest(low=first + rest) != digest(low=second + rest)


def test_a_key_follows_a_records_fields_and_what_an_outside_name_stands_for(digest):
    record = "class Body:\n    x: F64\ndef helper(body: Body):\n    return body.x\n"
    assert digest(low=record) != digest(low=record.replace("F64", "F32"))
    wave = "from math import sin as wave\ndef helper():\n    return wave(1)\n"
    assert digest(low=wave) != digest(low=wave.replace("sin", "cos"))


def test_a_key_follows_a_definition_that_a_decorator_registers(digest):
    overloaded = HELPER + "@overload(helper)\ndef _compiled_helper():\n    return lambda: 1\n"
    assert digest(low=overloaded) != digest(low=overloaded.replace("lambda: 1", "lambda: 77"))


def test_a_file_that_is_edited_under_a_running_process_gets_a_key_of_its_own(digest, tmp_path):
    """The process would compile what it imported before, under the key of the new text."""
    top, edited = IMPORTS["plain"] + MAIN.replace("main", "other"), HELPER.replace("2", "200")
    digest(top)
    digest(top)  # now from the memo, so that nothing is parsed
    (tmp_path / "low.py").write_text(edited)
    in_mid_run = digests.fingerprint("brainworks.fake.top", "other").digest
    new_process()
    assert digests.fingerprint("brainworks.fake.top", "other").digest != in_mid_run


def test_a_key_ignores_wording_and_layout(digest):
    plain = "def helper(x):\n    if x:\n        raise ValueError('no')\n    return (1, 2)\n"
    wordy = (
        '"""A module."""\n# A remark.\ndef helper(x):\n    """Help."""\n    if x:\n'
        "        raise ValueError(f'Not {x}.')\n\n    return (\n        1,\n        2,\n    )\n"
    )
    assert digest(low=plain) == digest(low=wordy)
    assert digest(low=plain) != digest(low=plain.replace("ValueError", "KeyError"))


def test_a_key_follows_the_bounds_check(digest, monkeypatch):
    before = digest()
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK)
    assert digest() != before


def test_a_remembered_key_needs_no_parsing_and_a_damaged_one_is_worked_out(
    digest, tmp_path, monkeypatch
):
    before = digest()
    with monkeypatch.context() as patch:
        patch.setattr(syntax, "read_module", None)
        assert digest() == before
    (memo,) = tmp_path.glob("*.json")
    for damage in ("", "[1]", '["a", 1, {"brainworks.gone": []}]', '["a", 1, 2]'):
        memo.write_text(damage)
        assert digest() == before


def reworded(source):
    """Drop every comment, and change or add every docstring, error message and warning."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
        named = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else ""
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        says = re.search("^check_|^unknown_name|warn$|^require$", called)
        if docstring or says or named in ("message", "hint") or isinstance(node, ast.Raise):
            for part in ast.walk(node):
                text = getattr(part, "value", None)
                if isinstance(text, str) and " " in text:
                    part.value += " Reworded."
        if isinstance(node, ast.FunctionDef) and not ast.get_docstring(node):
            node.body.insert(0, ast.Expr(ast.Constant("A new docstring.")))
    return "# A new comment.\n\n" + ast.unparse(tree)


KEYS = """
import importlib, json, pkgutil, sys, gymnasium, numba, brainworks
assert brainworks.__file__.startswith(sys.argv[1])
env = gymnasium.make("BrainWorks/Duel-v0")
env.reset(seed=0), env.step(env.action_space.sample())
found = []
for module in pkgutil.walk_packages(brainworks.__path__, "brainworks."):
    if b"entry_point\\ndef" in open(importlib.util.find_spec(module.name).origin, "rb").read():
        values = vars(importlib.import_module(module.name)).values()
        found += [value for value in values if numba.extending.is_jitted(value)]
misses = sum(sum(entry.stats.cache_misses.values()) for entry in found)
print(json.dumps([sorted({entry.py_func.__qualname__ for entry in found}), misses]))
"""


@pytest.mark.slow
def test_rewording_the_whole_package_recompiles_nothing(tmp_path):
    def keys(root):
        settings = os.environ | {"PYTHONPATH": str(root)}
        command = [sys.executable, "-c", KEYS, str(root)]
        return json.loads(subprocess.check_output(command, env=settings, cwd=tmp_path))

    before, _ = keys(ROOT)
    shutil.copytree(ROOT / "brainworks", tmp_path / "brainworks")
    for file in (tmp_path / "brainworks").rglob("*.py"):
        file.write_text(reworded(file.read_text(encoding="utf-8")), encoding="utf-8")
    assert "Reworded." in (tmp_path / "brainworks/envs/spaces/actions.py").read_text("utf-8")
    assert len(before) > 25
    assert keys(tmp_path) == [before, 0]
