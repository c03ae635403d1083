"""The reward terms `errand`, `arming` and `armoring`: running for weapons and for armour."""

from typing import Final

from brainworks.arena.kinds import BFG, BIG_ITEMS, KINDS, LIGHTNING, PLASMA, RAILGUN
from brainworks.arena.level import NO_ITEM, MapEntities
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, clamp, dot, flat, load, sub, unit
from brainworks.nav.graph import UNREACHABLE, Nav, locate, travel_time
from brainworks.nav.steering import next_waypoint
from brainworks.senses.percept import Percept
from brainworks.sim.items.inventory import can_take
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import Status

FAR: Final = 5.0  # s from a weapon, beyond which it is no further
LOW_SUPPLY: Final = 0.2  # of the rounds that come with a weapon
STRONG: Final = 1 << LIGHTNING | 1 << RAILGUN | 1 << PLASMA | 1 << BFG  # a bit for each weapon
RAPID: Final = STRONG & ~(1 << RAILGUN)  # a beginner holds the trigger down, which wastes a rail


@kernel
def has_one_of(weapons: int, me: Status) -> bool:
    found = False
    for weapon in range(LIGHTNING, BFG + 1):
        supplied = me.ammo[weapon] >= LOW_SUPPLY * KINDS[weapon].amount
        found = found or (supplied and me.owns[weapon] > 0 and weapons >> weapon & 1 == 1)
    return found


@kernel
def nearest_item(kinds: int, percept: Percept, entities: MapEntities, nav: Nav, spot: int) -> int:
    """Return the nearest that is believed to be there. `kinds` has a bit for each kind."""
    best, least = NO_ITEM, UNREACHABLE
    for index in range(entities.item_count):
        if kinds >> entities.items[index].kind & 1 and percept.items[index].due <= percept.time:
            time = travel_time(nav, spot, widen(nav.header.item_goals[index]))
            if time < least:
                best, least = index, time
    return best


@kernel
def useful_armor(me: Status) -> int:
    """Return a bit for each of the big armours and the mega health that the player can take."""
    kinds = 0
    for kind in BIG_ITEMS:
        kinds |= can_take(me, kind) << kind
    return kinds


@kernel
def needed_kinds(weapons: int, me: Status) -> int:
    """Return the weapons, or with one of them, armour."""
    return useful_armor(me) if has_one_of(weapons, me) else weapons


@kernel
def time_to_weapon(percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the seconds to the nearest rapid weapon, which is 0 if the player has one."""
    if has_one_of(RAPID, percept.me):
        return 0.0
    spot = locate(nav, load(percept.me.body.origin))
    item = nearest_item(RAPID, percept, entities, nav, spot)
    if item == NO_ITEM:
        return FAR
    return min(travel_time(nav, spot, widen(nav.header.item_goals[item])), FAR)


@kernel
def errand_speed(percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the speed towards a strong weapon, or with one, towards armour."""
    return _approach_speed(needed_kinds(STRONG, percept.me), percept, entities, nav)


@kernel
def armoring_speed(percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the speed towards armour, unless a strong weapon is needed and the arena has one."""
    if not has_one_of(STRONG, percept.me):
        for index in range(entities.item_count):
            if STRONG >> entities.items[index].kind & 1:
                return 0.0
    return _approach_speed(useful_armor(percept.me), percept, entities, nav)


@kernel
def _approach_speed(kinds: int, percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the player's speed along the route to the nearest such item, from -1 to 1."""
    spot = locate(nav, load(percept.me.body.origin))
    best = nearest_item(kinds, percept, entities, nav, spot)
    if best == NO_ITEM:
        return 0.0
    goal, place = widen(nav.header.item_goals[best]), load(entities.items[best].origin)
    return speed_towards(percept, nav, spot, goal, place)


@kernel
def speed_towards(percept: Percept, nav: Nav, spot: int, goal: int, place: Vec3) -> float:
    body = percept.me.body
    if body.dead:
        return 0.0
    way = unit(flat(sub(next_waypoint(nav, spot, goal, place).point, load(body.origin))))
    return clamp(dot(load(body.velocity), way) / rules_of(percept).run_speed, -1.0, 1.0)
