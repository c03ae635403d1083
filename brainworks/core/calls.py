"""Calling compiled code from Python at little cost."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def direct(entry: F) -> F:
    """Return a quicker way to call an entry point: only its first call has its types checked.

    Working out the types of its tables takes longer than playing a tick in a world.
    """
    compiled: Callable[..., Any] | None = None

    def call(*args: Any) -> Any:
        nonlocal compiled
        if compiled is None:
            compile_for = getattr(entry, "compile", None)  # absent under NUMBA_DISABLE_JIT
            compiled = compile_for(tuple(map(numba.typeof, args))) if compile_for else entry
        return compiled(*args)

    return cast(F, call)
