"""Asks the processor for memory a little before it is needed, since a batch outgrows the caches.

A processor drops such requests when about a dozen lines are on their way. So a stage asks for a
little at a time, between its steps.
"""

from typing import Any, Final

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from brainworks.core.jit.kernels import OPTIONS, kernel

LINE: Final = 64  # bytes


def prefetch(record: object, size: int) -> None:
    """Fetch some bytes from a record's start. It has no other effect, even past the array's end."""


def _typed(context: Any, record: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        form = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        fetch = cgutils.get_or_insert_function(builder.module, form, "llvm.prefetch.p0")
        start, step = builder.bitcast(args[0], byte), args[1].type(LINE)
        with cgutils.for_range_slice(builder, step.type(0), args[1], step) as (offset, _):
            # For reading, into the second cache, as data.
            builder.call(fetch, [builder.gep(start, [offset]), word(0), word(2), word(1)])

    return types.void(record, types.int64), emit


_prefetch = extending.intrinsic(_typed)
extending.overload(prefetch, jit_options=OPTIONS)(
    lambda record, size: lambda record, size: _prefetch(record, size)
)


@kernel
def next_world(index: int, worlds: int) -> int:
    """Return the world that mostly comes after this one; for the last, itself."""
    return min(index + 1, worlds - 1)
