"""The names of the values in an observation that is laid out as a record of float32."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, Final

import numpy as np

from brainworks.core.jit.records import dtype_of

VALUE_BYTES: Final = 4


def slices_of(record: type) -> Mapping[str, slice]:
    """Return the place of every value and group, such as "me", "enemies[0]" or "me.health"."""
    places = _walk(dtype_of(record), "", 0)
    return MappingProxyType({name: _span(dtype, offset) for name, dtype, offset in places if name})


def fields_of(record: type) -> Mapping[str, int]:
    """Return the index of every single value."""
    places = _walk(dtype_of(record), "", 0)
    return MappingProxyType(
        {name: offset // VALUE_BYTES for name, dtype, offset in places if dtype.kind == "f"}
    )


def _span(dtype: np.dtype[Any], offset: int) -> slice:
    return slice(offset // VALUE_BYTES, (offset + dtype.itemsize) // VALUE_BYTES)


def _walk(dtype: np.dtype[Any], path: str, offset: int) -> Iterator[tuple[str, np.dtype[Any], int]]:
    yield path, dtype, offset
    for index in range(dtype.shape[0] if dtype.subdtype else 0):
        yield from _walk(dtype.base, f"{path}[{index}]", offset + index * dtype.base.itemsize)
    for name, (kind, start, *_) in (dtype.fields or {}).items():
        yield from _walk(kind, f"{path}.{name}" if path else name, offset + start)
