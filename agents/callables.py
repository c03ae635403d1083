"""Agents that users write in Python, named as `module:callable`. Naming one runs its module."""

import contextlib
import importlib
import inspect
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from numpy.typing import NDArray

from brainworks.agents.agent import Policy, PolicyAgent
from brainworks.core.errors import InputError, unknown
from brainworks.envs.options import Interface
from brainworks.envs.seats import Observations

NAME = re.compile(r"([^\W\d][\w.]*):([^\W\d]\w*)")


def module_of(name: str) -> ModuleType:
    """Import from the working folder first, which an installed command's path lacks."""
    module, folder = name.partition(":")[0], str(Path.cwd())
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return importlib.import_module(module)
    except Exception as error:  # it is the user's code
        raise InputError(f"Cannot import {module}: {error!r}") from None


def load_callable(name: str) -> PolicyAgent:
    """A function maps a batch of observations to actions. A class makes one, given a seed."""
    module, attribute = module_of(name), name.partition(":")[2]
    found = getattr(module, attribute, None)
    if not callable(found):
        own = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        raise unknown(f"callable in {module.__name__}", attribute, own)
    options = getattr(found, "options", {})
    if not isinstance(options, Mapping):
        raise InputError(f"{name}.options must be a dict of the env's options, not {options!r}.")
    known = Interface().as_options()
    for key in options.keys() - known.keys():
        raise unknown(f"option of {name}", key, known)

    def start(seed: int) -> Policy:
        made: list[Policy] = [] if inspect.isclass(found) else [found]

        def act(observations: Observations) -> NDArray[Any]:
            with contextlib.redirect_stdout(sys.stderr):  # so that printing cannot spoil --json
                if not made:  # here, a failure counts as the agent's own
                    made.append(found(seed))
                return made[0](observations)

        return act

    return PolicyAgent(name, Interface.parse(options), start)
