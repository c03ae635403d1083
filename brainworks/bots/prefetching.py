"""What a thought mostly reads, in portions that are fetched from memory while others think."""

from typing import Final, NamedTuple

from brainworks.bots.combat.accuracy import History, WeaponHistory
from brainworks.bots.mind import Bot, Mind, PickupPlan, own_origin
from brainworks.bots.tactics.traffic import Counts
from brainworks.bots.traits import Traits
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.prefetch import prefetch
from brainworks.core.jit.records import bytes_between, size_of
from brainworks.nav.graph import prefetch_column
from brainworks.senses.percept import ITEM_BYTES, NEWS_BYTES, OWN_BYTES, Percept
from brainworks.sim.command import Command

PLAN_BYTES: Final = bytes_between(Mind, "awake", "reroute")
HABIT_BYTES: Final = bytes_between(Mind, "reroute", "pickup_plan") + bytes_between(
    PickupPlan, "stops", "reasons"
)
TRAIT_BYTES: Final = bytes_between(Traits, "senses", "tuning")
COUNTED_BYTES: Final = bytes_between(History, "shots_counted", "weapons")
WEAPON_BYTES: Final = size_of(WeaponHistory)
TRAFFIC_BYTES: Final = 24 * size_of(Counts)  # a small arena's territories


class Upcoming(NamedTuple):
    """A bot whose turn comes soon. Nothing of it is ever read."""

    mind: Mind
    percept: Percept
    command: Command


@kernel
def prefetch_own(bot: Bot) -> None:
    prefetch_column(bot.nav, own_origin(bot.percept))
    if bot.mind.focus.target_tag != 0:
        prefetch(bot.mind.history.weapons[bot.percept.me.weapon], WEAPON_BYTES)


@kernel
def prefetch_status(upcoming: Upcoming) -> None:
    prefetch(upcoming.percept, OWN_BYTES)


@kernel
def prefetch_surroundings(upcoming: Upcoming) -> None:
    prefetch(upcoming.percept.drops[0], NEWS_BYTES)
    prefetch(upcoming.percept.items[0], ITEM_BYTES)
    prefetch(upcoming.command, 1)


@kernel
def prefetch_plans(upcoming: Upcoming) -> None:
    prefetch(upcoming.mind, PLAN_BYTES)


@kernel
def prefetch_habits(upcoming: Upcoming) -> None:
    prefetch(upcoming.mind.reroute, HABIT_BYTES)


@kernel
def prefetch_traits(upcoming: Upcoming) -> None:
    prefetch(upcoming.mind.traits, TRAIT_BYTES)
    prefetch(upcoming.mind.history, COUNTED_BYTES)
    prefetch(upcoming.mind.traffic, TRAFFIC_BYTES)
