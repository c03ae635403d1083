"""Calling compiled code from Python at little cost."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numba
import numpy as np

R = TypeVar("R")

_switches: list[Callable[[bool], None]] = []
_array_types: dict[tuple[int, ...], tuple[Any, Any]] = {}


def direct(entry: Callable[..., R]) -> Callable[..., R]:
    """Return a quicker way to call an entry point: only its first call has its types checked.

    Working out the types of its tables takes longer than playing a tick in a world. Callers pass
    NumPy arrays where the entry point declares an `Array`.
    """
    compiled: Callable[..., R] | None = None

    def call(*args: object) -> R:
        nonlocal compiled
        if compiled is None:
            compile_for = getattr(entry, "compile", None)  # absent under NUMBA_DISABLE_JIT
            compiled = compile_for(tuple(map(_type_of, args))) if compile_for else entry
        return compiled(*args)

    def interpret(wanted: bool) -> None:
        nonlocal compiled
        compiled = getattr(entry, "py_func", entry) if wanted else None

    _switches.append(interpret)
    return call


@contextlib.contextmanager
def interpreted() -> Iterator[None]:
    """Meanwhile, direct calls run as plain Python, which can be traced and debugged."""
    for switch in _switches:
        switch(True)
    try:
        yield
    finally:
        for switch in _switches:
            switch(False)


def _type_of(value: Any) -> Any:
    """Numba would work through a record's fields again for each array of them."""
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return numba.types.BaseTuple.from_types(list(map(_type_of, value)), type(value))
    if not isinstance(value, np.ndarray):
        return numba.typeof(value)
    key = id(value.dtype), value.ndim, value.flags.c_contiguous, value.flags.writeable
    if key not in _array_types:
        _array_types[key] = numba.typeof(value), value.dtype  # which keeps its id its own
    return _array_types[key][0]
