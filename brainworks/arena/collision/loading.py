"""The traces that loading an arena makes, to settle its items and check its spawn spots."""

import itertools
from typing import Final

from brainworks.arena.collision.solids import Solids
from brainworks.arena.collision.trace import Hit, Shape, trace, trace_shape
from brainworks.core.jit.first_run import is_compiled
from brainworks.core.vec import Vec3

PLAIN_TRACES: Final = 500  # so many take less time in plain Python than compiling would

_made = itertools.count()


def trace_on_load(solids: Solids, shape: Shape, start: Vec3, end: Vec3, mask: int) -> Hit:
    """On a first run, loading comes before `precompile`, so a compile here would use one core."""
    is_plain = not is_compiled(trace_shape) and next(_made) < PLAIN_TRACES
    return (trace if is_plain else trace_shape)(solids, shape, start, end, mask)
