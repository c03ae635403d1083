"""Which weapon to hold: the one that the bot's own record says will kill soonest."""

import math
from typing import Final

from brainworks.arena.kinds import GAUNTLET, HASTE, MACHINEGUN, QUAD, RAILGUN, ROCKET, WEAPON_COUNT
from brainworks.bots.combat.accuracy import PRIOR_RANGE, Form, TargetPosition, form_at, useful_range
from brainworks.bots.combat.arming import SWITCH_TIME, duel_score, fighting_range
from brainworks.bots.combat.enemy_choice import toughness
from brainworks.bots.mind import NO_ENEMY, NO_JUMP, OPENING, Bot, is_due, own_origin, uses
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.simd import lowest_bit
from brainworks.core.vec import clamp, distance, load
from brainworks.sim.combat.weapons import WEAPONS, is_loaded, is_switching
from brainworks.sim.ruleset import Ruleset, rules_of
from brainworks.sim.status import HASTE_FACTOR, QUAD_FACTOR, SPAWN_HEALTH, Status, has

LOYALTY: Final = 1.1  # in favour of the weapon already chosen
SAFE_BLAST_SHARE: Final = 0.9  # of a blast's radius: how near to itself a bot lets one go off
DANGEROUS_RADIUS: Final = 50.0  # u; a smaller blast is no reason to hold fire
BODY_CLEARANCE: Final = 32.0  # u between two players' middles when their boxes touch
CHOICE_TICKS: Final = 4


@kernel
def choose_weapon(bot: Bot) -> None:
    mind, me = bot.mind, bot.percept.me
    mind.weapon, due = me.selected, is_due(bot.percept, CHOICE_TICKS) and not is_switching(me)
    if mind.aim.reason == OPENING and is_loaded(me, MACHINEGUN):  # a button is no place for a blast
        mind.weapon = MACHINEGUN
    elif mind.jump_plan.phase != NO_JUMP and is_loaded(me, ROCKET):
        mind.weapon = ROCKET
    elif due or not is_loaded(me, me.selected):
        mind.weapon = (
            _best_weapon(bot) if uses(bot, mind.traits.weapon_choice) else _highest_loaded(me)
        )
    bot.command.weapon = mind.weapon


@kernel
def safe_distance(weapon: int) -> float:
    """Return how far from the bot's box a shot must land."""
    radius = WEAPONS[weapon].radius
    return SAFE_BLAST_SHARE * radius if radius > DANGEROUS_RADIUS else 0.0


@kernel
def _highest_loaded(me: Status) -> int:
    for weapon in range(WEAPON_COUNT - 1, GAUNTLET, -1):
        if is_loaded(me, weapon):
            return weapon
    return GAUNTLET


@kernel
def _best_weapon(bot: Bot) -> int:
    mind, me = bot.mind, bot.percept.me
    place, health = _expected_fight(bot)
    by_table, rules = uses(bot, mind.traits.arming), rules_of(bot.percept)
    if by_table:
        place = TargetPosition(fighting_range(bot), 0.0)
    best, highest = MACHINEGUN if is_loaded(me, MACHINEGUN) else _highest_loaded(me), 0.0
    suitable = _suitable_weapons(me, rules, place.range)
    if suitable == 1 << best:
        return best
    while suitable != 0:
        weapon, suitable = lowest_bit(suitable), suitable & (suitable - 1)
        if by_table:
            score = duel_score(bot, weapon, place.range)
        else:
            form = form_at(mind.history, rules, weapon, place)
            score = weapon_score(me, rules, weapon, form, health)
            score *= LOYALTY if weapon == me.selected else 1.0
        score *= mind.traits.rail_bias if weapon == RAILGUN else 1.0
        if score > highest:
            best, highest = weapon, score
    return best


@kernel
def _suitable_weapons(me: Status, rules: Ruleset, gap: float) -> int:
    """Return a bit for each that is loaded, reaches so far, and is safe so near."""
    suitable = 0
    for weapon in range(WEAPON_COUNT):
        hurts = safe_distance(weapon) > 0.0 and rules.self_damage > 0.0
        too_near = hurts and gap < safe_distance(weapon) + BODY_CLEARANCE
        suitable |= (
            int(is_loaded(me, weapon) & (gap <= useful_range(weapon)) & (not too_near)) << weapon
        )
    return suitable


@kernel
def _expected_fight(bot: Bot) -> tuple[TargetPosition, float]:
    """Return the place and health of the target, or a guess at those of the next one."""
    focus = bot.mind.focus
    if focus.quarry == NO_ENEMY:
        return TargetPosition(PRIOR_RANGE, 0.0), 1.0 * SPAWN_HEALTH
    enemy = bot.percept.enemies[focus.quarry]
    if focus.target != NO_ENEMY:
        return TargetPosition(focus.range, focus.pitch), toughness(bot, enemy)
    gap = distance(load(enemy.origin), own_origin(bot.percept))
    return TargetPosition(clamp(gap, 0.5 * PRIOR_RANGE, 2.0 * PRIOR_RANGE), 0.0), toughness(
        bot, enemy
    )


@kernel
def weapon_score(me: Status, rules: Ruleset, weapon: int, form: Form, health: float) -> float:
    """Return the damage a second of killing with a weapon, counting the time to draw it."""
    pellets = WEAPONS[weapon].pellets
    reload = rules.weapons[weapon].reload / (1000.0 * HASTE_FACTOR if has(me, HASTE) else 1000.0)
    damage = form.damage * (QUAD_FACTOR if has(me, QUAD) else 1)
    shots = math.ceil(math.ceil(math.ceil(health / damage) / form.hit_rate) / pellets)
    time = max(me.weapon_wait, 0) / 1000.0 + DT + (SWITCH_TIME if weapon != me.weapon else 0.0)
    if weapon == GAUNTLET or shots <= me.ammo[weapon]:
        return health / (time + reload * (shots / form.share - 1.0))
    dealt = me.ammo[weapon] * pellets * form.hit_rate * damage
    return min(dealt, health) / (time + reload * me.ammo[weapon] / form.share + SWITCH_TIME)
