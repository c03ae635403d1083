"""Respawn timing. A bot keeps exact time on a few clusters, and has a rough feel for the rest."""

from typing import Final

from brainworks.bots.items.survey import NO_CLUSTER
from brainworks.bots.mind import ITEM, Bot, Timer
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen

GRACE_MS: Final = 5000  # for which a timer outlasts the respawn
ROUGH_DELAY: Final = 0.5  # of its respawn time: how much later an untimed item is expected


@kernel
def time_pickups(bot: Bot) -> None:
    """Start a timer for each pickup that was noticed this tick, if it deserves one."""
    percept = bot.percept
    if percept.pickup_noticed_at != percept.time:
        return
    for index in range(bot.level.entities.item_count):
        belief, cluster = percept.items[index], bot.survey.items[index].cluster
        if belief.fresh and cluster != NO_CLUSTER:
            _start_timer(bot, cluster)


@kernel
def _start_timer(bot: Bot, cluster: int) -> None:
    """Take the cluster's own timer, or else a lapsed one, or else that of a lesser cluster."""
    timers, wanted = bot.mind.timers, bot.survey.clusters[cluster]
    chosen, least = -1, wanted.surplus
    for slot in range(bot.mind.traits.timing):
        held = -2.0 if timers[slot].cluster == cluster else _claim(bot, timers[slot])
        if held <= least:
            chosen, least = slot, held
    if chosen >= 0:
        timers[chosen].cluster = cluster
        timers[chosen].until = bot.percept.time + wanted.respawn + GRACE_MS


@kernel
def _claim(bot: Bot, timer: Timer) -> float:
    return bot.survey.clusters[timer.cluster].surplus if timer.until > bot.percept.time else -1.0


@kernel
def is_timed(bot: Bot, cluster: int) -> bool:
    timed = False
    for timer in bot.mind.timers[: bot.mind.traits.timing]:
        timed = timed or (timer.cluster == cluster and timer.until > bot.percept.time)
    return timed


@kernel
def expected_at(bot: Bot, index: int) -> int:
    """Return the time from which the bot counts on an item. It plans ahead only if it times it."""
    belief, now = bot.percept.items[index], bot.percept.time
    due = widen(belief.due)
    if belief.timed:
        goal = bot.mind.goal  # a timer that lapses on the way there must not turn the bot back
        on_its_way = goal.kind == ITEM and goal.item_index == index and due <= now
        if on_its_way or is_timed(bot, bot.survey.items[index].cluster):
            return due
        due += int(ROUGH_DELAY * bot.level.entities.items[index].respawn)
    return due if due <= now else NEVER
