"""Calling compiled code from Python at little cost."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numba
import numpy as np
from numba.np import numpy_support

from brainworks.core.jit.addressed import addressed_type, is_addressed

R = TypeVar("R")

_switches: list[Callable[[bool], None]] = []


def direct(entry: Callable[..., R]) -> Callable[..., R]:
    """Return a quicker way to call an entry point: only its first call has its types checked.

    Working out the types of its tables takes longer than playing a tick in a world. Callers pass
    NumPy arrays where the entry point declares an `Array`.
    """

    def first_call(*args: object) -> R:
        compile_for = getattr(entry, "compile", None)  # absent under NUMBA_DISABLE_JIT
        _redirect(call, compile_for(tuple(map(type_of, args))) if compile_for else entry)
        return call(*args)

    def interpret(wanted: bool) -> None:
        _redirect(call, getattr(entry, "py_func", entry) if wanted else first_call)

    call = functools.partial(first_call)
    _switches.append(interpret)
    return call


def _redirect(call: Any, function: Callable[..., object]) -> None:
    """Give a `partial` another function. A wrapper in Python would slow a single env."""
    call.__setstate__((function, (), None, None))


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


def type_of(value: Any) -> Any:
    """As `numba.typeof`, which would work through a record's fields wherever it occurs."""
    if is_addressed(value):
        return addressed_type(type(value), map(type_of, value))
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return numba.types.BaseTuple.from_types(list(map(type_of, value)), type(value))
    if not isinstance(value, np.ndarray):
        return numba.typeof(value)
    layout, writeable = numpy_support.map_layout(value), value.flags.writeable
    return numba.types.Array(_element_type(value.dtype), value.ndim, layout, readonly=not writeable)


@functools.cache
def _element_type(dtype: Any) -> Any:
    if dtype.subdtype:
        return numba.types.NestedArray(_element_type(dtype.base), dtype.shape)
    if not dtype.names:
        return numba.from_dtype(dtype)
    fields = [
        (name, {"type": _element_type(kind), "offset": offset, "title": None})
        for name, (kind, offset) in dtype.fields.items()
    ]
    return numba.types.Record(fields, dtype.itemsize, dtype.isalignedstruct)
