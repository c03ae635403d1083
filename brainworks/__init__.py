"""BrainWorks Arena: RL agents against skill-graded bots in a Quake 3 style arena.

Importing the package registers its Gymnasium ids, and compiles nothing.
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

import gymnasium

from brainworks.core.errors import ArenaWarning, InputError
from brainworks.core.version import VERSION

if TYPE_CHECKING:
    from brainworks.arena.model import Arena

__all__ = ["ArenaWarning", "InputError", "__version__", "load_arena"]
__version__ = VERSION


def load_arena(arena: str | os.PathLike[str]) -> Arena:
    """Load a built-in or installed name, `random:SEED`, `x.toml`, `x.bsp` or `x.pk3:map`."""
    from brainworks.arena import library  # imports Numba, which is slow

    return library.load_arena(arena)


for _name in ("Duel", "FreeForAll"):
    gymnasium.register(
        f"BrainWorks/{_name}-v0",
        entry_point=f"brainworks.envs.single:{_name}Env",
        vector_entry_point=f"brainworks.envs.vector:{_name}VectorEnv",
        disable_env_checker=True,  # it breaks for good if the first reset raises on a bad option
    )
