"""Staying alive on dangerous ground: off deadly edges, out of lava, and up for air."""

from typing import Final

from brainworks.arena.solids import LAVA, SLIME
from brainworks.bots.mind import AIR, Bot, own_origin, set_goal
from brainworks.bots.take_off import NOT_LEAPING
from brainworks.core.kernels import kernel
from brainworks.core.records import widen
from brainworks.core.vec import (
    Vec3,
    along,
    dot,
    flat,
    length,
    load,
    raised,
    scale,
    store,
    sub,
    unit,
)
from brainworks.nav.graph import (
    AFLOAT,
    BEARINGS,
    NO_GATE,
    NOWHERE,
    UNREACHABLE,
    WALK,
    goal_origin,
    route_of,
    spot_at,
    travel_time,
)
from brainworks.nav.steering import bearing_nearest, is_plain, keys_for
from brainworks.sim.water import SUBMERGED

STOPPING: Final = 0.14  # s of the present velocity, which braking uses up
SKID_STOPPING: Final = 0.3
SLOW: Final = 40.0  # u/s
EDGING: Final = 160.0  # u/s
OVERHANG: Final = 4.0  # u past the middle of the last spot before an edge
WRIGGLE: Final = 256.0  # u that a hop to get unstuck may cover
SPARE_BREATH: Final = 2.0  # s
DEEP_BREATH_MS: Final = 6000  # with more left than this, air is not worth a thought


@kernel
def mind_footing(bot: Bot) -> None:
    """Overrule whatever the other faculties chose, if it would end in the void or in lava."""
    travel, body, origin = bot.mind.travel, bot.percept.me.body, own_origin(bot.percept)
    spot = bot.nav.spots[travel.spot]
    if body.liquid & (LAVA | SLIME):
        _overrule(bot, raised(unit(flat(sub(load(spot.origin), origin))), 1.0))
        store(travel.bearing, unit(flat(load(travel.direction))))
        travel.jump, travel.haul_until = True, bot.percept.time + 100
    elif travel.committed or travel.leap_phase != NOT_LEAPING or spot.kind == AFLOAT:
        return
    elif body.on_ground:
        _keep_off_edges(bot)
    elif spot.brink and spot_at(bot.nav, Vec3(origin.x, origin.y, spot.origin.z)) == NOWHERE:
        _overrule(bot, flat(sub(load(spot.origin), origin)))


@kernel
def _overrule(bot: Bot, direction: Vec3) -> None:
    store(bot.mind.travel.direction, unit(direction) if length(direction) > 1.0 else direction)
    bot.mind.travel.jump = bot.mind.travel.committed = bot.mind.hop.active = False


@kernel
def _keep_off_edges(bot: Bot) -> None:
    travel, body = bot.mind.travel, bot.percept.me.body
    wish = load(travel.direction)
    velocity = flat(load(body.velocity))
    slide = scale(velocity, SKID_STOPPING if body.knocked_back else STOPPING)
    if length(velocity) > SLOW and _leads_over_edge(bot, slide):
        onward = scale(
            wish, 0.0 if _leads_over_edge(bot, scale(wish, EDGING * STOPPING)) else EDGING
        )
        _overrule(bot, keys_for(body, onward))
    elif bot.percept.time < travel.wriggle_until and _leads_over_edge(bot, scale(wish, WRIGGLE)):
        _overrule(bot, flat(sub(load(bot.nav.spots[travel.spot].origin), own_origin(bot.percept))))


@kernel
def _leads_over_edge(bot: Bot, slide: Vec3) -> bool:
    """Follow the spots along a slide, and tell whether it leaves the route over an edge."""
    nav, index = bot.nav, bot.mind.travel.spot
    end = along(own_origin(bot.percept), slide, 1.0)
    for _ in range(8):
        spot = nav.spots[index]
        rest = flat(sub(end, load(spot.origin)))
        if dot(rest, unit(slide)) <= OVERHANG or length(rest) < 0.5 * nav.chart.cell:
            return False
        bearing = bearing_nearest(rest)
        if (spot.edges >> bearing) & 1:
            return not _route_leaves_from(bot, index, bearing)
        if not is_plain(spot.links[bearing]):
            return False
        index = widen(spot.links[bearing].to)
    return False


@kernel
def _route_leaves_from(bot: Bot, index: int, bearing: int) -> bool:
    region = bot.mind.goal.region
    if not 0.0 < travel_time(bot.nav, index, region) < UNREACHABLE or bot.mind.dodge.way != 0:
        return False
    slot = route_of(bot.nav, index, region).link
    link = bot.nav.spots[index].links[slot]
    harmless = not bot.nav.spots[index].brink and link.gate == NO_GATE
    return link.kind != WALK and (harmless or (slot % BEARINGS == bearing and link.gate == NO_GATE))


@kernel
def go_for_air(bot: Bot) -> bool:
    """Make the nearest air the goal once breath is short, and tell whether it is."""
    me, nav = bot.percept.me, bot.nav
    left = me.breath_ends - bot.percept.time
    if me.body.water_level < SUBMERGED or left > DEEP_BREATH_MS:
        return False
    if bot.mind.goal.kind == AIR:
        return True
    best, least = NOWHERE, UNREACHABLE
    for goal in range(nav.chart.goal_count):
        time = travel_time(nav, bot.mind.travel.spot, goal)
        if time < least and not nav.spots[nav.chart.goal_spots[goal]].airless:
            best, least = goal, time
    if best == NOWHERE or least + SPARE_BREATH < left / 1000.0:
        return False
    set_goal(bot.mind.goal, AIR, best, goal_origin(nav, best))
    return True
