"""Where a hidden enemy may be: guesses that run along the routes, until a look rules them out."""

from typing import Final

from brainworks.arena.kinds import KINDS, WEAPON
from brainworks.arena.level import spawn_choices
from brainworks.arena.modes import CAPTURE_THE_FLAG, RESPAWNS
from brainworks.bots.belief.kit import credit_item
from brainworks.bots.belief.state import NO_MAJOR, PARTICLES, EnemyBelief, Particle
from brainworks.bots.mind import Bot, own_region
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import Vec3, distance, dot, flat, load, store, sub, unit
from brainworks.nav.graph import (
    NO_ROUTE,
    NOWHERE,
    ROUTE_TIME_UNIT,
    Nav,
    locate,
    region_of,
    route_of,
    travel_time,
    visibility,
)
from brainworks.senses.gaze import gaze_of, in_field
from brainworks.sim.ruleset import rules_of

ITEM_DRAWS: Final = 3  # of which an enemy is taken to go for the best
BIG_ITEM_APPEAL: Final = 0.5  # against 1 for a gun that it lacks
LEAST_APPEAL: Final = 0.05
NEARNESS: Final = 0.8  # s added to the way to each
MOMENTUM: Final = 0.6  # more appeal for what lies ahead of it, and less for what lies behind
LINGERING: Final = 0.1  # the chance that it stays where it is
LINGER_MS: Final = 1500
FIRST_STEP_MS: Final = 150
FOOTSTEP_RANGE: Final = 110.0  # u within which it would have been heard
SPAWN_DRAWS: Final = 8


@kernel
def pin(bot: Bot, belief: EnemyBelief, place: Vec3, velocity: Vec3, time: int) -> None:
    """Take in news of where the enemy is."""
    spot = locate(bot.nav, place)
    belief.news_at, belief.alive_at = time, min(belief.alive_at, time)
    store(belief.place, place)
    store(belief.velocity, velocity)
    if spot != NOWHERE:
        belief.count = 1
        _put(bot.nav, belief.particles[0], spot)
        store(belief.particles[0].origin, place)


@kernel
def spread(bot: Bot, belief: EnemyBelief, key: int) -> None:
    """Move the guesses on, and replace those that the bot can see to be wrong."""
    if belief.count == 1:
        for index in range(PARTICLES - 1, -1, -1):
            copy_record(belief.particles[index], belief.particles[0])
            _set_off(bot, belief, belief.particles[index], belief.news_at, rng.mix(key, index))
        belief.count = PARTICLES
    for index in range(belief.count):
        if belief.particles[index].leaves_at <= bot.percept.time:
            _advance(bot, belief, belief.particles[index], rng.mix(key, PARTICLES + index))
    if belief.count > 0 and bot.percept.time >= belief.alive_at and not bot.percept.me.body.dead:
        _rule_out(bot, belief, rng.mix(key, -1))


@kernel
def expect_respawn(bot: Bot, belief: EnemyBelief, knows_corpse: bool, key: int) -> None:
    """A new life begins at a spot of its team's, or in the half furthest from the corpse."""
    with_flags, theirs = rules_of(bot.percept).mode == CAPTURE_THE_FLAG, 1 - bot.percept.team.side
    entities, corpse = bot.level.entities, load(belief.place)
    belief.count = PARTICLES
    store(belief.velocity, Vec3(0.0, 0.0, 0.0))
    for index in range(PARTICLES):
        own, spawn = rng.mix(key, index), 0
        for draw in range(SPAWN_DRAWS):
            spawn = rng.pick(own, -1 - draw, entities.spawn_count)
            if with_flags:
                if entities.spawns[spawn].uses & RESPAWNS[theirs]:
                    break
            elif not knows_corpse or _is_in_far_half(bot, spawn, corpse):
                break
        _put(bot.nav, belief.particles[index], max(0, widen(bot.nav.header.spawn_spots[spawn])))
        _set_off(bot, belief, belief.particles[index], belief.alive_at, own)


@kernel
def _is_in_far_half(bot: Bot, spawn: int, corpse: Vec3) -> bool:
    entities, further = bot.level.entities, 0
    gap = distance(load(entities.spawns[spawn].origin), corpse)
    for other in range(entities.spawn_count):
        further += distance(load(entities.spawns[other].origin), corpse) > gap
    return further < spawn_choices(entities.spawn_count)


@kernel
def _put(nav: Nav, particle: Particle, spot: int) -> None:
    particle.spot, particle.region = spot, region_of(nav, spot)
    copy_record(particle.origin, nav.spots[spot].origin)


@kernel
def _set_off(bot: Bot, belief: EnemyBelief, particle: Particle, time: int, key: int) -> None:
    """Guess what the enemy wants next: to wait, to attack, or an item."""
    whim = rng.uniform(key, 0)
    particle.major, particle.leaves_at = NO_MAJOR, time + FIRST_STEP_MS
    if whim < LINGERING:
        particle.goal, particle.leaves_at = particle.region, time + LINGER_MS
    elif whim < LINGERING + bot.mind.traits.tuning.aggression:
        particle.goal = own_region(bot)
    elif bot.survey.major_count == 0:
        particle.goal = rng.pick(key, 1, bot.nav.header.goal_count)
    else:
        highest = -1.0
        for draw in range(ITEM_DRAWS):
            major = rng.pick(key, 1 + draw, bot.survey.major_count)
            appeal = _appeal(bot, belief, particle, widen(bot.survey.majors[major]))
            if appeal > highest:
                highest, particle.major = appeal, major
        particle.goal = bot.nav.header.item_goals[bot.survey.majors[particle.major]]


@kernel
def _appeal(bot: Bot, belief: EnemyBelief, particle: Particle, index: int) -> float:
    item = bot.level.entities.items[index]
    time = travel_time(bot.nav, widen(particle.spot), widen(bot.nav.header.item_goals[index]))
    if KINDS[item.kind].family == WEAPON:
        want = 1.0 - belief.owns[item.kind]
    else:
        want = BIG_ITEM_APPEAL * (bot.percept.items[index].due <= bot.percept.time + 1000.0 * time)
    way = unit(flat(sub(load(item.origin), load(particle.origin))))
    ahead = dot(way, unit(load(belief.velocity)))
    return (want + LEAST_APPEAL) * (1.0 + MOMENTUM * ahead) / (time + NEARNESS)


@kernel
def _advance(bot: Bot, belief: EnemyBelief, particle: Particle, key: int) -> None:
    nav, goal = bot.nav, widen(particle.goal)
    while particle.leaves_at <= bot.percept.time:
        route = route_of(nav, widen(particle.spot), goal)
        if route.time == 0 or route.time == NO_ROUTE:
            if route.time == 0 and particle.major != NO_MAJOR:
                _take(bot, belief, widen(bot.survey.majors[particle.major]))
            _set_off(bot, belief, particle, bot.percept.time, key)
            return
        saved = widen(route.time) - widen(route_of(nav, widen(route.ahead), goal).time)
        particle.leaves_at += int(1000.0 * ROUTE_TIME_UNIT * max(1, saved))
        _put(nav, particle, widen(route.ahead))


@kernel
def _take(bot: Bot, belief: EnemyBelief, index: int) -> None:
    if bot.percept.items[index].due <= bot.percept.time:
        credit_item(belief, widen(bot.level.entities.items[index].kind), 1.0 / PARTICLES, 0)


@kernel
def _rule_out(bot: Bot, belief: EnemyBelief, key: int) -> None:
    gaze, here, left = gaze_of(bot.percept.me.body), own_region(bot), PARTICLES
    for index in range(PARTICLES - 1, -1, -1):
        particle = belief.particles[index]
        place, open_share = load(particle.origin), visibility(bot.nav, here, widen(particle.region))
        if open_share == 0.0:
            continue
        noticed = in_field(gaze, place) or distance(gaze.eye, place) < FOOTSTEP_RANGE
        if noticed and rng.uniform(key, index) < open_share**2:
            left -= 1
            copy_record(particle, belief.particles[left])
    for index in range(left, PARTICLES):
        particle, own = belief.particles[index], rng.mix(key, PARTICLES + index)
        if left > 0:
            copy_record(particle, belief.particles[rng.pick(own, -1, left)])
        else:  # every guess was wrong, so it could be anywhere
            anywhere = rng.pick(own, -1, bot.nav.header.goal_count)
            _put(bot.nav, particle, widen(bot.nav.header.goal_spots[anywhere]))
        _set_off(bot, belief, particle, max(bot.percept.time, particle.leaves_at * (left > 0)), own)
