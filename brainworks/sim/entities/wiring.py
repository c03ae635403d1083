"""What a map's switches, buttons, items and spawns set off."""

from typing import Final

from brainworks.arena import level
from brainworks.arena.kinds import POWERUP_COUNT
from brainworks.arena.level import MapAction, Wiring
from brainworks.core import rng
from brainworks.core.angles import Angles, angles_of, direction_of
from brainworks.core.clock import NEVER, TICK_MS
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import load, store
from brainworks.sim import events
from brainworks.sim.combat.damage import LETHAL, hurt_by_map, telefrag
from brainworks.sim.combat.shots import launch_for_map
from brainworks.sim.entities.motion import start_mover
from brainworks.sim.items.inventory import can_take, give
from brainworks.sim.physics.triggers import teleport
from brainworks.sim.status import NOBODY
from brainworks.sim.world import Game, emit_by, rng_key, update_box

SHOOTER_SPREAD: Final = 1.0  # degrees each way


@kernel
def set_off(game: Game, wiring: Wiring, seat: int) -> None:
    for row in range(wiring.first, wiring.first + wiring.count):
        action = game.level.entities.actions[row]
        if action.kind <= level.DELAY:
            _act_on_map(game, action, seat)
        elif action.kind == level.SHOOT:
            _shoot(game, action, seat, row)
        elif not game.players[seat].status.body.dead:
            _act_on_player(game, action, seat)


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
def _act_on_map(game: Game, action: MapAction, seat: int) -> None:
    world, subject = game.world, action.subject
    if action.kind == level.MOVE:
        start_mover(game, subject, seat)
    elif action.kind == level.TOGGLE:
        world.trigger_due[subject] = 0 if world.trigger_due[subject] == NEVER else NEVER
    elif action.kind == level.REVEAL:
        world.item_due[subject] = min(world.item_due[subject], world.time + TICK_MS)
    else:
        world.delays[subject].due = max(1, world.time + action.amount)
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
    elif action.kind == level.KILL:
        hurt_by_map(game, seat, events.HAZARD, LETHAL)
    elif action.kind == level.PUSH:
        store(status.body.velocity, load(action.vector))
    else:
        teleport(status.body, load(action.point), 1.0 * action.amount)
        arrive(game, seat)


@kernel
def _shoot(game: Game, action: MapAction, seat: int, row: int) -> None:
    key, aim = rng.mix(rng_key(game.world, NOBODY, rng.SPREAD), row), angles_of(load(action.vector))
    pitch = aim.pitch + rng.between(key, 0, -SHOOTER_SPREAD, SHOOTER_SPREAD)
    yaw = aim.yaw + rng.between(key, 1, -SHOOTER_SPREAD, SHOOTER_SPREAD)
    launch_for_map(game, seat, action.subject, load(action.point), direction_of(Angles(pitch, yaw)))
