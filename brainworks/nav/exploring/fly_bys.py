"""Flights past items that hang in the air. Each is two links, with a spot at the item between."""

from typing import Final

from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import ZERO, dot, flat, length, load, sub, unit
from brainworks.nav.exploring import moves
from brainworks.nav.exploring.flights import deaths_nearby, has_reached, launch
from brainworks.nav.exploring.spots import SHAKY_COST_MS, set_link, spot_here
from brainworks.nav.exploring.trials import Explorer, fly_on, steer_on
from brainworks.nav.graph import (
    BEARINGS,
    COAST,
    FLOOR,
    FLY_BY,
    LAUNCH,
    LEAP,
    LINK_COUNT,
    NO_GATE,
    NOWHERE,
    STEER,
    STEER_LATE,
    Link,
    Nav,
    Spot,
)
from brainworks.nav.steering import bearing_of, run_up_of
from brainworks.sim.items.inventory import within_reach

LEAP_REACH: Final = 400.0  # u
MOST_IN_A_ROW: Final = 12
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
                    explorer, index, _free_slot(nav, spot), kind, through, deaths
                ):
                    return
    for index in range(through):
        spot = nav.spots[index]
        gap = flat(sub(place, load(spot.origin)))
        at_edge = spot.kind == FLOOR and not spot.roomy and spot.gate == NO_GATE
        for bearing in range(BEARINGS * (at_edge and length(gap) < LEAP_REACH)):
            slot, facing = BEARINGS + bearing, dot(bearing_of(bearing), unit(gap)) > TOWARDS
            usable = facing and not _is_fly_by(nav, spot.links[slot])
            if usable and _link(explorer, index, slot, LEAP, through, 0):
                return
    _join_a_flight(explorer, through)


@kernel
def _is_fly_by(nav: Nav, link: Link) -> bool:
    return link.to != NOWHERE and nav.spots[link.to].kind == FLY_BY


@kernel
def _free_slot(nav: Nav, spot: Spot) -> int:
    """If all are taken, the last that passes no item, as its landing is the most contrived."""
    spare = 0
    for slot in range(LINK_COUNT):
        if spot.links[slot].to == NOWHERE:
            return slot
        spare = spare if _is_fly_by(nav, spot.links[slot]) else slot
    return spare


@kernel
def _join_a_flight(explorer: Explorer, through: int) -> None:
    """Items that hang in a row may have only one flight between them."""
    nav = explorer.nav
    for spot in nav.spots[:through]:
        for slot in range(LINK_COUNT * (spot.kind != FLY_BY)):
            for position in range(MOST_IN_A_ROW * _is_fly_by(nav, spot.links[slot])):
                if _joins(explorer, spot, slot, through, position):
                    return


@kernel
def _joins(explorer: Explorer, start: Spot, slot: int, through: int, position: int) -> bool:
    """Split one leg of a flight at an item, if the whole flight still works that way."""
    spots, link = explorer.nav.spots, start.links[slot]
    split, going = link, _takes_off(explorer, start, slot, widen(link.kind))
    for leg in range(MOST_IN_A_ROW):
        if going and leg == position:
            split, going = link, _flies_past(explorer, widen(link.kind), spots[through])
        if going and _is_fly_by(explorer.nav, link):
            going = _flies_past(explorer, widen(link.kind), spots[link.to])
            link = spots[link.to].links[0]
        elif going and leg >= position:
            steer_on(explorer, widen(link.kind), spots[link.to])
            if has_reached(explorer, spots[link.to]):
                _split(split, spots[through], through)
            return split.to == through
        else:
            break
    return False


@kernel
def _split(leg: Link, spot: Spot, through: int) -> None:
    kind, half = STEER if leg.kind == LEAP else widen(leg.kind), widen(leg.cost) // 2
    set_link(spot.links[0], widen(leg.to), kind, half, NO_GATE)
    set_link(leg, through, widen(leg.kind), half, NO_GATE)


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
    return _takes_off(explorer, start, slot, kind) and _flies_past(explorer, kind, through)


@kernel
def _takes_off(explorer: Explorer, start: Spot, slot: int, kind: int) -> bool:
    bearing = slot % BEARINGS
    if kind != LEAP:
        launch(explorer, start)
        return True
    ran = moves.run_up(
        explorer, run_up_of(explorer.nav, start, bearing), load(start.origin), bearing
    )
    if ran:
        moves.take_off(explorer, bearing)
    return ran


@kernel
def _flies_past(explorer: Explorer, kind: int, through: Spot) -> bool:
    """Fly as far as an item, and tell whether it was within reach."""
    steer_on(explorer, kind, through)
    trial = explorer.trial
    return not trial.lost and within_reach(load(trial.body.origin), load(through.origin))
