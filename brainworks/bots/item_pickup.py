"""Which item to fetch: the nearest that is believed present and would be of use."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS
from brainworks.bots.mind import Bot
from brainworks.core.kernels import kernel
from brainworks.core.records import widen
from brainworks.nav.graph import UNREACHABLE, travel_time
from brainworks.sim.inventory import can_take
from brainworks.sim.status import Status

NO_ITEM: Final = -1
USEFUL: Final = 0.25


@kernel
def usefulness(me: Status, kind: int, amount: int) -> float:
    """Return the share of an item that would be received."""
    item = KINDS[kind]
    if not can_take(me, kind):
        return 0.0
    if item.family == kinds.WEAPON:
        return 1.0 - me.ammo[item.which] / max(amount, 1) if me.owns[item.which] else 1.0
    if item.family == kinds.AMMO:
        return min(1.0, (item.cap - me.ammo[item.which]) / amount) * me.owns[item.which]
    if item.family == kinds.ARMOR or item.family == kinds.HEALTH:
        held = me.armor if item.family == kinds.ARMOR else me.health
        return min(1.0, (item.cap - held) / amount)
    return 1.0


@kernel
def nearest_useful_item(bot: Bot) -> tuple[int, float]:
    """Return an item's index and the seconds to it, or NO_ITEM."""
    plan, percept = bot.level.plan, bot.percept
    best, least = NO_ITEM, UNREACHABLE
    for index in range(plan.item_count):
        item = plan.items[index]
        time = travel_time(bot.nav, bot.mind.travel.spot, widen(bot.nav.chart.item_goals[index]))
        present = percept.items[index].due <= percept.time
        if present and time < least and usefulness(percept.me, item.kind, item.amount) >= USEFUL:
            best, least = index, time
    return best, least
