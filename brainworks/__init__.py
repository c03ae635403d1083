"""BrainWorks Arena: RL agents against skill-graded bots in a Quake 3 style arena.

Importing the package registers its Gymnasium ids, and compiles nothing. The first environment that
is made on a machine compiles for about a minute.

Ids:
    BrainWorks/Duel-v0 and BrainWorks/FreeForAll-v0; BrainWorks/SimpleDuel-v0, for a first agent;
    BrainWorks/TeamDeathmatch-v0 and BrainWorks/CaptureTheFlag-v0, for teams;
    and the tasks BrainWorks/Aim-v0, Dodge-v0, Collect-v0, StrafeJump-v0 and Hunt-v0.
    `help(env.unwrapped)` gives an env's options, spaces, rewards and endings.

Modules:
    brainworks.envs.sb3, brainworks.envs.pettingzoo: The same envs for those libraries.
    brainworks.envs.layout: The names of the observation's values.
    brainworks.agents: Pretrained and scripted agents. Its `benchmark` rates them.
    brainworks.train.models: A fast PPO, and fine-tuning.
    brainworks.view.replay: Reading recorded matches.
    brainworks.analysis: Matches as tables, and plots of replays.

Example:
    >>> import gymnasium as gym
    >>> import brainworks
    >>> env = gym.make("BrainWorks/Duel-v0", skill=2)
    >>> observation, info = env.reset(seed=0)
    >>> observation, reward, terminated, truncated, info = env.step(env.action_space.sample())
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gymnasium

from brainworks import old_paths
from brainworks.core.errors import ArenaWarning, InputError
from brainworks.core.version import VERSION

if TYPE_CHECKING:
    from brainworks.arena.model import Arena

__all__ = ["ArenaWarning", "InputError", "__version__", "load_arena", "register_task"]
__version__ = VERSION

old_paths.install()

# In a clone without symlinks, as on Windows, the links to envs/, agents/ and train/ are text files.
if Path(__file__).with_name("envs").is_file():
    __path__.append(str(Path(__file__).parents[1]))


def load_arena(arena: str | os.PathLike[str]) -> Arena:
    """Load an arena, to trace through it or to pass as an env's `arena`.

    Args:
        arena: A built-in or installed name, "random:SEED", "x.toml", "x.bsp" or "x.pk3:map".

    Raises:
        InputError: If there is no such arena, or its file is faulty.

    Example:
        >>> load_arena("atrium").name
        'atrium'
    """
    from brainworks.arena import library  # imports Numba, which is slow

    return library.load_arena(arena)


def register_task(env_id: str, **options: Any) -> None:
    """Give an id to a task of your own, for `gymnasium.make` and all our other APIs.

    Args:
        env_id: Such as "Mine/Survive-v0". Ids that begin "BrainWorks/" are reserved.
        **options: Any env options, as defaults that `make` may replace. These define a task:
            reward: A function of (before, now), which returns a value for each learner.
            ending: A function of (now), which returns for each learner whether it is over.
            loadout, opponent_loadout: How each life begins: a dict of `health`, `armor`,
                `weapons` (rounds by name), `spawn` (a spot's index) and `goal` (an item's).
            `before` and `now` hold arrays with a row for each learner: `time_left`, `origin`,
            `velocity`, `alive`, `health`, `armor`, `score`, `frags`, `deaths`, `suicides`,
            `damage_dealt`, `damage_taken`, `enemy_in_sight`, `enemy_distance`, `goal_distance`,
            and the method `picked_up(*kinds)`.

    Raises:
        InputError: If the id is malformed or reserved, or an option is unknown.

    Example:
        >>> import gymnasium as gym
        >>> register_task(
        ...     "Mine/StayAlive-v0",
        ...     skill=[2, 2],
        ...     reward=lambda before, now: before.time_left - now.time_left,
        ...     ending=lambda now: ~now.alive,
        ... )
        >>> env = gym.make("Mine/StayAlive-v0")
        >>> observation, info = env.reset(seed=0)
        >>> round(env.step(env.action_space.sample())[1], 3)
        0.1
    """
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


def _hook_stable_baselines3() -> None:
    from brainworks.envs.batch import sb3_hook  # only now is envs/ sure to be on the path

    sb3_hook.install()


for _name in ("Duel", "FreeForAll", "SimpleDuel", "TeamDeathmatch", "CaptureTheFlag"):
    _register(f"BrainWorks/{_name}-v0", _name, {})
for _name in ("Aim", "Dodge", "Collect", "StrafeJump", "Hunt"):
    _register(f"BrainWorks/{_name}-v0", "Task", {"task": _name})
_hook_stable_baselines3()
