"""The decorators behind all compiled code.

Kernels never allocate and check no bounds. A `kernel` stays a plain Python function, so it can
be tested and debugged; it is compiled when an `entry_point` that calls it is.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from brainworks.core.jit.cache_files import target_digest, use_cache_files
from brainworks.core.jit.digests import fingerprint
from brainworks.core.jit.first_run import compile_once
from brainworks.core.jit.kernel_cache import located_by_digest

F = TypeVar("F", bound=Callable[..., Any])

KNOWN_NUMBA = (0, 68)  # any other compiles in its usual way, and only speed is lost
HAS_PIPELINE = numba.version_info.short == KNOWN_NUMBA

OPTIONS: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_ENTRY_OPTIONS = _VECTORISED_OPTIONS = OPTIONS | {"nogil": True}
if HAS_PIPELINE:
    from brainworks.core.jit.compiler import pipeline  # uses private parts of that Numba

    OPTIONS |= pipeline.FOR_KERNELS
    _ENTRY_OPTIONS = _ENTRY_OPTIONS | pipeline.FOR_ENTRIES
    _VECTORISED_OPTIONS = _VECTORISED_OPTIONS | pipeline.FOR_VECTORISED_ENTRIES

TARGET = target_digest()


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


def entry_point(function: F) -> F:
    """Compile a function that Python calls, on first use, and cache it on disk."""
    return _compiled(function, _ENTRY_OPTIONS)


def vectorised_entry_point(function: F) -> F:
    """An entry point with long loops, as over pixels. Vectorising short ones only slows them."""
    return _compiled(function, _VECTORISED_OPTIONS)


def _compiled(function: F, options: dict[str, Any]) -> F:
    digest, kernel_size = fingerprint(function.__module__, function.__name__)
    function.__qualname__ += f"_{digest}_{TARGET}"  # which names its files in the cache
    if numba.config.DISABLE_JIT:
        return function
    with located_by_digest():
        compiled = numba.njit(cache=True, **options)(function)
        if HAS_PIPELINE:
            pipeline.load_lightly(compiled)
    use_cache_files(compiled)
    compile_once(compiled, kernel_size)
    return cast(F, compiled)
