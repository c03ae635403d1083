"""Items on a mission: the one that is worth most, less what the delay is taken to cost."""

from typing import Final

from brainworks.arena.level import NO_ITEM
from brainworks.bots.items.control import rough_worth
from brainworks.bots.items.needs import USEFUL, is_left_to_teammate, usefulness
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import CHASE, GUARD, HIDE_FLAG, JOIN, TAKE_FLAG, Bot, time_to, uses
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.nav.graph import time_between
from brainworks.senses.team.state import THEIRS
from brainworks.sim.status import ON_STAND

REVIEW_MS: Final = 500
FURTHEST: Final = 5.0  # s to an item
TURNING: Final = 0.15  # s that any detour costs
LOYALTY: Final = 0.4  # s, in favour of the item that is being fetched


@kernel
def item_on_the_way(bot: Bot) -> int:
    plan, now = bot.mind.team_plan, bot.percept.time
    if now >= plan.detour_until or (plan.detour > 0 and not _is_there(bot, plan.detour - 1)):
        plan.detour, plan.detour_until = 1 + _best_item(bot), now + REVIEW_MS
    return plan.detour - 1


@kernel
def _is_there(bot: Bot, index: int) -> bool:
    time = time_to(bot, widen(bot.nav.header.item_goals[index]))
    return expected_at(bot, index) <= bot.percept.time + 1000.0 * time


@kernel
def _best_item(bot: Bot) -> int:
    entities, goal = bot.level.entities, bot.mind.purpose.region
    (haste, leash), direct = _terms(bot), time_to(bot, goal)
    best, highest = NO_ITEM, 0.0
    for index in range(entities.item_count * uses(bot, bot.mind.traits.fetching)):
        item, region = entities.items[index], widen(bot.nav.header.item_goals[index])
        time = time_to(bot, region)
        if time > FURTHEST or usefulness(bot.percept.me, item.kind, item.amount) < USEFUL:
            continue
        onward = time_between(bot.nav, region, goal)
        delay = (
            time + onward - direct + TURNING - LOYALTY * (index == bot.mind.team_plan.detour - 1)
        )
        if onward < max(leash, direct) and _is_there(bot, index):
            # Of two items on the way, the nearer comes first.
            gain = (rough_worth(bot, item.kind, item.amount) - haste * delay) / (1.0 + time)
            if gain > highest and not is_left_to_teammate(bot, index):
                best, highest = index, gain
    return best


@kernel
def _terms(bot: Bot) -> tuple[float, float]:
    """Return what a second costs, and how far from its purpose the bot may stray."""
    kind, tuning = bot.mind.purpose.kind, bot.mind.traits.team_tuning
    if kind == GUARD or kind == HIDE_FLAG:
        reach = tuning.guard_reach if kind == GUARD else tuning.hide_reach
        waiting = time_to(bot, bot.mind.purpose.region) < reach
        return 1.0 * (tuning.guard_haste if waiting else tuning.escort_haste), 1.0 * reach
    if bot.percept.me.has_flag:
        haste = tuning.carry_haste
    elif kind == CHASE:
        haste = tuning.chase_haste
    elif bot.percept.team.flag_beliefs[THEIRS].state == ON_STAND and (
        kind == TAKE_FLAG or kind == JOIN
    ):
        haste = tuning.attack_haste
    else:
        haste = tuning.escort_haste if kind == JOIN else tuning.recover_haste
    return 1.0 * haste, 2.0 * FURTHEST
