"""The entities observation's sets. Each kernel fills rows from the first, and counts them.

Their order follows from what is perceived, or from the map, and never from a seat.
"""

from typing import Final

from brainworks.arena.kinds import POWERUP_COUNT
from brainworks.arena.level import Level, item_origin, mover_bounds, offset_of
from brainworks.core.angles import heading, right_of
from brainworks.core.clock import NEVER
from brainworks.core.jit.kernels import hot_kernel, kernel
from brainworks.core.jit.records import Array, clear_record, viewed_as, widen, zeros
from brainworks.core.vec import Vec3, dot, length, lerp, load, sub
from brainworks.envs.spaces.entities.layout import (
    ItemEntity,
    MissileEntity,
    MoverEntity,
    PlayerEntity,
    Rows,
    SoundEntity,
)
from brainworks.envs.spaces.entities.own_state import elapsed
from brainworks.envs.spaces.v0.frame import DISTANCE, DURATION, Frame, put_route, put_vector, squash
from brainworks.envs.spaces.v0.items import WAIT
from brainworks.envs.spaces.v0.threats import ECHO_MS, is_shown, put_enemy, put_missile
from brainworks.nav.graph import Nav, region_at
from brainworks.nav.steering import prefetch_waypoint
from brainworks.senses.gaze import can_see, gaze_of
from brainworks.senses.percept import MAX_SOUNDS, Enemy, Percept
from brainworks.sim import events
from brainworks.sim.ruleset import respawn_of, rules_of
from brainworks.sim.status import FULL_HEALTH, MAX_PLAYERS

NO_ROW: Final = -1
TAGS: Final = 16  # after which they repeat
BODY_SIZE: Final = 16.0  # u that squash to one half
RESPAWN: Final = 30.0  # s, likewise

_PLAYER, _ITEM, _MISSILE = zeros(PlayerEntity, 1), zeros(ItemEntity, 1), zeros(MissileEntity, 1)
_SOUND, _MOVER = zeros(SoundEntity, 1), zeros(MoverEntity, 1)


@kernel
def put_players(out: Rows, frame: Frame, percept: Percept, nav: Nav) -> int:
    used = 0
    for enemy in percept.enemies[: percept.enemy_count]:
        if is_shown(enemy, frame, percept):
            player = viewed_as(_PLAYER[0], out[used])
            put_enemy(player.enemy, frame, enemy, percept, nav)
            if enemy.in_sight or frame.memory:
                _put_details(player, frame, enemy, percept)
            used += 1
    return used


@kernel
def _put_details(player: PlayerEntity, frame: Frame, enemy: Enemy, percept: Percept) -> None:
    player.line, player.tag = (enemy.who + 1) / MAX_PLAYERS, (enemy.tag % TAGS + 1) / TAGS
    player.seen_for = elapsed(percept, widen(enemy.sighted_at), DURATION) * enemy.in_sight
    player.whole, player.on_ground, player.crouched = enemy.whole, enemy.on_ground, enemy.crouched
    put_vector(player.exposed, frame, load(enemy.exposed), BODY_SIZE)
    if not enemy.heard:
        view = heading(enemy.yaw)
        player.looks_ahead = dot(view, frame.ahead)
        player.looks_right = dot(view, right_of(frame.ahead))
    for powerup in range(POWERUP_COUNT):
        player.powerups[powerup] = (enemy.powerups >> powerup) & 1


@hot_kernel
def _row_for(out: Rows, used: int, offset: Vec3) -> int:
    """Return a free row; with none left, that of the furthest entity, unless this is further.

    Each row begins with its entity's offset.
    """
    if used < len(out):
        return used
    row, furthest = NO_ROW, squash(length(offset), DISTANCE) ** 2
    for other in range(len(out)):
        square = out[other][0] ** 2 + out[other][1] ** 2 + out[other][2] ** 2
        if square > furthest:
            row, furthest = other, 1.0 * square
    return row


@kernel
def prefetch_item_routes(frame: Frame, level: Level, nav: Nav) -> None:
    for index in range(level.entities.item_count * frame.routes):
        prefetch_waypoint(nav, frame.spot, widen(nav.header.item_goals[index]))


@kernel
def put_items(
    out: Rows, kinds: Array[int], frame: Frame, percept: Percept, level: Level, nav: Nav
) -> int:
    """The map's own come first, and then the drops."""
    entities, used = level.entities, 0
    for index in range(entities.item_count):
        place = item_origin(entities.items[index], entities, percept.placement)
        row = _row_for(out, used, sub(place, frame.origin))
        if row != NO_ROW:
            item = viewed_as(_ITEM[0], out[row])
            _locate(item, frame, nav, widen(nav.header.item_goals[index]), place)
            _put_belief(item, frame, percept, level, index, place)
            kinds[row], used = entities.items[index].kind, max(used, row + 1)
    for drop in percept.drops[: percept.drop_count]:
        place = load(drop.origin)
        row = _row_for(out, used, sub(place, frame.origin))
        if row != NO_ROW and (frame.memory or drop.seen_at == percept.time):
            item = viewed_as(_ITEM[0], out[row])
            _locate(item, frame, nav, region_at(nav, place), place)
            item.present, item.dropped = 1.0, 1.0
            item.age = elapsed(percept, drop.seen_at, WAIT)
            kinds[row], used = drop.kind, max(used, row + 1)
    return used


@hot_kernel
def _locate(item: ItemEntity, frame: Frame, nav: Nav, region: int, place: Vec3) -> None:
    clear_record(item)
    put_vector(item.offset, frame, sub(place, frame.origin), DISTANCE)
    if frame.routes:
        put_route(item.route, frame, nav, region, place)


@hot_kernel
def _put_belief(
    item: ItemEntity, frame: Frame, percept: Percept, level: Level, index: int, place: Vec3
) -> None:
    belief, respawn = (
        percept.items[index],
        respawn_of(rules_of(percept), level.entities.items[index]),
    )
    item.respawn = squash(respawn / 1000.0, RESPAWN) if respawn >= 0 else 1.0
    if not frame.memory:
        there = belief.due <= percept.time
        item.present = there and can_see(gaze_of(percept.me.body), level.solids, place)
        return
    item.timed, item.just_taken = belief.timed, belief.fresh
    item.just_missed = (percept.missed_item == index) & (percept.missed_at >= 0)
    if belief.due <= percept.time:
        item.present = 1.0
    else:
        item.wait = 1.0 if belief.due == NEVER else -elapsed(percept, widen(belief.due), WAIT)


@kernel
def put_missiles(out: Rows, kinds: Array[int], frame: Frame, percept: Percept) -> int:
    for index in range(percept.missile_count):
        own, seen = viewed_as(_MISSILE[0], out[index]), percept.missiles[index]
        put_missile(own.missile, frame, seen)
        own.age, kinds[index] = squash(seen.age, DURATION), seen.weapon
    return percept.missile_count


@kernel
def put_sounds(
    out: Rows, kinds: Array[int], items: Array[int], frame: Frame, percept: Percept, delay: int
) -> int:
    """The latest comes first. A sound takes `delay` ms to sink in."""
    used = 0
    for age in range(min(percept.sound_count, MAX_SOUNDS)):
        sound = percept.sounds[(percept.sound_count - 1 - age) % MAX_SOUNDS]
        if frame.memory or percept.time - sound.made_at <= delay + ECHO_MS:
            own, kind = viewed_as(_SOUND[0], out[used]), sound.kind
            put_vector(own.offset, frame, sub(load(sound.origin), frame.origin), DISTANCE)
            own.age = elapsed(percept, widen(sound.made_at), DURATION)
            own.health = sound.what / FULL_HEALTH * (kind == events.PAIN)
            named = kind == events.FIRE or kind == events.WEAPON_CHANGE or kind == events.PICKUP
            kinds[used], items[used] = kind, (sound.what + 1) * named
            used += 1
    return used


@kernel
def put_movers(out: Rows, frame: Frame, percept: Percept, level: Level) -> int:
    """Where they are is a belief, so without memory there are none."""
    used = 0
    for index in range(level.entities.mover_count * frame.memory):
        shift = offset_of(level.solids, index)
        low, high = mover_bounds(level.solids, index, shift)
        offset = sub(lerp(low, high, 0.5), frame.origin)
        row = _row_for(out, used, offset)
        if row != NO_ROW:
            mover, used = viewed_as(_MOVER[0], out[row]), max(used, row + 1)
            put_vector(mover.offset, frame, offset, DISTANCE)
            home = load(level.entities.movers[index].home)
            put_vector(mover.shift, frame, sub(shift, home), DISTANCE)
            mover.lateness = squash(percept.placement.parts[index].lateness / 1000.0, DURATION)
    return used
