"""The recent events that still show in a picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from brainworks.core.clock import TICK_MS
from brainworks.core.vec import Vec3
from brainworks.view.scene.scene import EFFECT_MS, Scene

Ticks = list[tuple[Scene, int]]  # each with its age in ms, the oldest first


class RecentEvent(NamedTuple):
    """A SceneEvent in plain values, which Python reads many times faster than a record."""

    scene: Scene
    age: int  # ms
    place: Vec3
    amount: int
    actor: int
    target: int
    kind: int
    what: int


def aged(scene: Scene, recent: Sequence[Scene]) -> Ticks:
    """A scene between two ticks counts as the later one."""
    ticks = {math.ceil(past.time / TICK_MS): past for past in (scene, *recent)}
    ages = [(ticks[tick], scene.time - ticks[tick].time) for tick in sorted(ticks)]
    return [(past, max(age, 0)) for past, age in ages if -TICK_MS < age < EFFECT_MS]


def recent_events(ticks: Ticks) -> list[RecentEvent]:
    return [
        RecentEvent(past, age, Vec3(*origin), *rest)
        for past, age in ticks
        for origin, _, *rest in past.events.tolist()
    ]
