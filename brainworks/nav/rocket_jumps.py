"""Chooses an arena's rocket jumps: to the items that no route reaches, and then short cuts."""

from collections.abc import Iterator
from typing import Final

import numpy as np
from numpy.typing import NDArray

from brainworks.core.jit.calls import direct
from brainworks.core.jit.records import Records, zeros
from brainworks.core.vec import xyz
from brainworks.nav.exploring.blast_jumps import first_rocket_jump
from brainworks.nav.exploring.trials import Explorer
from brainworks.nav.graph import (
    FLOOR,
    JUMPS_A_GOAL,
    MAX_ROCKET_JUMPS,
    NO_GATE,
    NO_ROUTE,
    NOWHERE,
    ROUTE_TIME_UNIT,
    RocketJump,
)

HIGHEST: Final = 270.0  # u of rise, at the usual gravity
USUAL_GRAVITY: Final = 800.0  # u/s²
LEAST_RISE: Final = 60.0  # u, for a short cut
LONGEST_CUT, LONGEST_NEEDED = 380.0, 760.0  # u across
TYPICAL_TIME: Final = 2.0  # s, with getting ready
LEAST_SAVING: Final = 2.0  # s
MOST_CUTS_TRIED: Final = 300
MOST_LANDINGS, MOST_TRIED = 48, 1500  # for an item

Indices = NDArray[np.int64]

_first_rocket_jump = direct(first_rocket_jump)


class JumpFinder:
    """Fills in the rocket jumps of an explorer's header. Its routes must be done."""

    def __init__(self, explorer: Explorer, reached: NDArray[np.bool_]) -> None:
        nav: Records = explorer.nav
        self._explorer, self._header, self._spots = explorer, nav.header, nav.spots
        self._times = nav.routes["time"].reshape(len(nav.spots), -1)
        self._origins, self._goal_spots = (
            xyz(nav.spots["origin"]),
            nav.header.goal_spots[: nav.header.goal_count],
        )
        self._firm = (
            (nav.spots["kind"] == FLOOR) & (nav.spots["gate"] == NO_GATE) & ~nav.spots["trapped"]
        )
        self._reached = reached
        self._highest = HIGHEST * USUAL_GRAVITY / explorer.entities.gravity
        self._saved = np.zeros((MAX_ROCKET_JUMPS, len(self._goal_spots)))  # s, by jump and goal

    def find(self, item_goals: Indices) -> None:
        for goal in np.unique(item_goals[item_goals != NOWHERE]).tolist():
            if not self._reached[self._goal_spots[goal]] and not self._saved[:, goal].any():
                self._add_first(self._ways_up_to(goal))
        for pair in self._short_cuts():
            self._add_first(pair)
        best = np.argsort(-self._saved, axis=0, kind="stable")[:JUMPS_A_GOAL]
        useful = np.take_along_axis(self._saved, best, axis=0) > 0.0
        self._header.goal_jumps[: best.size] = ((1 + best) * useful).T.ravel()

    def _seconds(self, spots: Indices | int) -> NDArray[np.float64]:
        """Return the time from some spots to every goal."""
        seconds: NDArray[np.float64] = self._times[spots] * ROUTE_TIME_UNIT
        return seconds

    def _ways_up_to(self, goal: int) -> Indices:
        """Return pairs of a start and a landing from which a route leads on, the nearest first."""
        landings = np.flatnonzero(self._firm & (self._times[:, goal] < NO_ROUTE))
        starts = np.flatnonzero(self._firm & self._reached & (self._spots["region"] != NOWHERE))
        landings = landings[:: max(1, len(landings) // MOST_LANDINGS)]
        across, rise = self._gaps(starts, landings)
        rows, columns = np.nonzero((across < LONGEST_NEEDED) & (rise < self._highest))
        effort = (across + np.abs(rise))[rows, columns] + 100.0 * ~self._spots["roomy"][
            landings[columns]
        ]
        order = np.argsort(effort, kind="stable")[:MOST_TRIED]
        return np.column_stack([starts[rows[order]], landings[columns[order]]])

    def _short_cuts(self) -> Iterator[Indices]:
        """Yield pairs of goals by what they would save, but none that a jump so far serves."""
        ends = self._goal_spots.astype(np.int64)
        usable = self._firm[ends] & self._reached[ends] & ~self._spots["brink"][ends]
        across, rise = self._gaps(ends, ends)
        possible = (across < LONGEST_CUT) & (rise > LEAST_RISE) & (rise < self._highest)
        saving = np.where(
            possible & usable & usable[:, None], self._seconds(ends) - TYPICAL_TIME, 0.0
        )
        for _ in range(MOST_CUTS_TRIED):
            start, landing = np.unravel_index(saving.argmax(), saving.shape)
            count = int(self._header.rocket_jump_count)
            if saving[start, landing] < LEAST_SAVING or count == MAX_ROCKET_JUMPS:
                return
            saving[start, landing] = 0.0
            yield np.array([[ends[start], ends[landing]]])
            if self._header.rocket_jump_count > count:
                detour = self._seconds(ends)[:, start, None] + self._seconds(ends[landing])
                saving = np.minimum(saving, detour)

    def _gaps(
        self, starts: Indices, ends: Indices
    ) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        gaps = self._origins[ends] - self._origins[starts, None]
        return np.hypot(gaps[..., 0], gaps[..., 1]), gaps[..., 2]

    def _add_first(self, pairs: Indices) -> None:
        found, count = zeros(RocketJump, 1), self._header.rocket_jump_count
        if (
            count == MAX_ROCKET_JUMPS
            or _first_rocket_jump(self._explorer, np.ascontiguousarray(pairs), found) == NOWHERE
        ):
            return
        jump = self._header.rocket_jumps[count] = found[0]
        self._header.rocket_jump_count += 1
        saved = self._seconds(jump.start) - self._seconds(jump.landing) - jump.cost / 1000
        self._saved[count] = np.where(saved > LEAST_SAVING, saved, 0.0)
