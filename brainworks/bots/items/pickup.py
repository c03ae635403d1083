"""Item pickup: keeps a plan of what to fetch up to date, and says where that leads next."""

import math
from typing import Final

from brainworks.arena.level import NO_ITEM, item_origin
from brainworks.bots.items.first_aid import first_aid
from brainworks.bots.items.needs import (
    is_left_to_teammate,
    nearest_useful_item,
    time_to_item,
    usefulness,
)
from brainworks.bots.items.plan_search import (
    SHORTEST_SHELF_LIFE,
    best_plan,
    is_finished,
    search_step,
    seconds_to_review,
)
from brainworks.bots.items.resources import effective_health
from brainworks.bots.items.stops import open_search
from brainworks.bots.items.survey import NO_CLUSTER
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import CHASE, DROPPED_ITEM, ITEM, Bot, PickupStop, set_goal, uses
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import copy_record, widen
from brainworks.core.vec import distance, load
from brainworks.nav.graph import UNREACHABLE

UPSET: Final = 25.0  # effective health lost since the last search began
GRAB_TIME: Final = 1.0  # s; a useful item this near is taken without a thought
EARLY: Final = 2.0  # s; a bot does not wait longer than this for an item
SAME_DROP: Final = 64.0  # u


@kernel
def plan_pickups(bot: Bot) -> None:
    """Take one step of the search, or begin another."""
    pickup_plan, search, me = bot.mind.pickup_plan, bot.mind.search, bot.percept.me
    toughness = effective_health(1.0 * me.health, 1.0 * me.armor)
    hurt = toughness < pickup_plan.toughness - UPSET
    due = hurt or bot.percept.time >= pickup_plan.review_at
    if not pickup_plan.searching and (due or _sees_new_drop(bot)):
        open_search(bot)
        pickup_plan.searching, pickup_plan.toughness = True, toughness
        pickup_plan.searched_at, pickup_plan.patience = bot.percept.time, search.terms.patience
        pickup_plan.drops_weighed = 0
        for index in range(search.stop_count):
            pickup_plan.drops_weighed += search.tried.clusters[index] == NO_CLUSTER
        pickup_plan.review_at = bot.percept.time + int(1000.0 * seconds_to_review(search))
    if pickup_plan.searching:
        search_step(search)
        pickup_plan.searching = not is_finished(search)
        if not pickup_plan.searching or pickup_plan.done >= pickup_plan.length:
            _adopt(bot)


@kernel
def _sees_new_drop(bot: Bot) -> bool:
    """Tell whether more drops were seen since the latest search than it weighed."""
    percept, unweighed = bot.percept, 0
    since = bot.mind.pickup_plan.searched_at
    for drop in percept.drops[: percept.drop_count]:
        unweighed += drop.seen_at > since
    if unweighed == 0 or percept.time < since + 1000.0 * SHORTEST_SHELF_LIFE:
        return False
    return unweighed > bot.mind.pickup_plan.drops_weighed


@kernel
def _adopt(bot: Bot) -> None:
    pickup_plan, search = bot.mind.pickup_plan, bot.mind.search
    plan = best_plan(search)
    copy_record(pickup_plan.reasons, search.tried)
    pickup_plan.done, pickup_plan.length = 0, plan.length
    for step in range(plan.length):
        found, stop = search.stops[plan.stops[step]], pickup_plan.stops[step]
        stop.cluster, stop.region = found.cluster, found.region
        copy_record(stop.place, found.place)


@kernel
def go_for_item(bot: Bot) -> bool:
    """Make an item the goal, and tell whether any deserves that."""
    mind, pickup_plan = bot.mind, bot.mind.pickup_plan
    if mind.sent_for > 0:
        return fetch(bot, mind.sent_for - 1)
    if not uses(bot, mind.traits.fetching):
        return False
    chasing = mind.purpose.kind == CHASE
    simple = not uses(bot, mind.traits.prediction) and not chasing
    grab_time = 1.0 * mind.traits.tuning.grab_time if uses(bot, mind.traits.control) else GRAB_TIME
    if fetch(
        bot,
        nearest_useful_item(bot, UNREACHABLE if simple and not mind.sweep.active else grab_time),
    ):
        return True
    if mind.sweep.active:
        return False
    if not uses(bot, mind.traits.prediction) or (chasing and not mind.traits.detours):
        return False
    while pickup_plan.done < pickup_plan.length:
        if _run_errand(bot, pickup_plan.stops[pickup_plan.done]):
            return True
        pickup_plan.done += 1
        pickup_plan.review_at = 0
    return False


@kernel
def go_for_first_aid(bot: Bot) -> None:
    if uses(bot, bot.mind.traits.fetching):
        fetch(bot, first_aid(bot))


@kernel
def fetch(bot: Bot, index: int) -> bool:
    if index != NO_ITEM:
        place = item_origin(
            bot.level.entities.items[index], bot.level.entities, bot.percept.placement
        )
        set_goal(bot.mind.goal, ITEM, widen(bot.nav.header.item_goals[index]), place)
        bot.mind.goal.item_index = index
    return index != NO_ITEM


@kernel
def _run_errand(bot: Bot, stop: PickupStop) -> bool:
    if stop.cluster != NO_CLUSTER:
        return fetch(bot, _next_in_cluster(bot, stop.cluster))
    for drop in bot.percept.drops[: bot.percept.drop_count]:
        if distance(load(drop.origin), load(stop.place)) < SAME_DROP:
            set_goal(bot.mind.goal, DROPPED_ITEM, stop.region, load(drop.origin))
            return True
    return False


@kernel
def _next_in_cluster(bot: Bot, cluster: int) -> int:
    """Return the item that can be had soonest."""
    early = max(EARLY, 2.0 * bot.mind.pickup_plan.patience)
    best, least, index = NO_ITEM, math.inf, bot.survey.clusters[cluster].first_item
    while index != NO_ITEM:
        item, time = bot.level.entities.items[index], time_to_item(bot, index)
        wait = (expected_at(bot, index) - bot.percept.time) / 1000.0
        wanted = usefulness(bot.percept.me, item.kind, item.amount) > 0.0
        if (
            wanted
            and wait <= time + early
            and max(time, wait) < min(least, UNREACHABLE)
            and not is_left_to_teammate(bot, index)
        ):
            best, least = index, max(time, wait)
        index = bot.survey.items[index].next_item
    return best
