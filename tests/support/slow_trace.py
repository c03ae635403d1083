"""A slow and obvious trace: every brush in turn, and every side of each."""

from dataclasses import dataclass, field

import numpy as np

EPSILON = 0.125


@dataclass
class SlowHit:
    fraction: float = 1.0
    start_solid: bool = False
    all_solid: bool = False
    # (fraction, normal, surface) of every brush that is run into, so that ties can be judged
    entries: list = field(default_factory=list)


def slow_trace(brushes, low, high, start, end, mask):
    """Sweep the box low..high, which is given around its origin, from start to end."""
    centre, half = np.add(low, high) / 2, np.subtract(high, low) / 2
    start, end = np.add(start, centre), np.add(end, centre)
    hit = SlowHit()
    for brush in brushes:
        apart = (np.minimum(start, end) - half > brush.high + EPSILON) | (
            np.maximum(start, end) + half < brush.low - EPSILON
        )
        if apart.any() or not brush.contents & mask:
            continue
        offsets = brush.offsets + np.abs(brush.normals) @ half
        before, after = brush.normals @ start - offsets, brush.normals @ end - offsets
        if (before <= 0).all():
            hit.start_solid = True
            if (after <= 0).all():
                hit.all_solid, hit.fraction = True, 0.0
            continue
        entries = _entries(before, after)
        for fraction, side in entries:
            hit.entries.append((fraction, brush.normals[side], brush.surfaces[side]))
            hit.fraction = min(hit.fraction, fraction)
    return hit


def _entries(before, after):
    """Return the (fraction, side) of the last side entered and of near ties; none on a miss."""
    entries, leave = [], 1.0
    for side, (a, b) in enumerate(zip(before, after, strict=True)):
        if a > 0 and b >= min(EPSILON, a):
            return []
        if a <= 0 and b <= 0:
            continue
        if a > b:
            entries.append((max(0.0, (a - EPSILON) / (a - b)), side))
        else:
            leave = min(leave, (a + EPSILON) / (a - b))
    enter = max(fraction for fraction, _ in entries)
    return [
        (enter, side) for fraction, side in entries if fraction > enter - 1e-9 and enter < leave
    ]
