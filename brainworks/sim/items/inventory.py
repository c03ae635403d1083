"""What items and time do to a player's status."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.simd import Lanes, Lanes3
from brainworks.core.vec import Vec3, sub
from brainworks.sim.status import FULL_HEALTH, Status, has

FIRST_POWERUP_SECONDS: Final = (30.0, 60.0)  # into the match, at the earliest and latest
REACH: Final = 36.0  # u from an item, in y and z
REACH_WEST, REACH_EAST = 50.0, 44.0  # u; the game's pickup box is lopsided in x
REGENERATION_LOW, REGENERATION_LOW_CAP = 15, 110  # health a second, below full health
REGENERATION_HIGH, REGENERATION_HIGH_CAP = 5, 200


@kernel
def within_reach(player: Vec3, item: Vec3) -> bool:
    gap = sub(player, item)
    return (
        max(-REACH_WEST - gap.x, gap.x - REACH_EAST, abs(gap.y) - REACH, abs(gap.z) - REACH) <= 0.0
    )


@hot_kernel
def may_reach(gaps: Lanes3) -> Lanes:
    """A rough test of eight items, which passes all that are within reach."""
    return gaps.x * gaps.x + gaps.y * gaps.y < REACH_WEST**2 + REACH**2 + 1.0


@kernel
def can_take(status: Status, kind: int) -> bool:
    item = KINDS[kind]
    if item.family == kinds.AMMO:
        return status.ammo[item.which] < item.cap
    if item.family == kinds.ARMOR:
        return status.armor < item.cap
    if item.family == kinds.HEALTH:
        return status.health < item.cap
    if item.family == kinds.HOLDABLE:
        return status.holdable == kinds.NO_HOLDABLE
    return True


@kernel
def rounds_from_weapon(amount: float, held: float, dropped: bool) -> float:
    """A placed weapon only tops ammunition up."""
    return amount if dropped else max(1.0, amount - held)


@kernel
def give(status: Status, kind: int, amount: int, dropped: bool, now: int) -> None:
    item = KINDS[kind]
    if item.family == kinds.WEAPON:
        status.owns[item.which] = 1
        amount = int(rounds_from_weapon(1.0 * amount, 1.0 * status.ammo[item.which], dropped))
    if item.family <= kinds.AMMO and item.which != kinds.GAUNTLET:
        status.ammo[item.which] = min(status.ammo[item.which] + amount, item.cap)
    elif item.family == kinds.ARMOR:
        status.armor = min(status.armor + amount, item.cap)
    elif item.family == kinds.HEALTH:
        status.health = min(status.health + amount, item.cap)
    elif item.family == kinds.POWERUP:
        if not has(status, item.which):
            status.powerup_ends[item.which] = now - now % 1000
        status.powerup_ends[item.which] += amount * 1000
    elif item.family == kinds.HOLDABLE:
        status.holdable = item.which


@kernel
def pass_second(status: Status) -> None:
    """Decay whatever exceeds full, or regenerate."""
    if not has(status, kinds.REGENERATION):
        status.health -= status.health > FULL_HEALTH
    elif status.health < FULL_HEALTH:
        status.health = min(status.health + REGENERATION_LOW, REGENERATION_LOW_CAP)
    else:
        status.health = min(status.health + REGENERATION_HIGH, REGENERATION_HIGH_CAP)
    status.armor -= status.armor > FULL_HEALTH


@kernel
def expire_powerups(status: Status, now: int) -> None:
    for powerup in range(kinds.POWERUP_COUNT):
        if status.powerup_ends[powerup] < now:
            status.powerup_ends[powerup] = 0
