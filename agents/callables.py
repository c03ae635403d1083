"""Agents that users write in Python, named as `module:callable`. Naming one runs its module."""

import contextlib
import importlib
import re
import sys
from types import ModuleType

from brainworks.core.errors import USER_CODE_ERRORS, InputError, unknown_name
from brainworks.core.system.imports import search_working_folder
from brainworks.envs.policies.base import PolicyAgent
from brainworks.envs.policies.callables import from_callable

NAME = re.compile(r"([^\W\d][\w.]*):([^\W\d]\w*)")


def module_of(name: str) -> ModuleType:
    module = name.partition(":")[0]
    search_working_folder()
    try:
        with contextlib.redirect_stdout(sys.stderr):
            return importlib.import_module(module)
    except USER_CODE_ERRORS as error:  # it is the user's code
        hint = " Leave .py out of its name." if module.endswith(".py") else ""
        raise InputError(f"Cannot import {module}: {error!r}.{hint}") from None


def load_callable(name: str) -> PolicyAgent:
    """A function maps a batch of observations to actions. A class makes one, given a seed."""
    module, attribute = module_of(name), name.partition(":")[2]
    found = getattr(module, attribute, None)
    if not callable(found):
        own = [key for key, value in vars(module).items() if callable(value) and key[0] != "_"]
        raise unknown_name(f"callable in {module.__name__}", attribute, own)
    return from_callable(name, found)
