"""Flights past items that hang in the air. Each is two links, with a spot at the item between."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, dot, flat, length, load, sub, unit
from brainworks.nav.exploring import moves
from brainworks.nav.exploring.flights import deaths_nearby, has_reached, launch
from brainworks.nav.exploring.spots import SHAKY_COST_MS, set_link, spot_here
from brainworks.nav.exploring.trials import Explorer, fly_on, steer_on
from brainworks.nav.graph import (
    BEARINGS,
    COAST,
    FLOOR,
    LAUNCH,
    LEAP,
    LINK_COUNT,
    NO_GATE,
    NOWHERE,
    STEER,
    STEER_LATE,
    Spot,
)
from brainworks.nav.steering import bearing_of, run_up_of
from brainworks.sim.items.inventory import within_reach

LEAP_REACH: Final = 400.0  # u
TOWARDS: Final = 0.9  # the cosine between a leap's bearing and the item's


@kernel
def link_fly_by(explorer: Explorer, through: int) -> None:
    """Add the first flight that takes an item and lands. Safe pads come first, and leaps last."""
    nav, place = explorer.nav, load(explorer.nav.spots[through].origin)
    for deaths in (0, 4):
        for index in range(through):
            spot = nav.spots[index]
            for kind in (STEER, STEER_LATE, COAST):
                if spot.kind == LAUNCH and _link(
                    explorer, index, _free_slot(spot), kind, through, deaths
                ):
                    return
    for index in range(through):
        spot = nav.spots[index]
        gap = flat(sub(place, load(spot.origin)))
        at_edge = spot.kind == FLOOR and not spot.roomy and spot.gate == NO_GATE
        for bearing in range(BEARINGS * (at_edge and length(gap) < LEAP_REACH)):
            facing = dot(bearing_of(bearing), unit(gap)) > TOWARDS
            if facing and _link(explorer, index, BEARINGS + bearing, LEAP, through, 0):
                return


@kernel
def _free_slot(spot: Spot) -> int:
    """The last slot if all are taken, as its landing is the most contrived."""
    slot = 0
    while slot < LINK_COUNT - 1 and spot.links[slot].to != NOWHERE:
        slot += 1
    return slot


@kernel
def _link(
    explorer: Explorer, index: int, slot: int, kind: int, through: int, most_deaths: int
) -> bool:
    spots, trial = explorer.nav.spots, explorer.trial
    for way in range(1 + BEARINGS):
        if not _passes(explorer, spots[index], slot, kind, spots[through]):
            return False
        first_leg = trial.milliseconds
        fly_on(explorer, bearing_of(way) if way > 0 else ZERO)
        reached = NOWHERE if trial.lost else spot_here(explorer)
        for onward in (STEER, COAST):
            if reached == NOWHERE or not _passes(
                explorer, spots[index], slot, kind, spots[through]
            ):
                continue
            steer_on(explorer, onward, spots[reached])
            if not has_reached(explorer, spots[reached]):
                continue
            second_leg, deaths = trial.milliseconds - first_leg, 0
            if kind != LEAP:
                deaths = deaths_nearby(
                    explorer, spots[index], kind, spots[through], onward, spots[reached]
                )
            if deaths <= most_deaths:
                set_link(
                    spots[index].links[slot],
                    through,
                    kind,
                    first_leg + SHAKY_COST_MS * deaths,
                    NO_GATE,
                )
                set_link(spots[through].links[0], reached, onward, second_leg, NO_GATE)
                return True
    return False


@kernel
def _passes(explorer: Explorer, start: Spot, slot: int, kind: int, through: Spot) -> bool:
    """Fly as far as the item, and tell whether it was within reach."""
    trial, bearing = explorer.trial, slot % BEARINGS
    if kind != LEAP:
        launch(explorer, start)
    elif moves.run_up(
        explorer, run_up_of(explorer.nav, start, bearing), load(start.origin), bearing
    ):
        moves.take_off(explorer, bearing)
    else:
        return False
    steer_on(explorer, kind, through)
    return not trial.lost and within_reach(load(trial.body.origin), load(through.origin))
