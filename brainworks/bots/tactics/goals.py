"""Where to go: after an enemy, in search of one, or roaming. Items may come first."""

import math
from typing import Final

from brainworks.bots.items.pickup import fetch, go_for_first_aid, go_for_item
from brainworks.bots.items.survey import Survey
from brainworks.bots.mind import (
    CHASE,
    IDLE,
    NO_ENEMY,
    ROAM,
    SEARCH,
    Bot,
    is_on_mission,
    own_origin,
    plays_for_flags,
    rng_key,
    set_goal,
    time_to,
    uses,
)
from brainworks.bots.movement.footing import go_for_air
from brainworks.bots.movement.movers import go_to_opener
from brainworks.bots.movement.rocket_jumping import go_by_rocket_jump
from brainworks.bots.tactics.cover import retreat
from brainworks.bots.tactics.hunting import hunt
from brainworks.bots.tactics.sweeping import sweep
from brainworks.bots.team.courtesy import join_teammate
from brainworks.bots.team.detours import item_on_the_way
from brainworks.bots.team.missions import choose_mission
from brainworks.bots.trace_budget import sees_through
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record
from brainworks.core.vec import distance, dot, flat, load, raised, sub, unit
from brainworks.nav.graph import (
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    is_safe_goal,
    region_at,
)
from brainworks.senses.percept import Enemy
from brainworks.sim.physics.body import STANDING_EYE, eye_of

FOUND_NOBODY: Final = 64.0  # u from an enemy's last known place
ARRIVED: Final = 0.3  # s from a region's middle
SEARCH_REACH: Final = (0.6, 2.5)  # s away, where a vanished enemy may have got to
SEARCH_DRAWS: Final = 24
MOST_SEARCH_DRAWS: Final = 256  # in a large arena, few of the regions are near
SEARCH_LOOKS: Final = 4
SEARCH_MS: Final = 3000
ROAM_MS: Final = 30_000
CAMP_MS: Final = 6000


@kernel
def choose_goal(bot: Bot) -> None:
    if go_for_air(bot) or go_to_opener(bot):
        return
    if plays_for_flags(bot):
        choose_mission(bot)
    if is_on_mission(bot):
        fetching = fetch(bot, item_on_the_way(bot))
    else:
        _choose_purpose(bot)
        fetching = go_for_item(bot)
    if not fetching:
        copy_record(bot.mind.goal, bot.mind.purpose)
    go_for_first_aid(bot)
    go_by_rocket_jump(bot)


@kernel
def _choose_purpose(bot: Bot) -> None:
    mind, traits = bot.mind, bot.mind.traits
    if sweep(bot):
        return
    if uses(bot, traits.fight_choice) and not mind.fight.pressing and not bot.percept.alone:
        retreat(bot)
        return
    hidden = mind.focus.target == NO_ENEMY and not bot.percept.alone
    if hidden and traits.chasing and uses(bot, traits.searching) and hunt(bot):
        return
    if not (_chase(bot) or _search(bot) or (bot.percept.in_team and join_teammate(bot))):
        _roam(bot)


@kernel
def _chase(bot: Bot) -> bool:
    """Head for where the quarry was last known to be, and tell whether there is a way."""
    mind = bot.mind
    if mind.focus.quarry == NO_ENEMY:
        return False
    enemy = bot.percept.enemies[mind.focus.quarry]
    place = load(enemy.origin)
    region = region_at(bot.nav, place)
    if not enemy.in_sight:
        # A sound's blur may have put the place inside a wall.
        near = distance(place, own_origin(bot.percept)) < FOUND_NOBODY
        if near or (enemy.heard and time_to(bot, region) < ARRIVED):
            mind.focus.searched_at = enemy.noticed_at
            _pick_hiding_place(bot, enemy)
            return False
        if not mind.traits.chasing:
            return False
    if time_to(bot, region) >= UNREACHABLE:
        return False
    set_goal(mind.purpose, CHASE, region, place)
    return True


@kernel
def _pick_hiding_place(bot: Bot, enemy: Enemy) -> None:
    """Choose a place nearby that is hidden from here, best of all the way the enemy went."""
    roaming, eye = bot.mind.roaming, eye_of(bot.percept.me.body)
    key, course = rng_key(bot.percept, rng.ROAMING), unit(flat(load(enemy.velocity)))
    highest, looks = -math.inf, 0
    for draw in range(MOST_SEARCH_DRAWS):
        if draw >= SEARCH_DRAWS and looks > 0:
            break
        region = rng.pick(key, 1 + draw, bot.nav.header.goal_count)
        place = raised(goal_origin(bot.nav, region), STANDING_EYE)
        promise = dot(course, unit(flat(sub(place, eye))))
        in_reach = SEARCH_REACH[0] < time_to(bot, region) < SEARCH_REACH[1]
        if (
            in_reach
            and promise > highest
            and looks < SEARCH_LOOKS
            and is_safe_goal(bot.nav, region)
        ):
            looks += 1
            promise -= 2.0 * sees_through(bot, eye, place)
            if promise > highest:
                highest, roaming.search_region = promise, region
                roaming.search_until = bot.percept.time + SEARCH_MS


@kernel
def _search(bot: Bot) -> bool:
    roaming = bot.mind.roaming
    if bot.percept.time >= roaming.search_until or not bot.mind.traits.chasing:
        return False
    region = roaming.search_region
    if not ARRIVED < time_to(bot, region) < UNREACHABLE:
        roaming.search_until = 0
        return False
    set_goal(bot.mind.purpose, SEARCH, region, goal_origin(bot.nav, region))
    return True


@kernel
def _roam(bot: Bot) -> None:
    mind, roaming, now = bot.mind, bot.mind.roaming, bot.percept.time
    time = time_to(bot, roaming.region)
    if mind.traits.camping and time <= ARRIVED and now < roaming.until:
        roaming.until = min(roaming.until, now + CAMP_MS)
        set_goal(mind.purpose, IDLE, NOWHERE, own_origin(bot.percept))
        return
    if now >= roaming.until or not ARRIVED < time < UNREACHABLE:
        key = rng_key(bot.percept, rng.ROAMING)
        roaming.region, roaming.until = draw_destination(bot.survey, key), now + ROAM_MS
        if not ARRIVED < time_to(bot, roaming.region) < UNREACHABLE:
            region = rng.pick(key, 1, bot.nav.header.goal_count)
            roaming.region = region if is_safe_goal(bot.nav, region) else NOWHERE
    if time_to(bot, roaming.region) < UNREACHABLE:
        set_goal(mind.purpose, ROAM, roaming.region, goal_origin(bot.nav, roaming.region))
    else:
        set_goal(mind.purpose, IDLE, NOWHERE, own_origin(bot.percept))


@kernel
def draw_destination(survey: Survey, key: int) -> int:
    """Draw a cluster by its surplus, as good items are where enemies go. Return its goal."""
    left = rng.uniform(key, 0) * survey.total_surplus
    for cluster in survey.clusters[: survey.cluster_count]:
        left -= cluster.surplus
        if left < 0.0:
            return cluster.goal
    return NOWHERE
