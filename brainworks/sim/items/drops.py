"""The weapons and powerups that the dead leave behind."""

from typing import Final

from brainworks.arena.collision.solids import BLOCKS_PLAYERS, NO_DROP
from brainworks.arena.collision.trace import ITEM, is_in, part_of, trace
from brainworks.arena.kinds import FIRST_POWERUP_KIND, KINDS, MACHINEGUN, POWERUP_COUNT
from brainworks.arena.level import NO_MOVER, Level
from brainworks.core import rng
from brainworks.core.angles import heading
from brainworks.core.clock import DT
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import ZERO, add, along, lerp, load, raised, scale, store
from brainworks.sim.physics.body import view_of
from brainworks.sim.ruleset import rules_of
from brainworks.sim.world import MAX_DROPS, Drop, Game, rng_key

LIFETIME_MS: Final = 30_000
TOSS_SPEED: Final = 150.0  # u/s
TOSS_LIFT: Final = (150.0, 250.0)  # u/s
FAN_DEGREES: Final = 45.0  # between one powerup and the next
DROP_GRAVITY: Final = 800.0  # u/s², whatever the arena's


@kernel
def drop_belongings(game: Game, seat: int) -> int:
    """Return how many powerups the player held."""
    status, now = game.players[seat].status, game.world.time
    if status.weapon > MACHINEGUN and status.ammo[status.weapon] > 0:
        _leave(game, seat, status.weapon, KINDS[status.weapon].amount, 0)
    tossed = 0
    for powerup in range(POWERUP_COUNT):
        if status.powerup_ends[powerup] > now:
            tossed += 1
            seconds = max(1, (status.powerup_ends[powerup] - now) // 1000)
            _leave(game, seat, FIRST_POWERUP_KIND + powerup, seconds, tossed)
        status.powerup_ends[powerup] = 0
    return tossed


@kernel
def _leave(game: Game, seat: int, kind: int, amount: int, number: int) -> None:
    world, player = game.world, game.players[seat]
    if not (rules_of(world).dropped_kinds >> kind) & 1:
        return
    slot = 0
    for index in range(MAX_DROPS):
        if player.drops[index].vanishes_at < player.drops[slot].vanishes_at:
            slot = index
    drop, player.drop_slots = player.drops[slot], max(player.drop_slots, slot + 1)
    world.lost += drop.vanishes_at > world.time
    drop.kind, drop.amount = kind, amount
    toss(game, seat, drop, number, LIFETIME_MS)


@kernel
def toss(game: Game, seat: int, drop: Drop, number: int, lifetime: int) -> None:
    """Throw something from a player. Each higher `number` goes further to the left."""
    world, player = game.world, game.players[seat]
    ahead = heading(view_of(player.status.body).yaw + FAN_DEGREES * number)
    lift = rng.between(rng_key(world, seat, rng.DROP_TOSS), number, TOSS_LIFT[0], TOSS_LIFT[1])
    store(drop.origin, load(player.status.body.origin))
    store(drop.velocity, raised(scale(ahead, TOSS_SPEED), lift))
    drop.resting, drop.carrier, drop.vanishes_at = False, NO_MOVER, world.time + lifetime


@kernel
def move_drops(game: Game, seat: int) -> None:
    player, now = game.players[seat], game.world.time
    while player.drop_slots > 0 and player.drops[player.drop_slots - 1].vanishes_at <= now:
        player.drop_slots -= 1
    for drop in player.drops[: player.drop_slots]:
        if drop.vanishes_at > now and not drop.resting:
            fall(drop, game.level)


@kernel
def fall(drop: Drop, level: Level) -> None:
    origin, velocity = load(drop.origin), load(drop.velocity)
    final = raised(velocity, -DROP_GRAVITY * DT)
    end = along(origin, lerp(velocity, final, 0.5), DT)
    hit = trace(level.solids, ITEM, origin, end, BLOCKS_PLAYERS)
    end = lerp(origin, end, hit.fraction)
    if hit.fraction < 1.0:
        final = ZERO
        drop.resting = hit.normal.z > 0.0 or hit.all_solid
        if not drop.resting:
            end = add(end, hit.normal)
        elif part_of(hit) < level.entities.mover_count:
            drop.carrier = part_of(hit)
    store(drop.origin, end)
    store(drop.velocity, final)
    if end.z < level.entities.void_below or (
        hit.fraction < 1.0 and is_in(level.solids, end, NO_DROP)
    ):
        drop.vanishes_at = 0
