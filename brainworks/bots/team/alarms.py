"""Acting on news of hidden enemies, much of which comes from teammates."""

from typing import Final

from brainworks.bots.mind import CHASE, Bot, rng_key, set_goal, time_to
from brainworks.bots.team.places import has_passed, meeting_region, spot_after, stand_of
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import (
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    is_safe_goal,
    locate,
    region_at,
    region_of,
    time_between,
    travel_time,
)
from brainworks.senses.percept import Enemy
from brainworks.senses.team.state import OURS

NEWS_LIFE: Final = 3.0  # s for which an enemy's place is worth acting on
DANGER_REACH: Final = 2.5  # s from an enemy, beyond which a place is clear of it
FORESIGHT: Final = 5  # s of a way that are weighed
REVIEW_MS: Final = 600
BYPASS_DRAWS: Final = 20
FIRST_DRAW: Final = -100  # apart from the draws of posts and of ways in
LEAST_LEG: Final = 1.0  # s to a new bypass
LOYALTY: Final = 0.5  # s, in favour of the bypass that is being taken


@kernel
def _age_of(bot: Bot, enemy: Enemy) -> float:
    return (bot.percept.time - enemy.noticed_at) / 1000.0


@kernel
def head_off(bot: Bot) -> bool:
    """Go to meet the enemy who is reckoned nearest to our stand, on its way there."""
    home, nearest = stand_of(bot, OURS), NOWHERE
    least = 1.0 * bot.mind.traits.team_tuning.alarm_reach
    for enemy in bot.percept.enemies[: bot.percept.enemy_count]:
        if _age_of(bot, enemy) < NEWS_LIFE:
            spot = spot_after(bot, locate(bot.nav, load(enemy.origin)), home, _age_of(bot, enemy))
            if travel_time(bot.nav, spot, home) < least:
                nearest, least = spot, travel_time(bot.nav, spot, home)
    if nearest != NOWHERE:
        region = meeting_region(bot, nearest, home)
        set_goal(bot.mind.purpose, CHASE, region, goal_origin(bot.nav, region))
    return nearest != NOWHERE


@kernel
def way_home(bot: Bot) -> int:
    """Return the region for a carrier to head for next, so as to keep clear of known enemies."""
    plan, now, home = bot.mind.team_plan, bot.percept.time, stand_of(bot, OURS)
    held = widen(plan.bypass) - 1
    is_stale = now > plan.bypass_chosen_at + 2 * REVIEW_MS
    if held != NOWHERE and (is_stale or has_passed(bot, held, home)):
        held = NOWHERE
    if now >= plan.bypass_chosen_at + REVIEW_MS:
        held, plan.bypass_chosen_at = _best_bypass(bot, held, home), now
    plan.bypass = held + 1
    return home if held == NOWHERE else held


@kernel
def _best_bypass(bot: Bot, held: int, home: int) -> int:
    best, least = NOWHERE, _cost_by(bot, home, home)
    kept = UNREACHABLE if held == NOWHERE else _cost_by(bot, held, home) - LOYALTY
    if kept < least:
        best, least = held, kept
    key = rng_key(bot.percept, rng.TEAM_PLAY)
    for draw in range(BYPASS_DRAWS * (least > time_to(bot, home))):
        via = rng.pick(key, FIRST_DRAW - draw, bot.nav.header.goal_count)
        may_gain = time_to(bot, via) + time_between(bot.nav, via, home) < least
        if may_gain and time_to(bot, via) > LEAST_LEG and is_safe_goal(bot.nav, via):
            cost = _cost_by(bot, via, home)
            if cost < least:
                best, least = via, cost
    return best


@kernel
def _cost_by(bot: Bot, via: int, home: int) -> float:
    """Return the seconds of a way, and more for each that it spends near an enemy."""
    first, spot, danger = time_to(bot, via), widen(bot.mind.travel.spot), 0.0
    if spot == NOWHERE or first >= UNREACHABLE:
        return UNREACHABLE
    for second in range(FORESIGHT):
        spot = spot_after(bot, spot, via if second < first else home, 1.0)
        danger += _danger_in(bot, region_of(bot.nav, spot))
    caution = bot.mind.traits.team_tuning.carry_caution
    return first + time_between(bot.nav, via, home) + caution * danger


@kernel
def _danger_in(bot: Bot, region: int) -> float:
    danger = 0.0
    for enemy in bot.percept.enemies[: bot.percept.enemy_count]:
        if _age_of(bot, enemy) < NEWS_LIFE:
            gap = time_between(bot.nav, region_at(bot.nav, load(enemy.origin)), region)
            danger += max(0.0, 1.0 - gap / DANGER_REACH)
    return danger
