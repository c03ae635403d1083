"""Which regions see each other. It is a player's rough knowledge of a map, and no sense uses it."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.solids import Solids
from brainworks.arena.collision.trace import line_is_clear
from brainworks.arena.model import Arena
from brainworks.core.jit.calls import direct
from brainworks.core.jit.kernels import entry_point
from brainworks.core.jit.records import Array, Records
from brainworks.core.vec import Vec3, distance, xyz
from brainworks.nav.graph import AFLOAT, SIGHT_RAYS

CHEST: Final = 20.0  # u above an origin
FURTHEST: Final = 2400.0  # u; nobody notices a player beyond this


def find_sights(arena: Arena, spots: Records, goals: list[int]) -> NDArray[np.uint8]:
    """Count the clear rays between each two regions, with the doors and lifts at home."""
    sights = np.zeros((len(goals), len(goals)), np.uint8)
    direct(cast_sight_rays)(arena.solids, sample_points(spots, goals), sights)
    return sights.ravel()


def sample_points(spots: Records, goals: list[int]) -> NDArray[np.float64]:
    """Return a few points in each region: its goal, and then each as far as can be from those."""
    origins = xyz(spots["origin"]) + np.array([0.0, 0.0, CHEST])
    regions = np.where(spots["kind"] <= AFLOAT, spots["region"], -1)
    points = np.repeat(origins[goals, None], SIGHT_RAYS, axis=1)
    for region, own in enumerate(points):
        members = origins[regions == region]
        for ray in range(1, SIGHT_RAYS if len(members) else 0):
            gaps = np.linalg.norm(members[:, None] - own[:ray], axis=-1)
            own[ray] = members[gaps.min(axis=1).argmax()]
    return points


@entry_point
def cast_sight_rays(
    solids: Solids, points: Array[Array[Array[float]]], sights: Array[Array[int]]
) -> None:
    for region in range(len(points)):
        sights[region][region] = SIGHT_RAYS
        for other in range(region):
            clear = 0
            for ray in range(SIGHT_RAYS):
                a, b = points[region][ray], points[other][ray]
                start, end = Vec3(a[0], a[1], a[2]), Vec3(b[0], b[1], b[2])
                clear += distance(start, end) < FURTHEST and line_is_clear(solids, start, end)
            sights[region][other] = sights[other][region] = clear
