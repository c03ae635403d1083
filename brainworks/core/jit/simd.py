"""Eight numbers side by side, which a processor handles in one instruction.

In plain Python they are NumPy arrays. In a kernel they are LLVM vectors, with the same operators.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, Final, NamedTuple, TypeAlias, TypeVar

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from brainworks.core.jit.kernels import kernel

F = TypeVar("F", bound=Callable[..., Any])

LANES: Final = 8
Lanes: TypeAlias = Any
_WORD: Final = ir.IntType(32)


class Lanes3(NamedTuple):
    x: Lanes
    y: Lanes
    z: Lanes


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"lanes({dtype})")


@extending.register_model(_LanesType)
class _LanesModel(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        element = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(element, LANES))


_FLAGS, _SINGLES, _DOUBLES = map(_LanesType, (types.boolean, types.float32, types.float64))
_WORDS = _LanesType(types.int32)


def _native(result: Callable[..., Any], emit: Callable[..., Any]) -> Callable[[F], F]:
    """Give a function its compiled form. `result` maps the arguments' types to its own, or None."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(_Emitter(context, builder, signature), *args)

    def register(function: F) -> F:
        extending.type_callable(function)(lambda context: result)
        extending.lower_builtin(function, *[types.Any] * function.__code__.co_argcount)(lower)
        return function

    return register


class _Emitter:
    def __init__(self, context: Any, builder: Any, signature: Any) -> None:
        self.context, self.builder, self.kinds = context, builder, signature.args
        self.result = signature.return_type

    def type_of(self, kind: Any) -> Any:
        return self.context.get_value_type(kind)

    def vector(self, value: Any, position: int, wanted: Any) -> Any:
        """Return an argument as lanes. A number goes into all of them."""
        if isinstance(self.kinds[position], _LanesType):
            return value
        number = self.context.cast(self.builder, value, self.kinds[position], wanted.dtype)
        blank = ir.VectorType(number.type, LANES)(None)
        first = self.builder.insert_element(blank, number, _WORD(0))
        return self.builder.shuffle_vector(first, blank, ir.VectorType(_WORD, LANES)(None))

    def pair(self, a: Any, b: Any, first: int = 0) -> tuple[Any, Any]:
        common = _common(*self.kinds[first:])
        return self.vector(a, first, common), self.vector(b, first + 1, common)

    def pick(self, order: str, a: Any, b: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(order, a, b), a, b)

    def fold(self, combine: Callable[[Any, Any], Any], lanes: Any) -> Any:
        for stride in (4, 2, 1):
            swap = ir.VectorType(_WORD, LANES)([lane ^ stride for lane in range(LANES)])
            lanes = combine(lanes, self.builder.shuffle_vector(lanes, lanes, swap))
        return self.number(lanes, _WORD(0))

    def number(self, lanes: Any, lane: Any) -> Any:
        value = self.builder.extract_element(lanes, lane)
        return self.context.cast(self.builder, value, self.kinds[0].dtype, types.float64)

    def read(self, array: Any, start: Any) -> Any:
        kind = self.kinds[0]
        if kind.layout == "C":
            return self.builder.load(self.address(array, start), align=4)
        table = self.context.make_array(kind)(self.context, self.builder, array)
        first = self.context.cast(self.builder, start, self.kinds[1], types.intp)
        lanes, checked = (
            self.type_of(self.result)(None),
            self.context.enable_boundscheck,
        )
        for lane in range(LANES):
            index = [self.builder.add(first, first.type(lane))]
            place = cgutils.get_item_pointer(
                self.context, self.builder, kind, table, index, boundscheck=checked
            )
            value = self.context.unpack_value(self.builder, kind.dtype, place)
            value = self.context.cast(self.builder, value, kind.dtype, self.result.dtype)
            lanes = self.builder.insert_element(lanes, value, _WORD(lane))
        return lanes

    def address(self, array: Any, start: Any, count: int = LANES) -> Any:
        table = self.context.make_array(self.kinds[0])(self.context, self.builder, array)
        index = self.context.cast(self.builder, start, self.kinds[1], types.intp)
        if self.context.enable_boundscheck:
            (length,) = cgutils.unpack_tuple(self.builder, table.shape)
            for end in (index, self.builder.add(index, index.type(count - 1))):
                cgutils.do_boundscheck(self.context, self.builder, end, length)
        vector = ir.VectorType(self.type_of(self.kinds[0].dtype), count)
        return self.builder.bitcast(self.builder.gep(table.data, [index]), vector.as_pointer())


def _common(a: Any, b: Any) -> Any:
    found = {kind for kind in (a, b) if isinstance(kind, _LanesType)}
    return found.pop() if len(found) == 1 else None


def _define_operator(function: Any, for_floats: str, for_integers: str) -> None:
    is_test = for_floats.startswith(tuple("<>=!"))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        a, b = _Emitter(context, builder, signature).pair(*args)
        is_float = isinstance(_common(*signature.args).dtype, types.Float)
        if is_test:
            return (builder.fcmp_ordered if is_float else builder.icmp_signed)(for_floats, a, b)
        return getattr(builder, for_floats if is_float else for_integers)(a, b)

    extending.type_callable(function)(
        lambda context: lambda a, b: _common(a, b) and (_FLAGS if is_test else _common(a, b))
    )
    for kinds in (_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType):
        extending.lower_builtin(function, *kinds)(emit)


for _row in (
    (operator.add, "fadd", "add"),
    (operator.sub, "fsub", "sub"),
    (operator.mul, "fmul", "mul"),
    (operator.truediv, "fdiv", ""),
    (operator.and_, "and_", "and_"),
    (operator.or_, "or_", "or_"),
    (operator.xor, "", "xor"),
    (operator.lshift, "", "shl"),
    (operator.rshift, "", "ashr"),
    (operator.lt, "<", "<"),
    (operator.le, "<=", "<="),
    (operator.gt, ">", ">"),
    (operator.ge, ">=", ">="),
    (operator.eq, "==", "=="),
    (operator.ne, "!=", "!="),
):
    _define_operator(*_row)


def _lanes_of(array: Any, start: Any) -> Any:
    is_narrow = array.layout != "C" and array.dtype == types.boolean
    return _LanesType(types.int32 if is_narrow else array.dtype)


@_native(_lanes_of, _Emitter.read)
def lanes_at(array: Any, start: int) -> Lanes:
    """Read eight numbers, all of which must lie in the array. It may be one field of records."""
    return np.array(array[start : start + LANES])


def _emit_put(e: _Emitter, array: Any, start: Any, lanes: Any) -> Any:
    e.builder.store(lanes, e.address(array, start), align=4)
    return e.context.get_dummy_value()


@_native(lambda array, start, lanes: types.none if array.dtype == lanes.dtype else None, _emit_put)
def put_lanes(array: Any, start: int, lanes: Lanes) -> None:
    array[start : start + LANES] = lanes


def _emit_gathered(e: _Emitter, numbers: Any) -> Any:
    lanes = e.type_of(e.result)(None)
    for lane, number in enumerate(cgutils.unpack_tuple(e.builder, numbers)):
        lanes = e.builder.insert_element(lanes, number, _WORD(lane))
    return lanes


@_native(lambda numbers: _DOUBLES if numbers.dtype == types.float64 else None, _emit_gathered)
def gathered(numbers: tuple[float, ...]) -> Lanes:
    """Put up to eight numbers in lanes, and zero in the rest."""
    return np.array([*numbers, *[0.0] * (LANES - len(numbers))], float)


@_native(lambda: _SINGLES, lambda e: e.type_of(_SINGLES)([*map(float, range(LANES))]))
def lane_numbers() -> Lanes:
    return np.arange(LANES, dtype=np.float32)


def _emit_single(e: _Emitter, value: Any) -> Any:
    if e.kinds[0] == _DOUBLES:
        return e.builder.fptrunc(value, e.type_of(_SINGLES))
    if e.kinds[0] == _WORDS:
        return e.builder.sitofp(value, e.type_of(_SINGLES))
    return e.vector(value, 0, _SINGLES)


@_native(lambda value: _SINGLES, _emit_single)
def single(value: Lanes | float) -> Lanes:
    """Return lanes of single precision, from other lanes or from one number."""
    return np.full(LANES, value, np.float32)


@_native(
    lambda lanes: _DOUBLES,
    lambda e, lanes: e.builder.fpext(lanes, e.type_of(_DOUBLES)),
)
def double(lanes: Lanes) -> Lanes:
    return lanes.astype(float)


def _emit_root(e: _Emitter, lanes: Any) -> Any:
    form = ir.FunctionType(lanes.type, [lanes.type])
    return e.builder.call(
        cgutils.get_or_insert_function(e.builder.module, form, "llvm.sqrt.v8f32"), [lanes]
    )


@_native(lambda lanes: _SINGLES if lanes == _SINGLES else None, _emit_root)
def root(lanes: Lanes) -> Lanes:
    return np.sqrt(lanes)


@_native(_common, lambda e, a, b: e.pick("<", *e.pair(a, b)))
def least(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a < b, a, b)


@_native(_common, lambda e, a, b: e.pick(">", *e.pair(a, b)))
def most(a: Lanes, b: Lanes) -> Lanes:
    return np.where(a > b, a, b)


@_native(
    lambda flags, a, b: _common(a, b),
    lambda e, flags, a, b: e.builder.select(flags, *e.pair(a, b, 1)),
)
def where(flags: Lanes, a: Lanes, b: Lanes) -> Lanes:
    return np.where(flags, a, b)


@_native(lambda lanes: types.float64, lambda e, lanes: e.fold(partial(e.pick, "<"), lanes))
def lowest(lanes: Lanes) -> float:
    return np.float64(lanes.min())


@_native(lambda lanes: types.float64, lambda e, lanes: e.fold(partial(e.pick, ">"), lanes))
def highest(lanes: Lanes) -> float:
    return np.float64(lanes.max())


@_native(lambda lanes: types.float64, lambda e, lanes: e.fold(e.builder.fadd, lanes))
def total(lanes: Lanes) -> float:
    return np.float64(lanes.sum())


@_native(lambda lanes, lane: types.float64, _Emitter.number)
def in_lane(lanes: Lanes, lane: int) -> float:
    return np.float64(lanes[lane])


@_native(
    lambda flags: types.int64,
    lambda e, flags: e.builder.zext(e.builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64)),
)
def bits(flags: Lanes) -> int:
    """Return a bit for each lane that is true."""
    return int(np.packbits(flags, bitorder="little")[0])


@_native(lambda word: types.int64, lambda e, word: e.builder.cttz(word, ir.IntType(1)(1)))
def lowest_bit(word: int) -> int:
    """Return the place of the first set bit of a 64-bit word that has one."""
    return int(word & -word).bit_length() - 1


@_native(lambda word: types.int64, lambda e, word: e.builder.ctpop(word))
def count_bits(word: int) -> int:
    """Return how many bits are set in a word that is not negative."""
    return int(word).bit_count()


@kernel
def first_lanes(count: int) -> int:
    """Return a bit for each of so many lanes, or for all if there are fewer."""
    return (1 << min(count, LANES)) - 1


@_native(lambda lanes: _WORDS, lambda e, lanes: e.builder.fptosi(lanes, e.type_of(_WORDS)))
def whole(lanes: Lanes) -> Lanes:
    """Cut off the fractions of numbers that fit in 32 bits."""
    return lanes.astype(np.int32)


@_native(lambda lanes: _WORDS, lambda e, lanes: e.builder.bitcast(lanes, e.type_of(_WORDS)))
def raw_words(lanes: Lanes) -> Lanes:
    """Return the bits of numbers of single precision."""
    return lanes.view(np.int32)


@_native(lambda words: _SINGLES, lambda e, words: e.builder.bitcast(words, e.type_of(_SINGLES)))
def from_words(words: Lanes) -> Lanes:
    """Undo `raw_words`."""
    return words.view(np.float32)


def _emit_halves(e: _Emitter, a: Any, b: Any) -> Any:
    halves = ir.VectorType(ir.IntType(16), 2 * LANES)
    return e.builder.bitcast(
        e.builder.mul(e.builder.bitcast(a, halves), e.builder.bitcast(b, halves)), a.type
    )


@_native(lambda a, b: _WORDS, _emit_halves)
def multiply_halves(a: Lanes, b: Lanes) -> Lanes:
    """Multiply the low 16 bits of each word, and apart from them the high."""
    return (a.view(np.int16) * b.view(np.int16)).view(np.int32)


def _emit_bytes(e: _Emitter, array: Any, start: Any, first: Any, second: Any) -> Any:
    order = ir.VectorType(_WORD, 2 * LANES)([*range(2 * LANES)])
    words = e.builder.shuffle_vector(first, second, order)
    narrow = e.builder.trunc(words, ir.VectorType(ir.IntType(8), 2 * LANES))
    e.builder.store(narrow, e.address(array, start, 2 * LANES), align=1)
    return e.context.get_dummy_value()


@_native(lambda array, start, a, b: types.none if array.dtype == types.uint8 else None, _emit_bytes)
def put_bytes(array: Any, start: int, first: Lanes, second: Lanes) -> None:
    """Write the lowest byte of each of sixteen words."""
    array[start : start + 2 * LANES] = np.concatenate([first, second]).astype(np.uint8)
