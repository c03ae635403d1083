"""Lays the world's hierarchy and planes out again, so that eight can be tested at once."""

import itertools
from typing import Final

import numpy as np

from brainworks.arena.collision.bvh import padded_area
from brainworks.arena.collision.solids import FACET, NO_PARENT, Placement, Solids, WideBvhNode
from brainworks.core.jit.records import Records, zeros
from brainworks.core.jit.simd import LANES

MAX_DEPTH: Final = 8  # a search keeps the lanes left in each wide node above it in one word
BOX_SIDES: Final = 6

Run = tuple[
    int, int, int
]  # the first of some leaves, how many, and their node; -1 if they share none


def solids_of(nodes: Records, planes: Records, placement: Placement) -> Solids:
    return Solids(nodes, planes, _build_forks(nodes), _build_sides(nodes, planes), placement)


def _build_sides(nodes: Records, planes: Records) -> Records:
    leaves = nodes[nodes["plane_count"] > 0]
    first, count = (
        leaves[key].repeat(leaves["plane_count"]) for key in ("first_plane", "plane_count")
    )
    sides, place = np.zeros(4 * len(planes) + LANES, np.float32), 3 * first + np.arange(len(planes))
    for row, values in enumerate([*(planes["normal"][axis] for axis in "xyz"), planes["offset"]]):
        sides[place + row * count] = values
    return sides


def _build_forks(nodes: Records) -> Records:
    """Leaves keep their order, so that ties between brushes fall as in the narrow hierarchy."""
    skips = nodes["skip"].tolist()
    numbers = np.flatnonzero(nodes["plane_count"][: skips[0]])
    areas = padded_area(
        np.column_stack([nodes["high"][a] - nodes["low"][a] for a in "xyz"]).astype(float)
    ).tolist()
    pending, cells = [((0, len(numbers), 0), NO_PARENT, 0)], []
    for index, (run, _, depth) in enumerate(pending):
        for lane, member in enumerate(_members(run, skips, areas, depth)):
            first, count, _ = member
            cells.append((index, lane, first, first + count, len(pending)))
            pending += [(member, index, depth + 1)] * (count > 1)
    row, lane, first, end, child = np.array(cells).T
    wide_nodes, leaves = zeros(WideBvhNode, len(pending)), nodes[np.append(numbers, 0)]

    def over_runs(join: np.ufunc, values: Records) -> Records:
        return join.reduceat(values, np.column_stack([first, end]).ravel())[::2]

    for (side, join), axis in itertools.product(
        [("low", np.minimum), ("high", np.maximum)], range(3)
    ):
        wide_nodes[side][row, axis * LANES + lane] = over_runs(join, leaves[side]["xyz"[axis]])
    wide_nodes["contents"][row, lane] = over_runs(np.bitwise_or, leaves["contents"])
    wide_nodes["children"][row, lane] = np.where(end - first > 1, child, ~numbers[first])
    wide_nodes["parent"] = [parent for _, parent, _ in pending]
    is_box = (leaves["plane_count"] == BOX_SIDES) & (leaves["contents"] & FACET == 0)
    np.add.at(wide_nodes["plain"], row, (is_box[first] & (end - first == 1)) << lane)
    return wide_nodes


def _members(run: Run, skips: list[int], areas: list[float], depth: int) -> list[Run]:
    """Split a run in up to eight, so that the wide nodes below are few and full."""
    first, count, node = run
    if count <= LANES or node < 0 or count > LANES ** (MAX_DEPTH - 1 - depth):
        cuts = sorted({first + count * lane // LANES for lane in range(LANES + 1)})
        return [(start, end - start, -1) for start, end in itertools.pairwise(cuts)]
    members = [run]
    while len(members) < LANES:
        lane = max(
            range(len(members)), key=lambda at: (members[at][1] > LANES) * areas[members[at][2]]
        )
        first, count, node = members[lane]
        if count <= LANES:
            break
        left = (skips[node + 1] - node) // 2
        members[lane : lane + 1] = (
            (first, left, node + 1),
            (first + left, count - left, skips[node + 1]),
        )
        members = _merged(members)
    for first, count, node in sorted(members, key=lambda member: member[1]):
        if len(members) + count - 1 <= LANES:  # its leaves fit here, and need no wide node
            lane = members.index((first, count, node))
            members[lane : lane + 1] = [(leaf, 1, -1) for leaf in range(first, first + count)]
    return members


def _merged(members: list[Run]) -> list[Run]:
    joined = members[:1]
    for member in members[1:]:
        if joined[-1][1] + member[1] <= LANES:
            joined[-1] = joined[-1][0], joined[-1][1] + member[1], -1
        else:
            joined.append(member)
    return joined
