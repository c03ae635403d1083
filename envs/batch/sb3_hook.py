"""Adds `RecordTraining` to the callbacks of any Stable-Baselines3 model that learns on our envs.

The library offers no way for an env to do so. Without it, a loaded model keeps the spaces of its
first env whatever it learns on later, and no file says which wrappers lay between.
"""

import functools
from types import ModuleType
from typing import Any

from brainworks.core.system.imports import after_import


def install() -> None:
    """This imports nothing: the library takes seconds to, and may be absent."""
    after_import("stable_baselines3.common.base_class", _extend)


def _extend(module: ModuleType) -> None:
    stock = module.BaseAlgorithm._init_callback

    @functools.wraps(stock)
    def init_callback(model: Any, *args: Any, **kwargs: Any) -> Any:
        from brainworks.envs.batch.sb3_record import with_record

        return with_record(model, stock(model, *args, **kwargs))

    module.BaseAlgorithm._init_callback = init_callback
