"""What the map does to a player where it is: hurt triggers, switches, lava, slime and drowning."""

from typing import Final

from brainworks.arena.collision.solids import LAVA, SLIME
from brainworks.arena.kinds import BATTLE_SUIT
from brainworks.arena.level import HURT, SWITCH
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import load
from brainworks.sim import events
from brainworks.sim.combat.damage import hurt_by_map
from brainworks.sim.entities.wiring import rest_trigger, set_off
from brainworks.sim.physics.body import shape_of
from brainworks.sim.physics.triggers import touches_trigger
from brainworks.sim.physics.water import SUBMERGED
from brainworks.sim.status import BREATH_MS, has
from brainworks.sim.world import Game

SUIT_BREATH_MS: Final = 10_000
GASP_MS: Final = 1000
GASP_STEP, WORST_GASP = 2, 15  # damage
LAVA_DAMAGE, SLIME_DAMAGE = 30, 10  # for each level of depth


@kernel
def stock_triggers(game: Game) -> None:
    for index in range(game.level.entities.trigger_count):
        game.world.trigger_due[index] = (
            NEVER if game.level.entities.triggers[index].starts_off else 0
        )


@kernel
def touch_traps(game: Game, seat: int) -> None:
    world, entities, body = game.world, game.level.entities, game.players[seat].status.body
    for index in range(entities.trigger_count):
        trigger = entities.triggers[index]
        trap = trigger.kind == HURT or trigger.kind == SWITCH
        if not trap or body.dead or world.trigger_due[index] > world.time:
            continue
        if touches_trigger(game.level.solids, trigger, shape_of(body), load(body.origin)):
            rest_trigger(game, index)
            if trigger.kind == HURT:
                hurt_by_map(game, seat, events.HAZARD, trigger.damage)
            set_off(game, trigger.wiring, seat)


@kernel
def suffer_liquids(game: Game, seat: int) -> None:
    player, now = game.players[seat], game.world.time
    status, body = player.status, player.status.body
    suited = has(status, BATTLE_SUIT)
    if body.water_level < SUBMERGED:
        status.breath_ends, status.gasps = now + BREATH_MS, 0
    elif suited:
        status.breath_ends = now + SUIT_BREATH_MS
    elif status.breath_ends < now and not body.dead:
        status.breath_ends += GASP_MS
        status.gasps += 1
        hurt_by_map(game, seat, events.DROWNING, min(GASP_STEP * (status.gasps + 1), WORST_GASP))
    if suited or body.dead or now < player.quiet_until:
        return
    if body.liquid & LAVA:
        hurt_by_map(game, seat, events.LAVA, LAVA_DAMAGE * body.water_level)
    if body.liquid & SLIME:
        hurt_by_map(game, seat, events.SLIME, SLIME_DAMAGE * body.water_level)
