"""What a map's switches, buttons, items and spawns set off."""

import math

from brainworks.arena import level
from brainworks.arena.kinds import POWERUP_COUNT
from brainworks.arena.level import MapAction, Wiring
from brainworks.core import rng
from brainworks.core.angles import angles_of
from brainworks.core.clock import NEVER, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.rotation import rotated, rotation_of
from brainworks.core.vec import ZERO, Vec3, load, scale, store, unit
from brainworks.sim import events
from brainworks.sim.combat.damage import LETHAL, hurt_by_map, telefrag
from brainworks.sim.combat.shots import launch_for_map
from brainworks.sim.entities.motion import start_mover
from brainworks.sim.items.inventory import can_take, give
from brainworks.sim.physics.triggers import teleport
from brainworks.sim.ruleset import launch_gain, rules_of
from brainworks.sim.status import NOBODY
from brainworks.sim.teams.flags import confiscate_flag
from brainworks.sim.world import Game, emit_by, rng_key, update_box


@kernel
def set_off(game: Game, wiring: Wiring, seat: int) -> None:
    row = wiring.first
    while row < wiring.first + wiring.count:
        action = game.level.entities.actions[row]
        key = rng.mix(rng_key(game.world, seat, rng.WIRING), row)
        if action.kind == level.SKIP:
            if action.amount == 0 or rng.pick(key, 0, action.amount) > 0:
                row += action.subject
        elif action.kind <= level.DELAY:
            _act_on_map(game, action, seat, key)
        elif action.kind == level.SHOOT:
            _shoot(game, action, seat, key)
        elif not game.players[seat].status.body.dead:
            _act_on_player(game, action, seat)
        row += 1


@kernel
def rest_trigger(game: Game, index: int) -> None:
    """A trigger rests for all players at once."""
    world, trigger = game.world, game.level.entities.triggers[index]
    key = rng_key(world, NOBODY, rng.TRIGGER_REST)
    rest = trigger.rest + int(trigger.jitter * rng.between(key, index, -1.0, 1.0))
    world.trigger_due[index] = min(world.time + max(rest, 0), NEVER)


@kernel
def run_delays(game: Game) -> None:
    for index in range(game.level.entities.delay_count):
        delay = game.world.delays[index]
        if 0 < delay.due <= game.world.time:
            delay.due = 0
            set_off(game, game.level.entities.delays[index], delay.user)


@kernel
def arrive(game: Game, seat: int) -> None:
    """Follow up a teleport."""
    game.players[seat].carrier = level.NO_MOVER
    update_box(game, seat)
    emit_by(game, events.TELEPORT, seat, 0)
    telefrag(game, seat)


@kernel
def _act_on_map(game: Game, action: MapAction, seat: int, key: int) -> None:
    world, subject = game.world, action.subject
    if action.kind == level.MOVE:
        start_mover(game, subject, seat)
    elif action.kind == level.TOGGLE:
        world.trigger_due[subject] = 0 if world.trigger_due[subject] == NEVER else NEVER
    elif action.kind == level.REVEAL:
        world.item_due[subject] = min(world.item_due[subject], world.time + TICK_MS)
    else:
        wait = action.amount + int(action.spread * rng.between(key, 0, -1.0, 1.0))
        world.delays[subject].due = max(1, world.time + wait)
        world.delays[subject].user = seat


@kernel
def _act_on_player(game: Game, action: MapAction, seat: int) -> None:
    status = game.players[seat].status
    if action.kind == level.GIVE:
        if can_take(status, action.subject):
            give(status, action.subject, action.amount, False, game.world.time)
    elif action.kind == level.STRIP:
        for powerup in range(POWERUP_COUNT):
            status.powerup_ends[powerup] = 0
        confiscate_flag(game, seat)
    elif action.kind == level.KILL:
        hurt_by_map(game, seat, events.HAZARD, LETHAL)
    elif action.kind == level.PUSH:
        gain = launch_gain(rules_of(game.world), game.level.entities)
        store(status.body.velocity, scale(load(action.vector), gain))
    else:
        teleport(status.body, load(action.point), 1.0 * action.amount)
        arrive(game, seat)


@kernel
def _shoot(game: Game, action: MapAction, seat: int, key: int) -> None:
    aim, reach = angles_of(load(action.vector)), math.sin(math.radians(action.spread))
    aside = Vec3(
        1.0, reach * rng.between(key, 0, -1.0, 1.0), reach * rng.between(key, 1, -1.0, 1.0)
    )
    way = rotated(rotation_of(Vec3(aim.pitch, aim.yaw, 0.0)), unit(aside), ZERO)
    launch_for_map(game, seat, action.subject, load(action.point), way)
