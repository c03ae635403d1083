"""Capture the flag: from a bot's role to where it goes."""

from typing import Final

from brainworks.bots.mind import (
    CARRY_FLAG,
    CHASE,
    GUARD,
    HIDE_FLAG,
    JOIN,
    TAKE_FLAG,
    Bot,
    own_origin,
    own_region,
    set_goal,
    time_to,
    uses,
)
from brainworks.bots.team.alarms import head_off, way_home
from brainworks.bots.team.flag_search import go_to_flag, seek_flag
from brainworks.bots.team.places import depth_of, meeting_region, reckoned_spot, stand_of
from brainworks.bots.team.posts import take_post, way_in
from brainworks.bots.team.roles import review_role
from brainworks.bots.team.state import BOTH_HOME
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import distance, load
from brainworks.nav.graph import (
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    region_at,
    region_of,
    time_between,
)
from brainworks.senses.percept import Enemy
from brainworks.senses.team.state import OURS, THEIRS
from brainworks.sim.command import ATTACK, DEFEND, ESCORT
from brainworks.sim.status import CARRIED, DROPPED, ON_STAND

FRESH_MS: Final = 1500  # for which news of an enemy is worth acting on
STANDOFF_MS: Final = 45_000  # after which a carrier goes for its own flag itself
HEEL: Final = 160.0  # u from its carrier, at which an escort stops
NEAR_CARRIER: Final = 1.5  # s within which an escort follows, and beyond which it meets
MEETING_MS: Final = 500


@kernel
def choose_mission(bot: Bot) -> None:
    """Set the purpose, or else leave the bot to roam."""
    review_role(bot)
    bot.mind.sweep.active = bot.mind.team_plan.roams = False
    role = bot.mind.team_plan.role
    if bot.percept.me.has_flag:
        _carry(bot)
    elif _seize_chance(bot):
        return
    elif role == DEFEND:
        _defend(bot)
    elif role == ESCORT and bot.percept.team.flag_beliefs[THEIRS].state == CARRIED:
        _escort(bot)
    elif role == ATTACK or role == ESCORT:
        _attack(bot)
    else:
        seek_flag(bot, OURS)


@kernel
def _defend(bot: Bot) -> None:
    """While both flags are home, the best defence is to hold the middle and its items."""
    mind, tuning, me = bot.mind, bot.mind.traits.team_tuning, bot.percept.me
    if _engage_near(bot, stand_of(bot, OURS), 1.0 * tuning.guard_reach) or head_off(bot):
        return
    at_large = mind.team_plan.situation == BOTH_HOME and not mind.traits.camping
    if at_large and me.health + me.armor > tuning.raiding_stack:
        _attack(bot)
    elif at_large and depth_of(bot, mind.travel.spot) < tuning.roam_depth:
        mind.team_plan.roams = True
    else:
        take_post(bot, GUARD)


@kernel
def _seize_chance(bot: Bot) -> bool:
    """Whatever the role: a flag that lies near, or their carrier in sight."""
    percept, reach = bot.percept, 1.0 * bot.mind.traits.team_tuning.grab_reach
    if percept.team.flag_beliefs[OURS].state == DROPPED and go_to_flag(bot, OURS, reach):
        return True
    if percept.team.flag_beliefs[THEIRS].state == DROPPED and go_to_flag(bot, THEIRS, reach):
        return True
    for enemy in percept.enemies[: percept.enemy_count]:
        if enemy.has_flag and enemy.in_sight:
            return _chase(bot, enemy)
    return go_to_flag(bot, THEIRS, reach)


@kernel
def _carry(bot: Bot) -> None:
    team, home = bot.percept.team, stand_of(bot, OURS)
    ours, reach = team.flag_beliefs[OURS], 1.0 * bot.mind.traits.team_tuning.grab_reach
    if ours.state == ON_STAND:
        region = way_home(bot)
        place = load(ours.origin) if region == home else goal_origin(bot.nav, region)
        set_goal(bot.mind.purpose, CARRY_FLAG, region, place)
    elif not go_to_flag(bot, OURS, reach):
        waited = bot.percept.time - max(ours.changed_at, team.flag_beliefs[THEIRS].changed_at)
        if team.teammate_count == 0 or waited > STANDOFF_MS:
            seek_flag(bot, OURS)
        else:
            take_post(bot, HIDE_FLAG)


@kernel
def _attack(bot: Bot) -> None:
    flag, home = bot.percept.team.flag_beliefs[THEIRS], stand_of(bot, OURS)
    reach = 1.0 * bot.mind.traits.team_tuning.home_reach * uses(bot, bot.mind.traits.roles)
    if flag.state == DROPPED:
        seek_flag(bot, THEIRS)
    elif not (time_to(bot, home) < reach and _engage_near(bot, home, reach)):
        region = way_in(bot)
        last_leg = region == stand_of(bot, THEIRS)
        place = load(flag.origin) if last_leg else goal_origin(bot.nav, region)
        set_goal(bot.mind.purpose, TAKE_FLAG, region, place)


@kernel
def _escort(bot: Bot) -> None:
    plan, percept, now = bot.mind.team_plan, bot.percept, bot.percept.time
    place = load(percept.team.flag_beliefs[THEIRS].origin)
    region = region_at(bot.nav, place)
    if _engage_near(bot, region, bot.mind.traits.team_tuning.escort_reach):
        return
    if distance(place, own_origin(percept)) < HEEL:
        region, place = own_region(bot), own_origin(percept)
    elif time_to(bot, region) > NEAR_CARRIER:
        if now >= plan.post_until or plan.post_kind != JOIN:
            spot = reckoned_spot(bot, THEIRS, now)
            plan.post = meeting_region(bot, spot, stand_of(bot, OURS))
            if plan.post == stand_of(bot, OURS) and spot != NOWHERE:
                plan.post = region_of(bot.nav, spot)
            plan.post_kind, plan.post_until = JOIN, now + MEETING_MS
        region, place = widen(plan.post), goal_origin(bot.nav, widen(plan.post))
    set_goal(bot.mind.purpose, JOIN, region, place)


@kernel
def _engage_near(bot: Bot, region: int, reach: float) -> bool:
    """Chase the first enemy that is known to be within some seconds of a region."""
    percept = bot.percept
    for enemy in percept.enemies[: percept.enemy_count]:
        if percept.time - enemy.noticed_at < FRESH_MS:
            gap = time_between(bot.nav, region_at(bot.nav, load(enemy.origin)), region)
            if gap < reach and _chase(bot, enemy):
                return True
    return False


@kernel
def _chase(bot: Bot, enemy: Enemy) -> bool:
    region = region_at(bot.nav, load(enemy.origin))
    reachable = time_to(bot, region) < UNREACHABLE
    if reachable:
        set_goal(bot.mind.purpose, CHASE, region, load(enemy.origin))
    return reachable
