"""Which items a bot could use, and the nearest of them."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS
from brainworks.arena.level import NO_ITEM
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import Bot
from brainworks.bots.movement.rocket_jumping import quickest_way
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.sim.items.inventory import can_take
from brainworks.sim.status import Status

USEFUL: Final = 0.25


@kernel
def usefulness(me: Status, kind: int, amount: int) -> float:
    """Return the share of an item that would be received and could be used."""
    item = KINDS[kind]
    if not can_take(me, kind) or (kind == kinds.GAUNTLET and me.owns[kind]):
        return 0.0
    if item.family == kinds.WEAPON:
        return max(0.0, 1.0 - me.ammo[item.which] / max(amount, 1)) if me.owns[item.which] else 1.0
    if item.family == kinds.AMMO:
        return min(1.0, (item.cap - me.ammo[item.which]) / amount) * me.owns[item.which]
    if item.family == kinds.ARMOR or item.family == kinds.HEALTH:
        held = me.armor if item.family == kinds.ARMOR else me.health
        return min(1.0, (item.cap - held) / amount)
    return 1.0


@kernel
def time_to_item(bot: Bot, index: int) -> float:
    return quickest_way(bot, widen(bot.nav.header.item_goals[index]))[0]


@kernel
def nearest_useful_item(bot: Bot, within: float) -> int:
    """Return the nearest useful item that is there now and less than some seconds away."""
    entities, best, least = bot.level.entities, NO_ITEM, within
    for index in range(entities.item_count):
        item, time = entities.items[index], time_to_item(bot, index)
        present = time < least and expected_at(bot, index) <= bot.percept.time
        if present and usefulness(bot.percept.me, item.kind, item.amount) >= USEFUL:
            best, least = index, time
    return best
