"""The senses' short cuts against the plain way: one exact trace for each point, on every tick."""

import itertools
import math
from collections import Counter

import numpy as np
import pytest
from support.real_maps import real_map
from support.scenes import level_in

from brainworks import load_arena
from brainworks.arena import kinds
from brainworks.arena.collision.solids import SOLID
from brainworks.arena.collision.trace import POINT, trace_shape
from brainworks.arena.level import item_origin
from brainworks.core.jit.calls import direct
from brainworks.core.vec import Vec3, xyz
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig

PLAYERS, TICKS, CHECK_EVERY = 8, 2000, 20
RANGE, FOLLOW_RANGE, FIRING_FACTOR = 1536, 4096, 1.5
_trace = direct(trace_shape)


class PlainEye:
    def __init__(self, solids, body):
        height = -16 if body.dead else 12 if body.crouched else 26
        self.solids, self.place = solids, xyz(body.origin) + np.array([0, 0, height])
        pitch, yaw = np.array([body.pitch, body.yaw]) * 2 * np.pi / 65536
        self.ahead = np.array([np.cos(yaw), np.sin(yaw), -np.tan(pitch)]) * np.cos(pitch)

    def sees(self, point, reach=RANGE):
        gap = math.dist(point, self.place)
        if gap > reach or (point - self.place) @ self.ahead < gap * math.cos(math.pi / 4):
            return False
        return _trace(self.solids, POINT, Vec3(*self.place), Vec3(*point), SOLID).fraction == 1

    def sees_player(self, body, reach):
        height = 40 if body.crouched else 56
        centre = xyz(body.origin) + np.array([0, 0, height / 2 - 24])
        towards = (self.place - centre)[:2]
        facing = int(abs(towards[0]) <= abs(towards[1]))
        for side, level in itertools.product((-1, 1), repeat=2):
            offset = np.array([7.5 * side, 7.5 * side, level * height / 4])
            offset[facing] = math.copysign(7.5, towards[facing])
            if self.sees(centre + offset, reach):
                return True
        return False


def compare_enemies(state, seat, eye, in_sight_before):
    for other in set(range(PLAYERS)) - {seat}:
        status = state.players[0, other].status
        if not status.body.dead and not status.powerup_ends[kinds.INVISIBILITY]:
            reach = FOLLOW_RANGE if in_sight_before[seat] >> other & 1 else RANGE
            plain = eye.sees_player(status.body, reach * (FIRING_FACTOR if status.firing else 1))
            yield "enemy", plain, bool(state.awareness[0, seat].in_sight >> other & 1)


def compare_items(state, seat, eye, entities):
    """Whatever is in view must now be believed to be as it is."""
    world, beliefs = state.worlds[0], state.percepts[0, seat]["items"]
    for index in range(entities.item_count):
        if eye.sees(np.array(item_origin(entities.items[index], entities, world.placement))):
            present = world.item_due[index] <= world.time
            yield "item", True, bool((beliefs[index].due <= world.time) == present)


def compare_drops(state, seat, eye):
    now, percept = state.worlds[0].time, state.percepts[0, seat]
    drops = state.players[0]["drops"].ravel()
    fresh = [xyz(own.origin) for own in percept.drops[: percept.drop_count] if own.seen_at == now]
    for place in xyz(drops[drops["vanishes_at"] > now]["origin"]):
        if eye.sees(place) and percept.drop_count < len(percept.drops):
            yield "drop", True, any(math.dist(place, own) < 48 for own in fresh)


@pytest.mark.maps
@pytest.mark.parametrize("name", ["atrium", "citadel", "oa_dm5"])
def test_the_senses_see_all_that_plain_traces_do(name):
    arena, counts = real_map(name) if "_" in name else load_arena(name), Counter()
    with Engine.start([MatchConfig(arena, (5,) * PLAYERS, 3)]) as engine:
        state = engine.state
        for _ in range(TICKS // CHECK_EVERY):
            engine.step(CHECK_EVERY - 1)
            before = state.awareness[0]["in_sight"].copy()
            engine.step()
            solids = level_in(arena, state.worlds[0]).solids
            for seat in range(PLAYERS):
                eye = PlainEye(solids, state.players[0, seat].status.body)
                counts.update(compare_enemies(state, seat, eye, before))
                counts.update(compare_items(state, seat, eye, arena.entities))
                counts.update(compare_drops(state, seat, eye))
    assert [thing for thing, plain, quick in counts if plain and not quick] == []
    assert min(counts["enemy", True, True], counts["item", True, True]) > 200
    assert counts["drop", True, True] > 10
    assert counts["enemy", False, True] <= 2 < counts["enemy", False, False] / 1000  # grazes
