"""What an enemy carries: its likely weapons, health and armour."""

from typing import Final

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS, MACHINEGUN, WEAPON_COUNT
from brainworks.bots.belief.state import EnemyBelief, SpawnKit
from brainworks.bots.items.resources import ABSORBED, DECAY, FULL
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import clamp
from brainworks.senses.percept import ASSUMED_HEALING
from brainworks.sim.events import PAIN_BAND, TOP_PAIN_BAND
from brainworks.sim.status import SPAWN_HEALTH, Status

DOUBT: Final = 0.9  # left of the chance of a better gun, after each tick that it is not drawn


@kernel
def note_spawn_kit(spawn_kit: SpawnKit, me: Status, now: int) -> None:
    """A teacher may begin to think in the middle of a life, and then assumes the usual kit."""
    fresh = now == me.spawned_at and not me.body.dead
    spawn_kit.health, spawn_kit.armor = me.health if fresh else SPAWN_HEALTH, me.armor * fresh
    for weapon in range(WEAPON_COUNT):
        spawn_kit.owns[weapon] = me.owns[weapon] > 0 if fresh else weapon <= MACHINEGUN


@kernel
def reset_kit(belief: EnemyBelief, spawn_kit: SpawnKit) -> None:
    belief.health, belief.armor, belief.quad_until = spawn_kit.health, spawn_kit.armor, 0
    belief.ready_at = 0
    for weapon in range(WEAPON_COUNT):
        belief.owns[weapon] = spawn_kit.owns[weapon]


@kernel
def note_weapon(belief: EnemyBelief, weapon: int) -> None:
    """An enemy that shows a machinegun is unlikely to have better."""
    belief.owns[weapon] = 1.0
    for better in range(MACHINEGUN + 1, WEAPON_COUNT * (weapon <= MACHINEGUN)):
        belief.owns[better] *= DOUBT


@kernel
def credit_item(belief: EnemyBelief, kind: int, chance: float, taken_at: int) -> None:
    item = KINDS[kind]
    if item.family == kinds.WEAPON:
        belief.owns[item.which] = min(1.0, belief.owns[item.which] + chance)
    elif item.family == kinds.ARMOR:
        belief.armor += chance * clamp(item.cap - belief.armor, 0.0, 1.0 * item.amount)
    elif item.family == kinds.HEALTH:
        belief.health += chance * clamp(item.cap - belief.health, 0.0, 1.0 * item.amount)
    elif item.family == kinds.POWERUP and item.which == kinds.QUAD and chance == 1.0:
        belief.quad_until = taken_at + 1000 * item.amount


@kernel
def note_damage(belief: EnemyBelief, damage: float) -> None:
    absorbed = min(1.0 * belief.armor, ABSORBED * damage)
    belief.armor -= absorbed
    belief.health = max(1.0, belief.health - damage + absorbed)


@kernel
def note_cry(belief: EnemyBelief, band: int) -> None:
    """More health than was thought means armour that was not known of, and less means none."""
    if belief.health < band - 0.5 * PAIN_BAND:
        belief.armor += 0.5 * (band - belief.health)
        belief.health = band
    elif band < TOP_PAIN_BAND and belief.health > band + PAIN_BAND:
        belief.health, belief.armor = band + 0.5 * PAIN_BAND, 0.5 * belief.armor


@kernel
def pass_unseen_time(belief: EnemyBelief, seconds: float, armor_rate: float) -> None:
    belief.health += seconds * (ASSUMED_HEALING if belief.health < FULL else -DECAY)
    belief.armor += seconds * (armor_rate if belief.armor < FULL else -DECAY)
