"""Shorter translations of what kernels do most: calls, indexing, and arrays in records.

The time to compile goes by the length of the translation. Like `pipeline`, this uses private parts
of Numba.
"""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import base, cgutils, compiler_machinery, imputils, lowering, typed_passes
from numba.core.typing import npydecl
from numba.np import arrayobj

IsOurs = Callable[[Any], bool]  # tells whether a context is translating a kernel

_index_from_either_end = arrayobj.fix_integer_index
_type_as_ufunc = npydecl.NumpyRulesArrayOperator.generic


@contextlib.contextmanager
def with_shortcuts(is_ours: IsOurs) -> Iterator[None]:
    """Meanwhile, calls and indices go without tests. Numba compiles under one lock."""

    def index_from_start(context: Any, builder: Any, kind: Any, index: Any, size: Any) -> Any:
        if is_ours(context):
            return context.cast(builder, index, kind, numba.intp)
        return _index_from_either_end(context, builder, kind, index, size)

    def caller_of(function: Any, libraries: Any) -> Any:
        checked = imputils.user_function(function, libraries)

        def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            if is_ours(context) and not context.enable_boundscheck:
                return _call(context, builder, function, args)
            return checked(context, builder, signature, args)

        vars(call).update(vars(checked))
        return call

    shortcuts = [
        (arrayobj, "fix_integer_index", index_from_start),
        (base, "user_function", caller_of),
        (npydecl.NumpyRulesArrayOperator, "generic", _type_if_any_array),
        (types.Record, "__repr__", _name_of),  # which each look-up that fails would spell out
    ]
    with contextlib.ExitStack() as stack:
        for owner, name, shortcut in shortcuts:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, shortcut)
        yield


def _type_if_any_array(template: Any, args: Any, keywords: Any) -> Any:
    """Numba would match an operator's numbers to a ufunc, and only then see that none is needed."""
    any_array = any(isinstance(kind, types.ArrayCompatible) for kind in args)
    return _type_as_ufunc(template, args, keywords) if any_array else None


def _name_of(kind: Any) -> str:
    return str(kind.name)


def _call(context: Any, builder: Any, function: Any, args: Any) -> Any:
    """Kernels raise nothing, so there is no status to look at."""
    callee = context.declare_function(builder.module, function)
    with builder.goto_entry_block():
        result = builder.alloca(callee.function_type.args[0].pointee)
    words = context.get_arg_packer(function.argtypes).as_arguments(builder, args)
    builder.call(callee, [result, builder.function.args[1], *words])
    return context.get_returned_value(builder, function.restype, builder.load(result))


class _KernelLower(lowering.Lower):  # type: ignore[misc]
    def lower_expr(self, result: Any, expr: Any) -> Any:
        if expr.op == "getattr" and _is_row(result) and isinstance(result, types.NestedArray):
            record = self.typeof(expr.value.name)
            if isinstance(record, types.Record):
                return self._row_in(self.loadvar(expr.value.name), record.offset(expr.attr), result)
        return super().lower_expr(result, expr)

    def lower_getitem(self, result: Any, expr: Any, row: Any, index: Any, signature: Any) -> Any:
        context, kind, index_kind = self.context, self.typeof(row.name), self.typeof(index.name)
        is_plain = _is_row(kind) and isinstance(index_kind, types.Integer)
        if context.enable_boundscheck or not is_plain:
            return super().lower_getitem(result, expr, row, index, signature)
        field = context.data_model_manager[kind].get_field_position("data")
        start = self.builder.extract_value(self.loadvar(row.name), field)
        offset = context.cast(self.builder, self.loadvar(index.name), index_kind, types.intp)
        item = arrayobj.load_item(context, self.builder, kind, self.builder.gep(start, [offset]))
        return context.cast(self.builder, item, kind.dtype, result)

    def _row_in(self, record: Any, offset: int, kind: Any) -> Any:
        """All but its address is constant."""
        model = self.context.data_model_manager[kind]
        (length,), (stride,) = kind.shape, kind.strides
        fields = [None, None, length, stride, None, [length], [stride]]
        blank = ir.Constant(model.get_value_type(), fields)
        item = self.context.get_data_type(kind.dtype)
        start = cgutils.get_record_member(self.builder, record, offset, item)
        return self.builder.insert_value(blank, start, model.get_field_position("data"))


def _is_row(kind: Any) -> bool:
    return isinstance(kind, types.Array) and kind.ndim == 1 and kind.layout == "C"


@compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class KernelLowering(typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "brainworks_lowering"
    lowering_class = _KernelLower
