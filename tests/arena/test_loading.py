"""An arena is the same whether or not its traces were compiled when it was loaded."""

import itertools

import pytest
from support.real_maps import real_map

from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.bsp.load import load_map
from brainworks.arena.collision import loading
from brainworks.arena.library import BUILTIN, builtin_names
from brainworks.arena.toml_format import read_arena

MAPS = [pytest.param(name, marks=pytest.mark.maps) for name in ("oa_dm5", "oa_dm1")]


def read(name):
    if name in builtin_names():
        return read_arena(BUILTIN / f"{name}.toml")
    real_map(name)  # or skip
    return load_map(installed_maps()[name])


@pytest.mark.parametrize("name", [*builtin_names(), *MAPS])
def test_plain_python_loads_the_same_bytes(name, monkeypatch):
    monkeypatch.setattr(loading, "is_compiled", lambda entry: True)
    compiled = read(name)
    monkeypatch.setattr(loading, "is_compiled", lambda entry: False)
    monkeypatch.setattr(loading, "_made", itertools.repeat(0))
    monkeypatch.setattr(loading, "trace_shape", None)
    assert read(name).digest == compiled.digest
