"""Former paths of the modules that define public classes.

A pickle names a class by its module, and Stable-Baselines3's `model.zip` holds pickles.
"""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Final

from brainworks.core.errors import InputError

MOVED: Final = {
    "brainworks.envs.script": "brainworks.envs.policies.script",
    "brainworks.envs.script_percept": "brainworks.envs.policies.script_percept",
    "brainworks.train.learner": "brainworks.train.ppo.fast_ppo",
}
# A pickled snapshot or env holds these. Neither is a storage format, so each is refused plainly.
RETIRED: Final = ("brainworks.envs.episodes", "brainworks.envs.snapshot")


class _MovedModules:
    """An import hook, as both finder and loader."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        known = name in MOVED or name in RETIRED
        return ModuleSpec(name, self) if known else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in RETIRED:
            raise InputError("This was pickled by another release of BrainWorks Arena.")
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])


def install() -> None:
    sys.meta_path.append(_MovedModules())
