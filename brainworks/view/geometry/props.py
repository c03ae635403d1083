"""Pads and teleporters, which have no solid of their own to be seen by."""

from typing import Final, NamedTuple

from brainworks.arena import level
from brainworks.arena.model import Arena
from brainworks.core.vec import UP, Vec3, along, clamp, lerp, load, sub
from brainworks.view import palette
from brainworks.view.geometry import shapes
from brainworks.view.geometry.mesh import GLOWING, UnpackedFace

MAX_PROP: Final = 320.0  # u; a larger trigger is a zone, such as one that catches whoever falls
MIN_RADIUS, MAX_RADIUS = 16.0, 44.0  # u, of a pad
PAD_DROP: Final = 48.0  # u below a pad's trigger in which to look for its floor
RINGS: Final = 1.0, 0.8, 0.62, 0.4  # shares of the radius
RIM: Final = (58, 64, 76)


class Pad(NamedTuple):
    middle: Vec3
    normal: Vec3
    radius: float


def trigger_boxes(arena: Arena, kind: int) -> list[tuple[Vec3, Vec3]]:
    entities = arena.entities
    own = [
        trigger for trigger in entities.triggers[: entities.trigger_count] if trigger.kind == kind
    ]
    boxes = [(load(trigger.low), load(trigger.high)) for trigger in own]
    return [(a, b) for a, b in boxes if all(1.0 <= side <= MAX_PROP for side in sub(b, a))]


def pads_of(arena: Arena) -> list[Pad]:
    """Each lies on the floor under its trigger, however that slopes, or else at its bottom."""
    pads = []
    for low, high in trigger_boxes(arena, level.PAD):
        x, y, _ = lerp(low, high, 0.5)
        radius = clamp(min(high.x - x, high.y - y), MIN_RADIUS, MAX_RADIUS)
        top, bottom = Vec3(x, y, high.z), Vec3(x, y, low.z - PAD_DROP)
        hit = arena.trace(top, bottom)
        if 0.0 < hit.fraction < 1.0:
            pads.append(Pad(lerp(top, bottom, hit.fraction), Vec3(*hit.normal), radius))
        else:
            pads.append(Pad(Vec3(x, y, low.z), UP, radius))
    return pads


def pad_model(pad: Pad) -> list[UnpackedFace]:
    """Rings, dark and glowing in turn, that rise a little towards the middle."""
    pieces = []
    for ring, share in enumerate(RINGS):
        colour, finish = (palette.PAD_COLOUR, GLOWING) if ring % 2 else (RIM, 0)
        base, size = along(pad.middle, pad.normal, 0.3 * ring), pad.radius * share
        shape = shapes.tube(base, along(base, pad.normal, 2.0), size * 1.08, size, 12)
        pieces += shapes.painted(shape, palette.paint_of(colour, palette.PAD), finish)
    return pieces
