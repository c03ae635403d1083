"""The traces behind the map: where its floors are, and how far level rays go."""

import math
from typing import Final, NamedTuple

import numpy as np

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, SOLID, Solids
from brainworks.arena.collision.trace import POINT, STANDING, line_is_clear, ray_end, trace
from brainworks.core.angles import heading
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array
from brainworks.core.vec import Vec3, along, distance, raised

NO_FLOOR: Final = math.inf
SPREAD: Final = 52.0  # u around a standing spot in which its floor is sought
RISE: Final = 28.0  # u by which that floor may be higher or lower
SAME_STOREY: Final = 40.0  # u
POOL_HEADROOM: Final = 96.0  # u
STEEPEST: Final = 0.6  # the least z of a floor's normal


class Grid(NamedTuple):
    west: float  # u
    north: float
    cell: float  # u


@entry_point
def find_floors(
    solids: Solids, spots: Array[Array[float]], grid: Grid, heights: Array[Array[Array[float]]]
) -> None:
    """Fill `heights` [rows, columns, storeys]. Only what lies near a spot counts, so no roofs."""
    reach = math.ceil(SPREAD / grid.cell)
    for index in range(len(spots)):
        spot = Vec3(spots[index][0], spots[index][1], spots[index][2])
        row, column = int((grid.north - spot.y) / grid.cell), int((spot.x - grid.west) / grid.cell)
        for j in range(max(row - reach, 0), min(row + reach + 1, len(heights))):
            for i in range(max(column - reach, 0), min(column + reach + 1, len(heights[j]))):
                _add_floor(heights[j][i], solids, spot, _place(grid, j, i, spot.z + STANDING.low.z))


@kernel
def _place(grid: Grid, row: int, column: int, z: float) -> Vec3:
    return Vec3(grid.west + (column + 0.5) * grid.cell, grid.north - (row + 0.5) * grid.cell, z)


@kernel
def _add_floor(storeys: Array[float], solids: Solids, spot: Vec3, foot: Vec3) -> None:
    for slot in range(len(storeys)):
        if abs(storeys[slot] - foot.z) < SAME_STOREY:
            return
        if storeys[slot] == NO_FLOOR:
            above = raised(foot, RISE)
            hit = trace(solids, POINT, above, raised(foot, -RISE), BLOCKS_PLAYERS)
            if (
                hit.normal.z > STEEPEST
                and not hit.start_solid
                and line_is_clear(solids, spot, above)
            ):
                storeys[slot] = above.z - 2.0 * RISE * hit.fraction
            return


@entry_point
def drop_covered(
    solids: Solids, grid: Grid, tops: Array[Array[float]], shown: Array[Array[bool]]
) -> None:
    """Map makers run one brush of lava under walls and whole buildings."""
    for j in range(len(tops)):
        for i in range(len(tops[j])):
            if shown[j][i]:
                top = _place(grid, j, i, np.float64(tops[j][i]) + 1.0)
                hit = trace(solids, POINT, top, raised(top, POOL_HEADROOM), SOLID)
                shown[j][i] = hit.fraction == 1.0 and not hit.start_solid


@entry_point
def cast_rays(
    solids: Solids, eye: Vec3, yaws: Array[float], reach: float, lengths: Array[float]
) -> None:
    for index in range(len(yaws)):
        end = along(eye, heading(np.float64(yaws[index])), reach)
        lengths[index] = distance(eye, ray_end(solids, eye, end))
