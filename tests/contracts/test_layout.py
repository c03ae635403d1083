"""The source can be found by its names."""

import ast
from collections import defaultdict

import pytest
from support.paths import ROOT

FILES = [
    path
    for top in ("brainworks", "envs", "agents", "train")
    for path in sorted((ROOT / top).glob("**/*.py"))
    if path.resolve() == path  # not again through a symlink
]
# Users meet these under the same name as something of ours: a Script's, and the CleanRL example's.
PUBLIC_NAMESAKES = {"Percept", "Player"}
MOST_MODULES = 15  # in a folder


def syntax_of(path):
    return ast.parse(path.read_bytes())


def test_no_class_name_is_defined_twice_unless_it_is_public():
    homes = defaultdict(list)
    for path in FILES:
        for node in ast.walk(syntax_of(path)):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path)
    assert {name for name, paths in homes.items() if len(paths) > 1} == PUBLIC_NAMESAKES


@pytest.mark.parametrize("folder", sorted({path.parent for path in FILES}), ids=lambda f: f.name)
def test_a_folder_is_short_and_says_what_each_module_is_for(folder):
    assert len(list(folder.glob("[!_]*.py"))) <= MOST_MODULES
    assert (folder / "__init__.py").exists()
    assert [p.name for p in folder.glob("*.py") if not ast.get_docstring(syntax_of(p))] == []
