"""Eight three-dimensional vectors side by side, in single precision."""

from brainworks.core.jit.kernels import hot_kernel
from brainworks.core.jit.simd import Lanes3, in_lane, single
from brainworks.core.vec import Vec3


@hot_kernel
def spread(v: Vec3) -> Lanes3:
    """Put one vector in every lane."""
    return Lanes3(single(v.x), single(v.y), single(v.z))


@hot_kernel
def minus(a: Lanes3, b: Lanes3) -> Lanes3:
    return Lanes3(a.x - b.x, a.y - b.y, a.z - b.z)


@hot_kernel
def vector_in_lane(v: Lanes3, lane: int) -> Vec3:
    return Vec3(in_lane(v.x, lane), in_lane(v.y, lane), in_lane(v.z, lane))
