"""One player's turn within a tick."""

from brainworks.arena.kinds import FLIGHT, GAUNTLET, MEDKIT, NO_HOLDABLE
from brainworks.arena.level import PAD, SPAWN_LIFT
from brainworks.arena.modes import CAPTURE_THE_FLAG
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import load, raised, scale, store
from brainworks.sim import events
from brainworks.sim.combat.damage import LETHAL, hurt_by_map
from brainworks.sim.combat.shots import fire, swing_gauntlet
from brainworks.sim.combat.weapons import (
    EMPTY_CLICK,
    NO_SHOT,
    SHOT,
    gauntlet_can_strike,
    is_loaded,
    select_weapon,
    step_weapon,
)
from brainworks.sim.entities.hazards import touch_traps
from brainworks.sim.entities.motion import note_footing, touch_movers
from brainworks.sim.entities.wiring import arrive, rest_trigger, set_off
from brainworks.sim.items.inventory import pass_second
from brainworks.sim.items.pickups import take_drops, take_items
from brainworks.sim.physics import movement
from brainworks.sim.physics.body import shape_of
from brainworks.sim.physics.triggers import NO_TRIGGER, carrier_at, carry, teleport
from brainworks.sim.ruleset import launch_gain, rules_of
from brainworks.sim.spawning import choose_spot, spawn, wants_respawn
from brainworks.sim.status import SPAWN_HEALTH, has
from brainworks.sim.teams.flags import drop_flag, touch_flags
from brainworks.sim.world import Game, emit_by, physics_of, update_box, walking_space


@kernel
def take_turn(game: Game, seat: int) -> None:
    status, command, now = game.players[seat].status, game.commands[seat], game.world.time
    if status.body.dead:
        _move(game, seat)
        if wants_respawn(status, command, now, rules_of(game.world).respawn_delay):
            spawn(game, seat)
        return
    status.must_release = status.must_release and (command.fire or command.use)
    may_fire = not status.must_release
    struck = may_fire and gauntlet_can_strike(status, command.fire) and swing_gauntlet(game, seat)
    happened = _move(game, seat)
    outcome = _work_weapon(game, seat, struck) if may_fire else NO_SHOT
    _suffer_fall(game, seat, happened)
    if outcome == SHOT and status.weapon != GAUNTLET:
        fire(game, seat)
    if status.body.dead:
        return
    _touch_triggers(game, seat)
    touch_traps(game, seat)
    if status.body.dead:
        return
    touch_movers(game, seat)
    take_items(game, seat)
    take_drops(game, seat)
    if rules_of(game.world).mode == CAPTURE_THE_FLAG and not status.body.dead:
        touch_flags(game, seat)
    if (now - status.spawned_at) % 1000 == 0:
        pass_second(status)


@kernel
def _move(game: Game, seat: int) -> int:
    status, command, entities = game.players[seat].status, game.commands[seat], game.level.entities
    if status.body.dead and status.body.origin.z < entities.void_below:
        return 0
    if status.must_release:
        command.up = min(command.up, 0)
    physics = physics_of(game, status)
    happened = movement.move(status.body, command, walking_space(game, seat), physics)
    update_box(game, seat)
    note_footing(game, seat)
    if not status.body.dead:
        _make_noise(game, seat, happened)
    return happened


@kernel
def _make_noise(game: Game, seat: int, happened: int) -> None:
    if happened & movement.JUMPED:
        emit_by(game, events.JUMP, seat, 0)
    if happened & (movement.THUD | movement.FELL | movement.FELL_FAR):
        emit_by(game, events.LANDING, seat, 0)
    if happened & movement.ON_METAL:
        emit_by(game, events.METAL_FOOTSTEP, seat, 0)
    elif happened & movement.SPLASH:
        emit_by(game, events.SPLASH, seat, 0)
    elif happened & (movement.FOOTSTEP | movement.STEPPED_UP):
        emit_by(game, events.FOOTSTEP, seat, 0)


@kernel
def _suffer_fall(game: Game, seat: int, happened: int) -> None:
    if game.players[seat].status.body.origin.z < game.level.entities.void_below:
        hurt_by_map(game, seat, events.VOID, LETHAL)
    elif movement.fall_damage(happened) > 0:
        hurt_by_map(game, seat, events.FALL, movement.fall_damage(happened))


@kernel
def _work_weapon(game: Game, seat: int, gauntlet_struck: bool) -> int:
    status, command = game.players[seat].status, game.commands[seat]
    select_weapon(status, command.weapon)
    status.firing = command.fire and is_loaded(status, status.weapon)
    if _use_holdable(game, seat):
        return NO_SHOT
    before = status.weapon
    trigger = gauntlet_struck if before == GAUNTLET else command.fire
    outcome = step_weapon(status, trigger, rules_of(game.world).weapons[before].reload)
    if outcome == EMPTY_CLICK:
        emit_by(game, events.EMPTY_CLICK, seat, before)
    if status.weapon != before:
        emit_by(game, events.WEAPON_CHANGE, seat, status.weapon)
    return outcome


@kernel
def _use_holdable(game: Game, seat: int) -> bool:
    status, pressed = game.players[seat].status, game.commands[seat].use
    holdable = status.holdable
    status.use_held = status.use_held and pressed
    useless = holdable == NO_HOLDABLE or (holdable == MEDKIT and status.health >= SPAWN_HEALTH)
    if not pressed or status.use_held or useless:
        return False
    status.use_held, status.holdable = True, NO_HOLDABLE
    emit_by(game, events.USE, seat, holdable)
    if holdable == MEDKIT:
        status.health = SPAWN_HEALTH
    else:
        drop_flag(game, seat, 0)
        spot = choose_spot(game, seat, load(status.body.origin))
        teleport(status.body, raised(load(spot.origin), SPAWN_LIFT), spot.yaw)
        arrive(game, seat)
    return True


@kernel
def _touch_triggers(game: Game, seat: int) -> None:
    player, body = game.players[seat], game.players[seat].status.body
    index = carrier_at(game.level, shape_of(body), load(body.origin), has(player.status, FLIGHT))
    was_on_pad, player.on_pad = player.on_pad, False
    if index == NO_TRIGGER or game.world.trigger_due[index] > game.world.time:
        return
    trigger = game.level.entities.triggers[index]
    rest_trigger(game, index)
    player.on_pad = trigger.kind == PAD
    if trigger.wiring.count > 0:
        set_off(game, trigger.wiring, seat)
        return
    carry(body, trigger)
    if not player.on_pad:
        arrive(game, seat)
        return
    gain = launch_gain(rules_of(game.world), game.level.entities)
    store(body.velocity, scale(load(body.velocity), gain))
    if not was_on_pad:
        emit_by(game, events.PAD, seat, index)
