"""The reward term named `errand`: running for a strong weapon, and with one, for armour."""

from typing import Final

from brainworks.arena.kinds import BFG, BIG_ITEMS, KINDS, LIGHTNING
from brainworks.arena.level import MapEntities
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import clamp, dot, flat, load, sub, unit
from brainworks.nav.graph import UNREACHABLE, Nav, locate, travel_time
from brainworks.nav.steering import next_waypoint
from brainworks.senses.percept import Percept
from brainworks.sim.items.inventory import can_take
from brainworks.sim.physics.movement import RUN_SPEED

LOW_SUPPLY: Final = 0.2  # of the rounds that come with a weapon
YELLOW_ARMOR, RED_ARMOR, MEGA_HEALTH = BIG_ITEMS


@kernel
def item_approach_speed(percept: Percept, entities: MapEntities, nav: Nav) -> float:
    """Return the player's speed along the route to the item that it needs, from -1 to 1."""
    body, has_strong_weapon = percept.me.body, False
    for weapon in range(LIGHTNING, BFG + 1):
        supplied = percept.me.ammo[weapon] >= LOW_SUPPLY * KINDS[weapon].amount
        has_strong_weapon = has_strong_weapon or (supplied and percept.me.owns[weapon] > 0)
    origin = load(body.origin)
    spot, best, least = locate(nav, origin), -1, UNREACHABLE
    for index in range(entities.item_count):
        kind = entities.items[index].kind
        guards = kind == YELLOW_ARMOR or kind == RED_ARMOR or kind == MEGA_HEALTH
        wanted = (
            guards and can_take(percept.me, kind) if has_strong_weapon else LIGHTNING <= kind <= BFG
        )
        if wanted and percept.items[index].due <= percept.time:
            time = travel_time(nav, spot, widen(nav.header.item_goals[index]))
            if time < least:
                best, least = index, time
    if best < 0 or body.dead:
        return 0.0
    way = next_waypoint(
        nav, spot, widen(nav.header.item_goals[best]), load(entities.items[best].origin)
    )
    return clamp(
        dot(load(body.velocity), unit(flat(sub(way.point, origin)))) / RUN_SPEED, -1.0, 1.0
    )
