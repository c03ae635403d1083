"""The built-in arenas come explored, just as the explorer would find them."""

import numpy as np
import pytest

from brainworks.arena.library import builtin_names, load_arena
from brainworks.nav.derive import derive_nav, explore_arena
from brainworks.nav.explored import FOLDER, explored_file


def test_each_built_in_arena_has_a_file_and_nothing_else_has():
    assert set(FOLDER.iterdir()) == {explored_file(load_arena(name)) for name in builtin_names()}


@pytest.mark.parametrize("name", builtin_names())
def test_the_files_are_up_to_date(name):
    arena = load_arena(name)
    for stored, found in zip(derive_nav(arena), explore_arena(arena).tables, strict=True):
        assert np.array_equal(stored, found), "run: python tests/explored_arenas.py"
