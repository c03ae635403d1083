"""Named tuples that kernels hand on by their address.

Numba passes a tuple word by word, and an array is seven words. A `Bot` would be eighty arguments
to each of hundreds of calls, which is slow to compile and to run.
"""

import functools
from typing import Any, TypeVar

import numba
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

C = TypeVar("C", bound=type)


def passed_by_address(named_tuple: C) -> C:
    """Keep a NamedTuple on the stack of the kernel that makes it.

    Kernels read it by its fields' names alone. Only an `inlined_kernel` can return a new one,
    be it alone or in a tuple. One that is made in a loop lasts until the loop makes the next.
    """
    names = {name: getattr(named_tuple, name) for name in ("__module__", "__qualname__", "__doc__")}
    made: Any = _AddressedClass(named_tuple.__name__, (named_tuple,), names | {"__slots__": ()})
    extending.typeof_impl.register(made)(_type_of_instance)
    extending.lower_builtin(made, types.VarArg(types.Any))(_construct)
    return made  # type: ignore[no-any-return]


class _AddressedClass(type):
    """Keeps Numba from taking the class for a plain NamedTuple."""


class AddressedType(types.Type):  # type: ignore[misc]
    def __init__(self, contents: Any) -> None:
        self.contents = contents
        super().__init__(f"&{contents}")

    @property
    def key(self) -> Any:
        return self.contents

    @property
    def mangling_args(self) -> tuple[str, tuple[Any, ...]]:
        return self.contents.instance_class.__name__, ()


@extending.register_model(AddressedType)
class _AddressModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, manager.lookup(kind.contents).get_value_type().as_pointer())

    def from_return(self, builder: Any, value: Any) -> Any:
        raise TypeError(f"Only an inlined kernel can return {self.fe_type}.")


def addressed_type(named_tuple: type, fields: Any) -> AddressedType:
    return AddressedType(types.NamedTuple([*map(types.unliteral, fields)], named_tuple))


def is_addressed(value: object) -> bool:
    return isinstance(type(value), _AddressedClass)


def _type_of_instance(value: Any, context: Any) -> AddressedType:
    return addressed_type(type(value), map(numba.typeof, value))


@functools.cache
def _constructor_type(named_tuple: Any) -> Any:
    class Constructor(templates.AbstractTemplate):  # type: ignore[misc]
        key = named_tuple

        def generic(self, args: Any, keywords: Any) -> Any:
            if keywords or len(args) != len(named_tuple._fields):
                return None
            made = addressed_type(named_tuple, args)
            return made(*made.contents)

    return types.Function(Constructor)


extending.typeof_impl.register(_AddressedClass)(lambda made, context: _constructor_type(made))


def _construct(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    room = cgutils.alloca_once(builder, context.get_value_type(signature.return_type.contents))
    for index, value in enumerate(args):
        builder.store(value, cgutils.gep_inbounds(builder, room, 0, index))
    return room


@extending.infer_getattr
class _Fields(templates.AttributeTemplate):  # type: ignore[misc]
    key = AddressedType

    def generic_resolve(self, kind: Any, name: str) -> Any:
        return dict(zip(kind.contents.fields, kind.contents, strict=True)).get(name)


@extending.lower_getattr_generic(AddressedType)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, kind: Any, address: Any, name: str) -> Any:
    return builder.load(cgutils.gep_inbounds(builder, address, 0, kind.contents.fields.index(name)))


@extending.unbox(AddressedType)  # type: ignore[untyped-decorator]
def _from_python(kind: Any, value: Any, unboxer: Any) -> Any:
    native = unboxer.unbox(kind.contents, value)
    address = cgutils.alloca_once_value(unboxer.builder, native.value)
    return extending.NativeValue(address, native.is_error, native.cleanup)
