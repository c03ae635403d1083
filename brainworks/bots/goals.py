"""Where to go: for an item, after an enemy, or roaming."""

from typing import Final

from brainworks.bots.item_pickup import NO_ITEM, nearest_useful_item
from brainworks.bots.mind import CHASE, IDLE, ITEM, NO_ENEMY, ROAM, Bot, draws, own_origin
from brainworks.core import rng
from brainworks.core.kernels import kernel
from brainworks.core.records import widen
from brainworks.core.vec import Vec3, distance, load, store
from brainworks.nav.graph import UNREACHABLE, goal_origin, region_at, travel_time

GRAB_TIME: Final = 1.0  # s; an item this near is taken even in a fight
FOUND_NOBODY: Final = 64.0  # u from an enemy's last known place
CLOSE_ENOUGH: Final = 256.0  # u from a target
ROAM_ARRIVED: Final = 0.4  # s
ROAM_MS: Final = 30_000


@kernel
def choose_goal(bot: Bot) -> None:
    item, time = nearest_useful_item(bot)
    if time > GRAB_TIME and _chase(bot):
        return
    if item == NO_ITEM:
        _roam(bot)
        return
    region = widen(bot.nav.chart.item_goals[item])
    _set_goal(bot, ITEM, region, load(bot.level.plan.items[item].origin))
    bot.mind.goal.item_index = item


@kernel
def _set_goal(bot: Bot, kind: int, region: int, place: Vec3) -> None:
    goal = bot.mind.goal
    goal.kind, goal.region = kind, region
    store(goal.place, place)


@kernel
def _chase(bot: Bot) -> bool:
    """Head for where the quarry was last known to be, and tell whether there is a way."""
    focus = bot.mind.focus
    if focus.quarry == NO_ENEMY:
        return False
    enemy = bot.percept.enemies[focus.quarry]
    place = load(enemy.origin)
    region, gap = region_at(bot.nav, place), distance(place, own_origin(bot.percept))
    if not enemy.in_sight and gap < FOUND_NOBODY:
        focus.searched_at = enemy.noticed_at
        return False
    _set_goal(bot, IDLE if enemy.in_sight and gap < CLOSE_ENOUGH else CHASE, region, place)
    return travel_time(bot.nav, bot.mind.travel.spot, region) < UNREACHABLE


@kernel
def _roam(bot: Bot) -> None:
    goal, now = bot.mind.goal, bot.percept.time
    time = travel_time(bot.nav, bot.mind.travel.spot, goal.roam_region)
    if now >= goal.roam_until or not ROAM_ARRIVED < time < UNREACHABLE:
        goal.roam_region = rng.pick(draws(bot.percept, rng.ROAMING), 0, bot.nav.chart.goal_count)
        goal.roam_until = now + ROAM_MS
    _set_goal(bot, ROAM, goal.roam_region, goal_origin(bot.nav, goal.roam_region))
