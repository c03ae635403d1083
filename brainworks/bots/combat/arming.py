"""Arming: what each weapon does in a duel, by range, in the bot's hands and in its rival's."""

from typing import Final

from brainworks.arena.kinds import GAUNTLET, HASTE, MACHINEGUN, QUAD, WEAPON_COUNT
from brainworks.bots.belief.state import EnemyBelief
from brainworks.bots.combat.accuracy import useful_range
from brainworks.bots.mind import NO_ENEMY, Bot, own_origin, weapon_of
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import clamp, distance, load
from brainworks.sim.combat.weapons import LOWER_MS, RAISE_MS
from brainworks.sim.status import HASTE_FACTOR, QUAD_FACTOR, has

SWITCH_TIME: Final = (LOWER_MS + RAISE_MS) / 1000  # s
AMPLE_AMMO: Final = 1.5  # s of firing; a weapon with less counts for less
EXPECTED_RANGES: Final = (250.0, 1100.0)  # u
RANGE_LEARNING: Final = 0.004  # for each tick with a target
IDLE_LOYALTY: Final = 1.15  # out of a fight, as a change of weapon can be heard


@kernel
def shot_damage(bot: Bot, weapon: int, gap: float) -> float:
    """Return the damage to expect from one pull of the trigger."""
    tuning, gun = bot.mind.traits.tuning, weapon_of(bot, weapon)
    hit_rate = tuning.hit_rate[weapon] / (1.0 + (gap / tuning.half_range[weapon]) ** 2)
    return gun.damage * gun.pellets * hit_rate * (gap <= useful_range(weapon))


@kernel
def duel_rate(bot: Bot, weapon: int, gap: float) -> float:
    """Return the damage a second to expect from a weapon."""
    return shot_damage(bot, weapon, gap) * 1000.0 / weapon_of(bot, weapon).reload


@kernel
def own_rate(bot: Bot, gap: float) -> float:
    me, best = bot.percept.me, 1.0
    for weapon in range(MACHINEGUN, WEAPON_COUNT):
        if me.owns[weapon]:
            supply = me.ammo[weapon] * weapon_of(bot, weapon).reload / (1000.0 * AMPLE_AMMO)
            best = max(best, duel_rate(bot, weapon, gap) * min(1.0, supply))
    return best * (QUAD_FACTOR if has(me, QUAD) else 1) * (HASTE_FACTOR if has(me, HASTE) else 1.0)


@kernel
def enemy_rate(bot: Bot, enemy: EnemyBelief, gap: float) -> float:
    plain = best = duel_rate(bot, MACHINEGUN, gap) * enemy.owns[MACHINEGUN]
    for weapon in range(MACHINEGUN + 1, WEAPON_COUNT):
        if enemy.owns[weapon] > 0.0:
            best = max(best, plain + enemy.owns[weapon] * (duel_rate(bot, weapon, gap) - plain))
    return max(best, 1.0) * (QUAD_FACTOR if bot.percept.time < enemy.quad_until else 1)


@kernel
def likely_weapon(bot: Bot, enemy: EnemyBelief) -> int:
    """Return the best weapon that an enemy has, more likely than not."""
    best, gap = MACHINEGUN, fighting_range(bot)
    for weapon in range(MACHINEGUN + 1, WEAPON_COUNT):
        if enemy.owns[weapon] >= 0.5 and duel_rate(bot, weapon, gap) > duel_rate(bot, best, gap):
            best = weapon
    return best


@kernel
def usual_range(bot: Bot) -> float:
    return bot.mind.traits.tuning.usual_range + bot.mind.focus.extra_range


@kernel
def learn_range(bot: Bot) -> None:
    bot.mind.focus.extra_range += RANGE_LEARNING * (bot.mind.focus.range - usual_range(bot))


@kernel
def fighting_range(bot: Bot) -> float:
    """Return the range of the present fight, or a guess at that of the next."""
    mind = bot.mind
    if mind.focus.target != NO_ENEMY:
        return mind.focus.range
    if not mind.scout.expects:
        return usual_range(bot)
    gap = distance(load(mind.scout.expected), own_origin(bot.percept))
    return clamp(0.5 * (gap + usual_range(bot)), EXPECTED_RANGES[0], EXPECTED_RANGES[1])


@kernel
def duel_score(bot: Bot, weapon: int, gap: float) -> float:
    """Return the damage that a weapon would do in the next seconds, with the time to draw it."""
    mind, me, tuning = bot.mind, bot.percept.me, bot.mind.traits.tuning
    fighting, span = mind.focus.target != NO_ENEMY, 1.0 * tuning.fight_span
    span -= SWITCH_TIME * (fighting and weapon != me.weapon)
    shots = span * 1000.0 / weapon_of(bot, weapon).reload + tuning.first_shot
    if weapon != GAUNTLET:
        shots = min(shots, 1.0 * me.ammo[weapon])
    loyalty = (
        (tuning.weapon_loyalty if fighting else IDLE_LOYALTY) if weapon == me.selected else 1.0
    )
    return shots * shot_damage(bot, weapon, gap) * loyalty
