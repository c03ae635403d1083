"""The decorators behind all compiled code.

Kernels never allocate and check no bounds. A `kernel` stays a plain Python function, so it can
be tested and debugged; it is compiled when an `entry_point` that calls it is.
"""

import functools
import hashlib
import importlib
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding as llvm
import numba
from numba.extending import register_jitable

from brainworks.core.io.folders import cache_folder
from brainworks.core.jit.first_run import compile_once

KNOWN_NUMBA = (0, 68)  # any other compiles in its usual way, and only speed is lost
_PIPELINE = "brainworks.core.jit.pipeline"  # uses private parts of that Numba
_pipeline: Any = numba.version_info.short == KNOWN_NUMBA and importlib.import_module(_PIPELINE)

F = TypeVar("F", bound=Callable[..., Any])

_SHARED = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
OPTIONS = _SHARED | (_pipeline.FOR_KERNELS if _pipeline else {})
_ENTRY_OPTIONS = _SHARED | (_pipeline.FOR_ENTRIES if _pipeline else {})
# What else a compiled file is made for, so that its mere presence shows it to be of use.
TOOLS = hashlib.sha256(
    repr((sys.version_info[:2], numba.__version__, llvm.get_host_cpu_name())).encode()
).hexdigest()[:6]
_IMPORT = re.compile(r"^from (brainworks[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


def kernel(function: F) -> F:
    """Make a function callable from compiled code."""
    register_jitable(**OPTIONS)(function)
    return function


def hot_kernel(function: F) -> F:
    """A kernel that LLVM must inline, since a call would cost more than its work."""
    register_jitable(forceinline=True, **OPTIONS)(function)
    return function


def inlined_kernel(function: F) -> F:
    """A kernel that is pasted into its callers, as one that returns a record in a tuple must be."""
    register_jitable(inline="always", **OPTIONS)(function)
    return function


def entry_point(label: str) -> Callable[[F], F]:
    """Compile a function that Python calls, on first use, and cache it on disk.

    `label` names it in the notice that a first compile prints.
    """

    def decorate(function: F) -> F:
        # Numba's cache misses edits to callees in other files, but its key holds this name.
        function.__qualname__ += f"_{source_digest(function.__module__)}_{TOOLS}"
        compiled = _with_a_cache(function)
        if not numba.config.DISABLE_JIT:
            if _pipeline:
                _pipeline.load_lightly(compiled)
            compile_once(compiled, label)
        return cast(F, compiled)

    return decorate


def _with_a_cache(function: Callable[..., Any]) -> Any:
    compiler = numba.njit(cache=True, nogil=True, **_ENTRY_OPTIONS)
    try:
        return compiler(function)
    except RuntimeError:  # Numba can write neither beside the source nor in the user's home
        numba.config.CACHE_DIR = str(cache_folder() / "kernels")
        return compiler(function)


def source_digest(module: str) -> str:
    """Hash a module with every module of ours that it imports, however indirectly."""
    sources: dict[str, str] = {}
    pending = [module, _PIPELINE]
    while pending:
        name = pending.pop()
        if name not in sources:
            sources[name], imports = _read_module(name)
            pending += imports
    text = repr((numba.config.BOUNDSCHECK, sorted(sources.items())))
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@functools.cache
def _read_module(name: str) -> tuple[str, list[str]]:
    """Return the hash of a module's source, and the modules of ours that it imports."""
    source = Path(_file_of(name)).read_text(encoding="utf-8")
    imports = []
    for parent, names in _IMPORT.findall(source):
        imports.append(parent)
        if not _file_of(parent) or _file_of(parent).endswith("__init__.py"):
            imports += [f"{parent}.{word}" for word in re.findall(r"\w+", names)]
    return hashlib.sha256(source.encode()).hexdigest(), list(filter(_file_of, imports))


def _file_of(name: str) -> str:
    """Find a module's source without importing it. Return "" if there is no such module."""
    if name in sys.modules:
        return str(sys.modules[name].__file__)
    parent, _, last = name.rpartition(".")
    if not parent or not _file_of(parent):
        return ""
    stem = Path(_file_of(parent)).with_name(last)
    found = (path for path in (stem.with_suffix(".py"), stem / "__init__.py") if path.is_file())
    return str(next(found, ""))
