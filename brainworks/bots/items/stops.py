"""Sets up the pickup search: the few clusters that are worth a thought, and the times between."""

import math
from typing import Final

from brainworks.arena.kinds import KINDS, WEAPON
from brainworks.arena.level import NO_ITEM
from brainworks.arena.modes import TEAM_DEATHMATCH
from brainworks.bots.items.control import LONGEST_ERRAND, rough_worth, set_duel_terms, weigh_stop
from brainworks.bots.items.experience import form_outlook
from brainworks.bots.items.needs import SHARING_RANGE, usefulness
from brainworks.bots.items.plan_search import (
    MAX_LOTS,
    MAX_STOPS,
    NO_STOP,
    Search,
    Stop,
    begin_search,
    set_usual_terms,
)
from brainworks.bots.items.resources import take_stock
from brainworks.bots.items.survey import NO_CLUSTER
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import CHASE, IDLE, NO_ENEMY, Bot, uses
from brainworks.bots.movement.rocket_jumping import quickest_way
from brainworks.bots.tactics.traffic import encounter_rate
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import Vec3, is_within, load, store
from brainworks.nav.graph import (
    NOWHERE,
    UNREACHABLE,
    goal_origin,
    locate,
    time_between,
    travel_time,
)
from brainworks.sim.items.inventory import can_take, within_reach
from brainworks.sim.ruleset import respawn_of, rules_of

LEAST_WORTH: Final = 0.1  # points, so that a holdable or a box nearby is considered too
NEW_WEAPON_WORTH: Final = 0.5  # points more
LONGEST_WAIT: Final = 10.0  # s; an item due later than this is not planned for
TEAMMATE_DEMAND: Final = 0.25  # the chance in each period that one nearby comes for an item
NEAR_ENEMY: Final = 1.0  # s from an enemy in sight, within which the fight will go on


@kernel
def open_search(bot: Bot) -> None:
    mind, search, percept = bot.mind, bot.mind.search, bot.percept
    take_stock(search.start, percept.me, percept.time)
    form_outlook(search.outlook, mind.history, percept, mind.contact_seconds)
    here = widen(bot.nav.spots[mind.travel.spot].region)
    goal = here if mind.purpose.kind == IDLE else mind.purpose.region
    search.contact = 1.0 if mind.focus.target != NO_ENEMY else _contact(bot, here)
    search.goal_contact = 1.0 if mind.purpose.kind == CHASE else _contact(bot, goal)
    search.goal_time = _known(travel_time(bot.nav, mind.travel.spot, goal))
    search.average_value, search.stop_count = bot.survey.average_value, 0
    set_usual_terms(search.terms)
    if uses(bot, mind.traits.control):
        set_duel_terms(bot, search)
    _offer_clusters(bot, search)
    _offer_drops(bot, search)
    search.present_stop = NO_STOP
    for index in range(search.stop_count):
        stop = search.stops[index]
        if stop.cluster != NO_CLUSTER:
            _stock(bot, stop)
        search.tried.clusters[index] = stop.cluster
        search.tried.drop_kinds[index] = stop.lots[0].kind
        stop.contact = stop.demand = _contact(bot, stop.region)
        stop.friendly_demand = _friendly_demand(bot, stop)
        stop.opens_in = stop.risk = stop.toll = 0.0
        stop.to_goal = time_between(bot.nav, stop.region, goal) if goal != NOWHERE else 0.0
        if search.terms.by_gain:
            weigh_stop(bot, stop)
        for other in range(search.stop_count):
            stop.to_stop[other] = time_between(bot.nav, stop.region, search.stops[other].region)
        if _is_next(bot, stop.cluster, stop.region):
            search.present_stop = index
    begin_search(search)


@kernel
def _known(time: float) -> float:
    return time if time < UNREACHABLE else 0.0


@kernel
def _contact(bot: Bot, region: int) -> float:
    mind, survey = bot.mind, bot.survey
    fighting = mind.focus.target != NO_ENEMY and mind.purpose.kind == CHASE
    if fighting and time_between(bot.nav, mind.purpose.region, region) < NEAR_ENEMY:
        return 1.0
    territory = widen(survey.territory[max(region, 0)])
    return encounter_rate(mind.traffic, territory, survey.cluster_count, bot.percept.opponents)


@kernel
def _friendly_demand(bot: Bot, stop: Stop) -> float:
    team, left = bot.percept.team, 1.0
    for mate in team.teammates[: team.teammate_count if bot.percept.in_team else 0]:
        if not mate.dead and is_within(load(mate.origin), load(stop.place), SHARING_RANGE):
            left *= 1.0 - TEAMMATE_DEMAND
    return 1.0 - left


@kernel
def _is_next(bot: Bot, cluster: int, region: int) -> bool:
    pickup_plan = bot.mind.pickup_plan
    first = pickup_plan.stops[pickup_plan.done % len(pickup_plan.stops)]
    return pickup_plan.done < pickup_plan.length and (first.cluster, first.region) == (
        cluster,
        region,
    )


@kernel
def _offer_clusters(bot: Bot, search: Search) -> None:
    entities, survey, now = bot.level.entities, bot.survey, bot.percept.time
    for cluster in range(survey.cluster_count):
        goal, index = survey.clusters[cluster].goal, survey.clusters[cluster].first_item
        appeal = 0.0
        while index != NO_ITEM:
            item = entities.items[index]
            if expected_at(bot, index) - now < 1000.0 * LONGEST_WAIT:
                appeal += _appeal(bot, item.kind, item.amount, survey.items[index].worth)
            index = survey.items[index].next_item
        if appeal > 0.0:
            _offer(bot, search, cluster, goal, goal_origin(bot.nav, goal), appeal)


@kernel
def _offer_drops(bot: Bot, search: Search) -> None:
    for drop in bot.percept.drops[: bot.percept.drop_count]:
        place, amount = load(drop.origin), KINDS[drop.kind].amount
        spot = locate(bot.nav, place)
        if spot == NOWHERE or not within_reach(load(bot.nav.spots[spot].origin), place):
            continue
        appeal = LEAST_WORTH + _appeal(bot, drop.kind, amount, NEW_WEAPON_WORTH)
        slot = _offer(bot, search, NO_CLUSTER, widen(bot.nav.spots[spot].region), place, appeal)
        if slot != NO_STOP:
            stop = search.stops[slot]
            stop.lot_count, lot = 1, stop.lots[0]
            lot.kind, lot.dropped, lot.due, lot.value, lot.respawn = drop.kind, True, 0.0, 0.0, 0.0
            lot.bonus = 0.0
            # How long a dropped powerup has left does not show.
            lot.amount = amount if KINDS[drop.kind].family == WEAPON else 0.5 * amount


@kernel
def _appeal(bot: Bot, kind: int, amount: int, worth: float) -> float:
    """A rough guess at an item's use. It only decides what the search gets to look at."""
    me = bot.percept.me
    if bot.mind.search.terms.by_gain:
        return rough_worth(bot, kind, amount)
    unarmed = KINDS[kind].family == WEAPON and me.ammo[KINDS[kind].which] * me.owns[kind] == 0
    return usefulness(me, kind, amount) * (max(worth, LEAST_WORTH) + NEW_WEAPON_WORTH * unarmed)


@kernel
def _offer(bot: Bot, search: Search, cluster: int, region: int, place: Vec3, appeal: float) -> int:
    """Add a stop, in place of the least promising if there is no room. Return its slot."""
    time, purpose = quickest_way(bot, region)[0], bot.mind.purpose
    trap = purpose.kind != IDLE and time_between(bot.nav, region, purpose.region) >= UNREACHABLE
    if time >= (LONGEST_ERRAND if search.terms.by_gain else UNREACHABLE) or trap:
        return NO_STOP
    priority = math.inf if _is_next(bot, cluster, region) else appeal / (1.0 + time)
    slot = search.stop_count
    if slot == MAX_STOPS:
        slot = 0
        for index in range(MAX_STOPS):
            if search.stops[index].priority < search.stops[slot].priority:
                slot = index
        if search.stops[slot].priority >= priority:
            return NO_STOP
    search.stop_count = max(search.stop_count, slot + 1)
    stop = search.stops[slot]
    stop.cluster, stop.region, stop.priority, stop.from_here = cluster, region, priority, time
    store(stop.place, place)
    return slot


@kernel
def _stock(bot: Bot, stop: Stop) -> None:
    """List the cluster's items that the bot could take as it is now."""
    index, stop.lot_count = bot.survey.clusters[stop.cluster].first_item, 0
    while index != NO_ITEM and stop.lot_count < MAX_LOTS:
        item, due = bot.level.entities.items[index], expected_at(bot, index)
        if due != NEVER and _is_worth_listing(bot, item.kind, item.amount):
            lot = stop.lots[stop.lot_count]
            stop.lot_count += 1
            lot.kind = item.kind
            lot.amount = item.amount
            lot.dropped = rules_of(bot.percept).mode == TEAM_DEATHMATCH
            lot.due = (due - bot.percept.time) / 1000.0
            lot.respawn = max(respawn_of(rules_of(bot.percept), item), 0) / 1000.0
            lot.value, lot.bonus = bot.survey.items[index].value, 0.0
        index = bot.survey.items[index].next_item


@kernel
def _is_worth_listing(bot: Bot, kind: int, amount: int) -> bool:
    """Where merit goes by gain, a stop that gives nothing could pass for a short cut."""
    me = bot.percept.me
    return (
        usefulness(me, kind, amount) > 0.0 if bot.mind.search.terms.by_gain else can_take(me, kind)
    )
