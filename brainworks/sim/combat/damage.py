"""What a hit does: knockback, armour, health, death and score.

Its amount is worked out in `shots.py` for instant weapons, and in `missiles.py` for the others.
"""

from typing import Final, NamedTuple

from brainworks.arena.collision.space import overlaps
from brainworks.arena.collision.trace import FIRST_PART
from brainworks.arena.kinds import BATTLE_SUIT, WEAPON_COUNT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, Vec3, load, store
from brainworks.sim import events
from brainworks.sim.combat.blasts import knock_back
from brainworks.sim.entities.motion import shoot_mover
from brainworks.sim.items.drops import drop_belongings
from brainworks.sim.physics.body import shape_of
from brainworks.sim.ruleset import Ruleset, are_teammates, rules_of
from brainworks.sim.status import ARMOR_PERCENT, MAX_PLAYERS, NOBODY, Status, has
from brainworks.sim.teams.flags import drop_flag
from brainworks.sim.teams.scores import note_hit_on_carrier, score_death
from brainworks.sim.world import GIB_HEALTH, Game, emit, emit_by, update_box

PAIN_INTERVAL_MS: Final = 700
LETHAL: Final = 100_000


class Damage(NamedTuple):
    """One hit, before armour and the battle suit."""

    attacker: int  # a player, or NOBODY
    cause: int
    amount: int
    push: Vec3  # the direction of knockback
    source: Vec3  # where the shot came from
    splash: bool


@kernel
def apply_damage(game: Game, box: int, damage: Damage) -> None:
    """Deal damage to whatever a trace hit: a player, a corpse, or a part of the map."""
    if box < 0:
        if damage.attacker != NOBODY:
            shoot_mover(game, FIRST_PART - box, damage.attacker)
        return
    if box >= MAX_PLAYERS:
        corpse = game.world.corpses[box - MAX_PLAYERS]
        corpse.health -= damage.amount
        if corpse.health <= GIB_HEALTH:
            game.world.boxes[box].contents = 0
        return
    victim = game.players[box]
    status = victim.status
    if damage.cause < WEAPON_COUNT and not status.body.dead:
        knock_back(status.body, damage.push, damage.amount)
    amount = _after_protection(status, damage, _share_felt(rules_of(game.world), damage, box))
    if amount == 0:
        return
    absorbed = min(status.armor, (amount * ARMOR_PERCENT + 99) // 100)
    absorbed *= damage.cause != events.DROWNING
    status.armor -= absorbed
    status.health = max(status.health - (amount - absorbed), -LETHAL)
    if not status.body.dead:
        victim.hurt = True
        _report(game, box, damage, amount)
        if status.has_flag:
            note_hit_on_carrier(game, box, damage.attacker)
        if status.health <= 0:
            _kill(game, box, damage)
    update_box(game, box)


@kernel
def hurt_by_map(game: Game, seat: int, cause: int, amount: int) -> None:
    apply_damage(game, seat, Damage(NOBODY, cause, amount, ZERO, ZERO, False))


@kernel
def telefrag(game: Game, seat: int) -> None:
    """Kill everyone who stands where a player has just appeared."""
    body = game.players[seat].status.body
    origin = load(body.origin)
    for other in range(len(game.players)):
        box = game.world.boxes[other]
        exposed = other != seat and not game.players[other].status.body.dead
        if exposed and overlaps(shape_of(body), origin, box.low, box.high):
            apply_damage(game, other, Damage(seat, events.TELEFRAG, LETHAL, ZERO, origin, False))


@kernel
def cry_out(game: Game, seat: int) -> None:
    """At the end of a tick, a hurt player's cry tells roughly how much health is left."""
    player = game.players[seat]
    if player.hurt and not player.status.body.dead and game.world.time > player.quiet_until:
        player.quiet_until = game.world.time + PAIN_INTERVAL_MS
        emit_by(game, events.PAIN, seat, 0).amount = events.pain_band(player.status.health)
    player.hurt = False


@kernel
def _share_felt(rules: Ruleset, damage: Damage, victim: int) -> float:
    if damage.attacker == victim:
        return rules.self_damage
    spared = are_teammates(rules, damage.attacker, victim) and not rules.friendly_fire
    return 0.0 if spared and damage.cause != events.TELEFRAG else 1.0


@kernel
def _after_protection(status: Status, damage: Damage, share: float) -> int:
    amount = damage.amount
    if has(status, BATTLE_SUIT):
        if damage.splash or damage.cause == events.FALL:
            return 0
        amount //= 2
    return max(1, int(amount * share)) if share > 0.0 else 0


@kernel
def _report(game: Game, victim: int, damage: Damage, amount: int) -> None:
    """Emit the damage. The pellets of one shot make one event for each victim."""
    world = game.world
    for index in range(world.event_count - 1, -1, -1):
        event = world.events[index]
        if (
            event.kind < events.DAMAGE
            or event.actor != damage.attacker
            or event.what != damage.cause
        ):
            break
        if event.kind == events.DAMAGE and event.target == victim:
            event.amount += amount
            return
    origin = load(game.players[victim].status.body.origin)
    event = emit(world, events.DAMAGE, damage.attacker, origin, damage.cause)
    event.target, event.amount, event.splash = victim, amount, damage.splash
    store(event.source, damage.source)


@kernel
def _kill(game: Game, victim: int, damage: Damage) -> None:
    status = game.players[victim].status
    score_death(game, victim, damage.attacker)
    death = emit(game.world, events.DEATH, damage.attacker, load(status.body.origin), damage.cause)
    death.target = victim
    drop_flag(game, victim, 1 + drop_belongings(game, victim))
    status.body.dead = True
    status.firing = False
    status.died_at = game.world.time
