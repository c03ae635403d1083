"""Which items a bot could use, and the nearest of them."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS
from brainworks.arena.level import NO_ITEM
from brainworks.bots.items.timing import expected_at
from brainworks.bots.mind import Bot, own_origin, uses
from brainworks.bots.movement.rocket_jumping import quickest_way
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import widen
from brainworks.core.vec import distance, load
from brainworks.senses.team.state import THEIRS
from brainworks.sim.items.inventory import can_take
from brainworks.sim.status import Status

USEFUL: Final = 0.25
SHARING_RANGE: Final = 512.0  # u from an item
NEARLY_AS_NEAR: Final = 256.0  # u
GREATER_NEED: Final = 25  # health or armour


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
        if (
            present
            and usefulness(bot.percept.me, item.kind, item.amount) >= USEFUL
            and not is_left_to_teammate(bot, index)
        ):
            best, least = index, time
    return best


@kernel
def is_left_to_teammate(bot: Bot, index: int) -> bool:
    """Leave health or armour to one who is about as near, and has less or carries the flag."""
    percept, item = bot.percept, bot.level.entities.items[index]
    family, team, place = KINDS[item.kind].family, percept.team, load(item.origin)
    if percept.teammate_bits == 0 or percept.me.has_flag or not uses(bot, bot.mind.traits.roles):
        return False
    for mate in team.teammates[: team.teammate_count]:
        if family == kinds.HEALTH or family == kinds.ARMOR:
            own = percept.me.health if family == kinds.HEALTH else percept.me.armor
            other = mate.health if family == kinds.HEALTH else mate.armor
            carries = mate.who == team.flag_beliefs[THEIRS].carrier and other < KINDS[item.kind].cap
            reach = min(distance(place, own_origin(percept)) + NEARLY_AS_NEAR, SHARING_RANGE)
            near = not mate.dead and distance(place, load(mate.origin)) < reach
            if near and (carries or other < own - GREATER_NEED):
                return True
    return False
