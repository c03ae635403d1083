"""Respawn timing. A bot keeps exact time on a few clusters, and has a rough feel for the rest.

One that controls the map times every item, and infers the times of major ones that it missed.
"""

import math
from typing import Final

from brainworks.arena.kinds import KINDS, POWERUP, WEAPON
from brainworks.bots.items.survey import MINOR, NO_CLUSTER
from brainworks.bots.mind import ITEM, Bot, Timer, uses, whole_count
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import distance, load
from brainworks.senses.percept import Sound
from brainworks.sim.ruleset import respawn_of, rules_of

GRACE_MS: Final = 5000  # for which a timer outlasts the respawn
SAME_ITEM: Final = 256.0  # u between a sound and the item that made it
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
    for slot in range(math.ceil(bot.mind.traits.timing)):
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
    timed = _times_everything(bot)
    for timer in bot.mind.timers[: whole_count(bot.mind, bot.mind.traits.timing)]:
        timed = timed or (timer.cluster == cluster and timer.until > bot.percept.time)
    return timed


@kernel
def expected_at(bot: Bot, index: int) -> int:
    """Return the time from which the bot counts on an item. It plans ahead only if it times it."""
    belief, now = bot.percept.items[index], bot.percept.time
    due = widen(belief.due)
    if _times_everything(bot):
        major = bot.survey.items[index].major
        inferred = bot.mind.beliefs.dues[max(major, 0)]
        return widen(inferred.due) if major != MINOR and inferred.basis == due else due
    if belief.timed:
        goal = bot.mind.goal  # a timer that lapses on the way there must not turn the bot back
        on_its_way = goal.kind == ITEM and goal.item_index == index and due <= now
        if on_its_way or is_timed(bot, bot.survey.items[index].cluster):
            return due
        due += int(ROUGH_DELAY * respawn_of(rules_of(bot.percept), bot.level.entities.items[index]))
    return due if due <= now else NEVER


@kernel
def _times_everything(bot: Bot) -> bool:
    return uses(bot, bot.mind.traits.control) and bot.mind.traits.timing > 0.0


@kernel
def infer_from_sound(bot: Bot, sound: Sound) -> None:
    """A known enemy's pickup is heard from further away than the senses place an item."""
    for index in bot.survey.majors[: bot.survey.major_count]:
        item = bot.level.entities.items[index]
        near = distance(load(item.origin), load(sound.origin)) < SAME_ITEM
        dropped_too = KINDS[item.kind].family == WEAPON or KINDS[item.kind].family == POWERUP
        if (
            near
            and item.kind == sound.what
            and not dropped_too
            and bot.percept.items[index].due < sound.made_at
        ):
            _infer(bot, widen(index), sound.made_at + respawn_of(rules_of(bot.percept), item))


@kernel
def infer_from_missing(bot: Bot) -> int:
    """Return when a major item that was just found missing was taken, or 0 if that is no news."""
    percept, index = bot.percept, bot.percept.missed_item
    item, major = bot.level.entities.items[index], bot.survey.items[index].major
    respawn = respawn_of(rules_of(percept), item)
    taken_at = (max(percept.missed_due, percept.time - respawn) + percept.time) // 2
    if major == MINOR or respawn <= 0 or item.jitter > 0:
        return 0
    inferred = bot.mind.beliefs.dues[major]
    known = inferred.basis == percept.missed_due and inferred.due > percept.time
    _infer(bot, index, widen(inferred.due) if known else taken_at + respawn)
    return 0 if known else taken_at


@kernel
def _infer(bot: Bot, index: int, due: int) -> None:
    inferred = bot.mind.beliefs.dues[bot.survey.items[index].major]
    inferred.due, inferred.basis = due, bot.percept.items[index].due
