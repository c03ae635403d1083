"""A wide copy of the world's hierarchy. One vector test finds which of 16 boxes a sweep meets."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types

from brainworks.arena.solids import LANES, NO_FORK, Fork
from brainworks.core.kernels import OPTIONS
from brainworks.core.records import Records, dtype_of, zeros
from brainworks.core.vec import Vec3


def build_forks(nodes: Records) -> Records:
    """Leaves keep their order, so that ties between brushes fall as in the narrow hierarchy."""
    skips, groups, parents = nodes["skip"].tolist(), [], [(NO_FORK, 0)]
    roots = [0]
    for index, root in enumerate(roots):
        members = [root]
        while len(members) < LANES:
            lane = max(range(len(members)), key=lambda at: skips[members[at]] - members[at])
            node = members[lane]
            if skips[node] == node + 1:
                break
            members[lane : lane + 1] = node + 1, skips[node + 1]
        children = []
        for lane, node in enumerate(members):
            is_leaf = skips[node] == node + 1
            children.append(~node if is_leaf else len(roots))
            roots += [] if is_leaf else [node]
            parents += [] if is_leaf else [(index, lane)]
        groups.append((members, children))
    forks = zeros(Fork, len(groups))
    for fork, (members, children), place in zip(forks, groups, parents, strict=True):
        used, count = nodes[members], len(members)
        for side in ("low", "high"):
            fork[side].reshape(3, LANES)[:, :count] = [used[side][axis] for axis in "xyz"]
        fork.contents[:count], fork.children[:count] = used["contents"], children
        fork.parent, fork.lane = place
    return forks


def lanes_met(fork: Fork, front: Vec3, back: Vec3, inverse: Vec3, limit: float, mask: int) -> int:
    """Return a bit for each box that passes the slab test, and has contents in the mask."""
    table: Any = fork
    low = (table.low.reshape(3, LANES).T - front) * inverse
    high = (table.high.reshape(3, LANES).T - back) * inverse
    enter, leave = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
    met = (np.maximum(enter, 0.0) <= np.minimum(leave, limit)) & (table.contents & mask != 0)
    return int(met @ (1 << np.arange(LANES)))


def lowest_lane(lanes: int) -> int:
    return int(lanes & -lanes).bit_length() - 1


def _emit_lanes_met(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The same test in LLVM's vector types, which Numba's own code never reaches here."""
    fork, front, back, inverse, limit, mask = args
    single, whole = ir.FloatType(), ir.IntType(32)

    def row(field: str, axis: int, element: Any) -> Any:
        offset = dtype_of(Fork).fields[field][1] + 4 * LANES * axis  # type: ignore[index]
        start = builder.gep(builder.bitcast(fork, ir.IntType(8).as_pointer()), [whole(offset)])
        return builder.load(
            builder.bitcast(start, ir.VectorType(element, LANES).as_pointer()), align=4
        )

    def spread(value: Any) -> Any:
        blank = ir.VectorType(value.type, LANES)(None)
        first = builder.insert_element(blank, value, whole(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(whole, LANES)(None))

    def pick(order: str, a: Any, b: Any) -> Any:
        return builder.select(builder.fcmp_ordered(order, a, b), a, b)

    enter, leave = spread(single(0.0)), spread(builder.fptrunc(limit, single))
    for axis in range(3):
        near, far, rate = (
            spread(builder.fptrunc(builder.extract_value(v, axis), single))
            for v in (front, back, inverse)
        )
        low = builder.fmul(builder.fsub(row("low", axis, single), near), rate)
        high = builder.fmul(builder.fsub(row("high", axis, single), far), rate)
        enter, leave = (
            pick(">", enter, pick("<", low, high)),
            pick("<", leave, pick(">", low, high)),
        )
    shared = builder.and_(row("contents", 0, whole), spread(builder.trunc(mask, whole)))
    wanted = builder.icmp_unsigned("!=", shared, spread(whole(0)))
    met = builder.and_(builder.fcmp_ordered("<=", enter, leave), wanted)
    return builder.zext(builder.bitcast(met, ir.IntType(LANES)), ir.IntType(64))


def _typed_lanes_met(context: Any, fork: Any, a: Any, b: Any, c: Any, limit: Any, mask: Any) -> Any:
    return types.int64(fork, a, b, c, types.float64, types.int64), _emit_lanes_met


def _typed_lowest_lane(context: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


_lanes_met, _lowest_lane = map(extending.intrinsic, (_typed_lanes_met, _typed_lowest_lane))
extending.overload(lanes_met, jit_options=OPTIONS, inline="always")(
    lambda fork, front, back, inverse, limit, mask: (
        lambda fork, front, back, inverse, limit, mask: _lanes_met(
            fork, front, back, inverse, limit, mask
        )
    )
)
extending.overload(lowest_lane, jit_options=OPTIONS)(
    lambda lanes: lambda lanes: _lowest_lane(lanes)
)
