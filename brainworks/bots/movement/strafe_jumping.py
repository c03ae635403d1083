"""Strafe jumping, by the same keys as a person: look down the way, hold forward and a side, hop."""

import math
from typing import Final

from brainworks.arena.collision.trace import Shape
from brainworks.bots.combat.enemy_choice import expects_quarry
from brainworks.bots.mind import Bot, is_dodging, own_origin
from brainworks.bots.movement.footing import hop_time
from brainworks.bots.movement.navigation import spot_ahead, walk_ahead
from brainworks.bots.trace_budget import feel
from brainworks.core.angles import heading, right_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import Vec3, along, dot, flat, length, load, raised, store, sub, unit
from brainworks.nav.steering import clear_run
from brainworks.sim.command import FULL
from brainworks.sim.physics.body import view_of
from brainworks.sim.physics.slide import STEP_HEIGHT

START_SPEED: Final = 240.0  # u/s
ON_COURSE: Final = math.cos(math.radians(15.0))
IN_VIEW: Final = math.cos(math.radians(25.0))  # the keys push 45° off the view, so it must be near
HOP: Final = 300.0  # u that one jump covers at full speed
LOOK_HOPS: Final = 4  # along the route
LEVEL: Final = 20.0  # u of rise or fall along the way, at most
HEADROOM: Final = Shape(Vec3(-19.0, -19.0, -24.0), Vec3(19.0, 19.0, 60.0))


@kernel
def plan_hop(bot: Bot) -> None:
    """Decide on the ground whether to make the next hop. In the air, see it through."""
    mind, hop, body = bot.mind, bot.mind.hop, bot.percept.me.body
    watching = expects_quarry(bot) or mind.scout.expects or mind.sweep.active
    if watching or mind.travel.committed or is_dodging(mind):
        hop.wanted = hop.active = False  # the view, or the keys, are needed
    elif body.on_ground:
        hop.wanted = mind.travel.plain and _way_is_open(bot)
        course = unit(flat(sub(load(hop.towards), own_origin(bot.percept))))
        hop.active = hop.wanted and dot(course, heading(view_of(body).yaw)) >= IN_VIEW
        mind.travel.jump = mind.travel.jump or hop.active


@kernel
def _way_is_open(bot: Bot) -> bool:
    origin, velocity = own_origin(bot.percept), flat(load(bot.percept.me.body.velocity))
    if length(velocity) <= START_SPEED:
        return False
    end = walk_ahead(bot, LOOK_HOPS)
    way = sub(end, origin)
    course = unit(flat(way))
    if length(flat(way)) < HOP or abs(way.z) > LEVEL or dot(course, unit(velocity)) < ON_COURSE:
        return False
    if clear_run(bot.nav, bot.mind.travel.spot, course, HOP) < HOP:
        return False
    reach = hop_time(bot) * length(velocity)
    by_edge = bot.nav.spots[spot_ahead(bot, LOOK_HOPS)].near_edge
    if by_edge and clear_run(bot.nav, bot.mind.travel.spot, unit(velocity), reach) < reach:
        return False
    start = raised(origin, STEP_HEIGHT)
    hit = feel(bot, HEADROOM, start, along(start, course, HOP))
    store(bot.mind.hop.towards, along(origin, course, 4.0 * HOP))
    return hit.fraction == 1.0 and not hit.start_solid


@kernel
def press_hop_keys(bot: Bot) -> None:
    """Hold forward, and the side key that bends the velocity back to the course."""
    course = unit(flat(sub(load(bot.mind.hop.towards), own_origin(bot.percept))))
    drifts_right = dot(load(bot.percept.me.body.velocity), right_of(course)) > 0.0
    bot.command.forward, bot.command.right = FULL, -FULL if drifts_right else FULL
