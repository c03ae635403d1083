"""Finding users' modules, and acting when a library is imported."""

import importlib.util
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any


def search_working_folder() -> None:
    """Import from the working folder first, which an installed command's path lacks."""
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)


def after_import(name: str, action: Callable[[ModuleType], object]) -> None:
    """Act on a module now if it is loaded, and otherwise when someone imports it."""
    if module := sys.modules.get(name):
        action(module)
    else:
        sys.meta_path.insert(0, _AfterImport(name, action))


class _AfterImport:
    """An import hook that stands in for one module's loader."""

    def __init__(self, name: str, action: Callable[[ModuleType], object]) -> None:
        self._name, self._action, self._searching = name, action, False
        self._loader: Any = None

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != self._name or self._searching:
            return None
        self._searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._searching = False
        if spec:
            self._loader, spec.loader = spec.loader, self  # type: ignore[assignment]
        return spec

    def create_module(self, spec: ModuleSpec) -> Any:
        return self._loader.create_module(spec)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        self._action(module)
