"""Lets one entry point call another by its address, so that each is compiled and cached alone."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numba
from numba import extending, types
from numba.core import cgutils

from brainworks.core.jit.calls import type_of

# An address in compiled code, and in plain Python the function itself.
Linked: TypeAlias = Any


def link_to(entry: Any, arguments: tuple[object, ...]) -> Linked:
    """Compile an entry point that returns nothing. Calls must pass these very types."""
    if numba.config.DISABLE_JIT:
        return entry
    signature = tuple(map(type_of, arguments))
    entry.compile(signature)
    compiled = entry.overloads[signature]
    return compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name)


def call_linked(function: Callable[..., None], arguments: tuple[object, ...]) -> None:
    function(*arguments)


extending.type_callable(call_linked)(lambda context: lambda address, arguments: types.none)


@extending.lower_builtin(call_linked, types.Integer, types.BaseTuple)  # type: ignore[untyped-decorator]
def _call_address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    convention, kinds = context.call_conv, tuple(signature.args[1])
    callee = builder.inttoptr(args[0], convention.get_function_type(types.none, kinds).as_pointer())
    values = cgutils.unpack_tuple(builder, args[1])
    status, _ = convention.call_function(builder, callee, types.none, kinds, values)
    with cgutils.if_unlikely(builder, status.is_error):  # only with bounds checks
        convention.return_status_propagate(builder, status)
    return context.get_dummy_value()
