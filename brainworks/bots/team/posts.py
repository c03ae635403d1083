"""Choosing places: where to guard, where to hide with the flag, and by which way to go in."""

import math
from typing import Final

from brainworks.bots.mind import GUARD, Bot, rng_key, set_goal, time_to
from brainworks.bots.team.places import has_passed, spot_after, stand_of
from brainworks.core import rng
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import load
from brainworks.nav.graph import (
    NOWHERE,
    goal_origin,
    is_safe_goal,
    region_at,
    region_of,
    time_between,
    visibility,
)
from brainworks.senses.team.state import OURS, THEIRS

GUARD_MS: Final = 6000  # at one post
HIDE_MS: Final = 2000
GUARD_RING: Final = 1.5  # s from the stand
APPROACH: Final = 2.5  # s from the stand, on the way to the other: whence attackers come
TIME_COST: Final = 0.12  # of being in full view, for each second of the way to a post
WHIM: Final = 0.3  # likewise, at most, so that a post cannot be foretold
WAY_DRAWS: Final = 24
LEAST_LEG: Final = 0.35  # of the shortest way, before a via and after it


@kernel
def take_post(bot: Bot, kind: int) -> None:
    """Make a place near the stand the purpose. `kind` is GUARD or HIDE_FLAG."""
    plan, now = bot.mind.team_plan, bot.percept.time
    if now >= plan.post_until or plan.post_kind != kind:
        held = widen(plan.post) if plan.post_kind == kind else NOWHERE
        plan.post, plan.post_kind = _best_post(bot, kind == GUARD, held), kind
        plan.post_until = now + (GUARD_MS if kind == GUARD else HIDE_MS)
    set_goal(bot.mind.purpose, kind, widen(plan.post), goal_origin(bot.nav, widen(plan.post)))


@kernel
def _best_post(bot: Bot, guarding: bool, held: int) -> int:
    """A guard must see the stand. A carrier shuns the sight of it, of the way in and of enemies."""
    nav = bot.nav
    home = stand_of(bot, OURS)
    key = rng_key(bot.percept, rng.TEAM_PLAY)
    start = widen(nav.header.goal_spots[home])
    approach = region_of(nav, spot_after(bot, start, stand_of(bot, THEIRS), APPROACH))
    reach = GUARD_RING if guarding else 1.0 * bot.mind.traits.team_tuning.hide_reach
    best, least = home, math.inf
    for region in range(nav.header.goal_count):
        if time_between(nav, home, region) > reach or not is_safe_goal(nav, region):
            continue
        cost = TIME_COST * (time_to(bot, region) + time_between(nav, region, home))
        cost += WHIM * rng.uniform(key, region) * (guarding or region != held)
        if guarding:
            cost += 1.0 * (region == home) - visibility(nav, region, home)
        else:
            cost += visibility(nav, region, home) + visibility(nav, region, approach)
            cost += _seen_by_enemies(bot, region)
        if cost < least:
            best, least = region, cost
    return best


@kernel
def _seen_by_enemies(bot: Bot, region: int) -> float:
    total = 0.0
    for enemy in bot.percept.enemies[: bot.percept.enemy_count]:
        total += visibility(bot.nav, max(region_at(bot.nav, load(enemy.origin)), 0), region)
    return total


@kernel
def way_in(bot: Bot) -> int:
    """Return the region to head for next, on a way to their stand that is drawn for each attack."""
    plan, stand = bot.mind.team_plan, stand_of(bot, THEIRS)
    if not plan.way_chosen:
        plan.via, plan.way_chosen = _draw_via(bot, stand), True
    if has_passed(bot, widen(plan.via), stand):
        plan.via = NOWHERE
    return stand if plan.via == NOWHERE else widen(plan.via)


@kernel
def _draw_via(bot: Bot, stand: int) -> int:
    key, shortest = rng_key(bot.percept, rng.TEAM_PLAY), time_to(bot, stand)
    longest = shortest * (1.0 + bot.mind.traits.team_tuning.way_slack)
    for draw in range(WAY_DRAWS):
        via = rng.pick(key, -1 - draw, bot.nav.header.goal_count)
        first, second = time_to(bot, via), time_between(bot.nav, via, stand)
        midway = min(first, second) >= LEAST_LEG * shortest
        if midway and first + second <= longest and is_safe_goal(bot.nav, via):
            return via
    return NOWHERE
