"""Item pickup: keeps a plan of what to fetch up to date, and says where that leads next."""

import math
from typing import Final

from brainworks.arena.level import NO_ITEM, item_origin
from brainworks.bots.items.needs import nearest_useful_item, time_to_item, usefulness
from brainworks.bots.items.plan_search import best_plan, is_finished, search_step
from brainworks.bots.items.resources import effective_health
from brainworks.bots.items.stops import open_search
from brainworks.bots.items.survey import NO_CLUSTER
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import CHASE, DROPPED_ITEM, ITEM, Bot, Errand, set_goal
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import distance, load
from brainworks.nav.graph import UNREACHABLE

SEARCH_MS: Final = 500  # between searches, if nothing upsets the plan
UPSET: Final = 25.0  # effective health lost since the last search began
GRAB_TIME: Final = 1.0  # s; a useful item this near is taken without a thought
EARLY: Final = 2.0  # s; a bot does not wait longer than this for an item
SAME_DROP: Final = 64.0  # u


@kernel
def plan_pickups(bot: Bot) -> None:
    """Take one step of the search, or begin another."""
    errands, search, me = bot.mind.errands, bot.mind.search, bot.percept.me
    hurt = effective_health(1.0 * me.health, 1.0 * me.armor) < search.start.first_toughness - UPSET
    if not errands.searching and (hurt or bot.percept.time >= errands.review_at):
        open_search(bot)
        errands.searching, errands.review_at = True, bot.percept.time + SEARCH_MS
    if errands.searching:
        search_step(search)
        errands.searching = not is_finished(search)
        if not errands.searching or errands.done >= errands.length:
            _adopt(bot)


@kernel
def _adopt(bot: Bot) -> None:
    errands, search = bot.mind.errands, bot.mind.search
    plan = best_plan(search)
    copy_record(errands.reasons, search.tried)
    errands.done, errands.length = 0, plan.length
    for step in range(plan.length):
        stop, errand = search.stops[plan.stops[step]], errands.stops[step]
        errand.cluster, errand.region = stop.cluster, stop.region
        copy_record(errand.place, stop.place)


@kernel
def go_for_item(bot: Bot) -> bool:
    """Make an item the goal, and tell whether any deserves that."""
    mind, errands = bot.mind, bot.mind.errands
    if mind.sent_for > 0:
        return _fetch(bot, mind.sent_for - 1)
    chasing = mind.purpose.kind == CHASE
    simple = not mind.traits.prediction and not chasing
    if _fetch(bot, nearest_useful_item(bot, UNREACHABLE if simple else GRAB_TIME)):
        return True
    if not mind.traits.prediction or (chasing and not mind.traits.detours):
        return False
    while errands.done < errands.length:
        if _run_errand(bot, errands.stops[errands.done]):
            return True
        errands.done += 1
        errands.review_at = 0
    return False


@kernel
def _fetch(bot: Bot, index: int) -> bool:
    if index != NO_ITEM:
        place = item_origin(bot.level.plan.items[index], bot.level.plan, bot.percept.placement)
        set_goal(bot.mind.goal, ITEM, widen(bot.nav.chart.item_goals[index]), place)
        bot.mind.goal.item_index = index
    return index != NO_ITEM


@kernel
def _run_errand(bot: Bot, errand: Errand) -> bool:
    if errand.cluster != NO_CLUSTER:
        return _fetch(bot, _next_in_cluster(bot, errand.cluster))
    for drop in bot.percept.drops[: bot.percept.drop_count]:
        if distance(load(drop.origin), load(errand.place)) < SAME_DROP:
            set_goal(bot.mind.goal, DROPPED_ITEM, errand.region, load(drop.origin))
            return True
    return False


@kernel
def _next_in_cluster(bot: Bot, cluster: int) -> int:
    """Return the item that can be had soonest."""
    best, least, index = NO_ITEM, math.inf, bot.survey.clusters[cluster].first_item
    while index != NO_ITEM:
        item, time = bot.level.plan.items[index], time_to_item(bot, index)
        wait = (expected_at(bot, index) - bot.percept.time) / 1000.0
        wanted = usefulness(bot.percept.me, item.kind, item.amount) > 0.0
        if wanted and wait <= time + EARLY and max(time, wait) < min(least, UNREACHABLE):
            best, least = index, max(time, wait)
        index = bot.survey.items[index].next_item
    return best
