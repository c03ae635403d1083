"""BrainWorks Arena: RL agents against skill-graded bots in a Quake 3 style arena.

Importing the package registers its Gymnasium ids, and compiles nothing.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium

from brainworks.core.errors import ArenaWarning, InputError
from brainworks.core.version import VERSION

if TYPE_CHECKING:
    from brainworks.arena.model import Arena

__all__ = ["ArenaWarning", "InputError", "__version__", "load_arena", "register_task"]
__version__ = VERSION

# In a clone without symlinks, as on Windows, the links to envs/, agents/ and train/ are text files.
if Path(__file__).with_name("envs").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def load_arena(arena: str | os.PathLike[str]) -> Arena:
    """Load a built-in or installed name, `random:SEED`, `x.toml`, `x.bsp` or `x.pk3:map`."""
    from brainworks.arena import library  # imports Numba, which is slow

    return library.load_arena(arena)


def register_task(env_id: str, **options: Any) -> None:
    """Give an id to a task of your own. The options are its defaults, which `make` may replace."""
    from brainworks.envs.config.options import DEFAULTS, unknown_option  # imports Numba

    if not isinstance(env_id, str) or not gymnasium.envs.registration.ENV_ID_RE.fullmatch(env_id):
        raise InputError(f"An id looks like Mine/Sprint-v0, and {env_id!r} does not.")
    if env_id.lower().startswith("brainworks/"):
        raise InputError("Ids that begin BrainWorks/ are the package's own. Choose another prefix.")
    for name in options.keys() - {*DEFAULTS, "task"}:
        raise unknown_option(name)
    _register(env_id, "Task", {"task": options})


def _register(env_id: str, mode: str, options: dict[str, Any]) -> None:
    gymnasium.register(
        env_id,
        entry_point=f"brainworks.envs.single:{mode}Env",
        vector_entry_point=f"brainworks.envs.vector:{mode}VectorEnv",
        disable_env_checker=True,  # it breaks for good if the first reset raises on a bad option
        kwargs=options,
    )


for _name in ("Duel", "FreeForAll"):
    _register(f"BrainWorks/{_name}-v0", _name, {})
for _name in ("Aim", "Dodge", "Collect", "StrafeJump", "Hunt"):
    _register(f"BrainWorks/{_name}-v0", "Task", {"task": _name})
