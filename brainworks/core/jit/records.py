"""Typed records: an annotated class gives both a NumPy dtype and a type that mypy checks.

The classes are never instantiated. A value of such a type is one element of a record array.
"""

import contextlib
import functools
import math
import mmap
import sys
from collections.abc import Iterator
from typing import (
    Annotated,
    Any,
    Protocol,
    Self,
    TypeAlias,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
    overload,
)

import numpy as np
from numba import extending, types
from numba.core import cgutils

from brainworks.core.jit.kernels import OPTIONS, kernel

T = TypeVar("T")

HUGE_PAGE = 2**21  # bytes
STACK_ALIGNMENT = 16  # bytes

# Scalars are 64 bits wide, so that each kernel has one signature. Narrow ones are for big tables.
F64 = Annotated[float, np.float64]
F32 = Annotated[float, np.float32]
I64 = Annotated[int, np.int64]
I32 = Annotated[int, np.int32]
I16 = Annotated[int, np.int16]
U8 = Annotated[int, np.uint8]
U16 = Annotated[int, np.uint16]
Flag = Annotated[bool, np.bool_]

# A NumPy array of records, as Python handles it. Kernels see the same memory as an `Array`.
Records: TypeAlias = Any


class Array(Protocol[T]):
    """What kernels do with an array. As a field, write `Annotated[Array[T], length]`."""

    @overload
    def __getitem__(self, index: int, /) -> T: ...
    @overload
    def __getitem__(self, index: slice, /) -> Self: ...
    @overload
    def __getitem__(self, field: str, /) -> Any: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


@functools.cache
def dtype_of(record: type) -> np.dtype[Any]:
    """Derive a record class's dtype from its annotations."""
    names, formats, offsets, size = [], [], [], 0
    for name, hint in get_type_hints(record, include_extras=True).items():
        if hasattr(np.record, name):
            raise TypeError(f"{record.__name__}.{name} would read NumPy's own attribute")
        field = _field_dtype(hint)
        size += -size % _alignment(field)
        names.append(name)
        formats.append(field)
        offsets.append(size)
        size += field.itemsize
    size += -size % max(map(_alignment, formats))
    layout: Any = {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
    return np.dtype((np.record, np.dtype(layout, align=True)))


def bytes_between(record: type, first: str, stop: str) -> int:
    """Return the size of a record's fields from `first` up to, but without, `stop`."""
    fields: Any = dtype_of(record).fields
    return int(fields[stop][1] - fields[first][1])


def size_of(record: type) -> int:
    return dtype_of(record).itemsize


def _alignment(dtype: np.dtype[Any]) -> int:
    """NumPy forgets the alignment of a `np.record` dtype, so it is worked out here."""
    fields = dtype.base.fields
    return max(_alignment(field[0]) for field in fields.values()) if fields else dtype.alignment


def _field_dtype(hint: Any) -> np.dtype[Any]:
    if get_origin(hint) is not Annotated:
        return dtype_of(hint)
    base, detail = get_args(hint)
    if get_origin(base) is Array:
        return np.dtype((_field_dtype(get_args(base)[0]), (detail,)))
    scalar: np.dtype[Any] = np.dtype(detail)
    return scalar


def zeros(record: type, *shape: int) -> Records:
    """Allocate an array of zeroed records."""
    return allocate(dtype_of(record), *shape)


def allocate(dtype: np.dtype[Any], *shape: int) -> Records:
    """Return zeros.

    On Linux a large array gets whole huge pages, which spares look-ups. They go back to the system
    with the array, where the C library's heap would keep them.
    """
    size = dtype.itemsize * math.prod(shape)
    if size < HUGE_PAGE // 8 or sys.platform != "linux":
        return np.zeros(shape, dtype)
    pages = mmap.mmap(-1, size + 2 * HUGE_PAGE, mmap.MAP_PRIVATE)
    with contextlib.suppress(OSError):  # a kernel may have none
        pages.madvise(mmap.MADV_HUGEPAGE)
    block = np.frombuffer(pages, np.uint8)
    return np.ndarray(shape, dtype, block, -block.ctypes.data % HUGE_PAGE)


def new(record: type[T], **fields: object) -> T:
    """Allocate one record, zero but for the given fields."""
    made: T = zeros(record, 1)[0]
    for name, value in fields.items():
        setattr(made, name, value)
    return made


def table(record: type, rows: list[tuple[Any, ...]]) -> Records:
    """Build an array of records from rows that list their fields in order."""
    made = zeros(record, len(rows))
    made[:] = rows
    return made


def raw_bytes(records: Records) -> Records:
    """View records as bytes, one row per first index.

    NumPy copies records field by field, which is slow and leaves the padding undefined.
    """
    return records.view(np.uint8).reshape(len(records), -1 if len(records) else 0)


def copy_first(records: Records, count: int) -> Records:
    return raw_bytes(records)[:count].flatten().view(records.dtype)


@kernel
def widen(narrow: int) -> int:
    """Widen a table's integer to 64 bits, so that its callees need no second signature."""
    return int(np.int64(narrow))


def copy_record(target: T, source: T) -> None:
    """Copy a whole record. In a kernel, plain assignment would compile to a store per byte."""
    fields: Any = target
    for name in fields.dtype.names:
        fields[name] = getattr(source, name)


def clear_record(target: object) -> None:
    """Zero a whole record."""
    fields: Any = target
    copy_record(target, np.zeros(1, fields.dtype)[0])


def clear_array(target: object) -> None:
    """Zero a whole contiguous array."""
    np.asarray(target)[...] = 0


def viewed_as(like: T, values: Array[float]) -> T:
    """View the first of some numbers as a record like another."""
    kind, numbers = np.asarray(like).dtype, np.asarray(values)
    record: T = numbers[: kind.itemsize // numbers.itemsize].view(kind)[0]
    return record


def scratch(like: T) -> T:
    """Return a record like another, on the calling kernel's stack. Its contents are undefined."""
    record: T = np.zeros(1, np.asarray(like).dtype)[0]
    return record


extending.type_callable(scratch)(lambda context: lambda like: like)


@extending.lower_builtin(scratch, types.Record)  # type: ignore[untyped-decorator]
def _on_stack(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    room = cgutils.alloca_once(builder, context.get_data_type(signature.return_type))
    room.align = STACK_ALIGNMENT
    return room


def _cast(context: Any, like: Any, values: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = context.make_array(values)(context, builder, args[1]).data
        return builder.bitcast(start, context.get_value_type(like))

    return like(like, values), generate


def _memmove(context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memmove(builder, args[0], args[1], size, 1)

    return (types.void(target, source), generate) if target == source else None


def _memset(context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, target.size), 0)

    return types.void(target), generate


def _memset_array(context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        array = context.make_array(target)(context, builder, args[0])
        cgutils.memset(builder, array.data, builder.mul(array.nitems, array.itemsize), 0)

    return (types.void(target), generate) if target.layout == "C" else None


_wipe = extending.intrinsic(_memset_array)
extending.overload(clear_array, jit_options=OPTIONS)(lambda target: lambda target: _wipe(target))
_copy, _clear = extending.intrinsic(_memmove), extending.intrinsic(_memset)
extending.overload(copy_record, jit_options=OPTIONS)(
    lambda target, source: lambda target, source: _copy(target, source)
)
extending.overload(clear_record, jit_options=OPTIONS)(lambda target: lambda target: _clear(target))
_view = extending.intrinsic(_cast)
extending.overload(viewed_as, jit_options=OPTIONS)(
    lambda like, values: lambda like, values: _view(like, values)
)
