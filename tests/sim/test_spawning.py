"""Beginning a life, and ending a match."""

import numpy as np
import pytest
from support.duels import FIRE, arm, duel, hit, of_kind, origin_of, shoot, ticks_until
from support.scenes import Sim, floor_arena

from brainworks import load_arena
from brainworks.arena import kinds
from brainworks.arena.placed import PlacedSpawn
from brainworks.core.jit.records import raw_bytes
from brainworks.core.vec import Vec3
from brainworks.sim import events
from brainworks.sim.status import NOBODY


def spots(count):
    """Spots at x = 100, 200 and so on, facing +y."""
    return [PlacedSpawn(Vec3(100.0 * (index + 1), 0.0, 24.0), 90.0) for index in range(count)]


def die(sim, seat=0):
    hit(sim, seat, 1000, NOBODY, events.FALL)


def test_a_new_life_keeps_nothing_of_the_last():
    sim = duel(kinds.RAILGUN, spawns=spots(2))
    status = sim.status(0)
    status.armor, status.holdable, status.powerup_ends[kinds.QUAD] = 50, kinds.MEDKIT, 10**6
    die(sim)
    ticks_until(sim, events.SPAWN, FIRE)
    assert (status.health, status.armor, status.weapon) == (125, 0, kinds.MACHINEGUN)
    assert status.owns.tolist() == [1, 1] + [0] * 7
    assert status.ammo.tolist() == [0, 100] + [0] * 7
    assert (status.holdable, status.powerup_ends.sum()) == (kinds.NO_HOLDABLE, 0)
    assert origin_of(sim) == (200, 0, 24 + 9 - 4)  # the first 100 ms fall 4 u
    assert (status.body.yaw, status.body.pitch) == (16384, 0)


@pytest.mark.parametrize(("command", "ticks"), [(FIRE, 35), ({"use": True}, 35), ({}, 435)])
def test_respawning_is_allowed_after_1_7_seconds_and_forced_20_later(command, ticks):
    sim = duel()
    die(sim)
    assert ticks_until(sim, events.SPAWN, command) == ticks


def test_a_new_life_neither_fires_nor_jumps_until_the_trigger_is_released():
    sim, both = duel(), {"fire": True, "up": 127}
    die(sim)
    ticks_until(sim, events.SPAWN, both)
    assert not {e["kind"] for e in sim.tick(both, ticks=20)} & {events.FIRE, events.JUMP}
    sim.tick()
    assert {e["kind"] for e in sim.tick(both)} >= {events.FIRE, events.JUMP}


def test_decay_counts_from_the_spawn():
    sim = duel()
    die(sim)
    ticks_until(sim, events.SPAWN, FIRE)
    sim.tick(ticks=19)
    assert sim.status(0).health == 125
    sim.tick()
    assert sim.status(0).health == 124


@pytest.mark.parametrize(
    ("count", "corpse", "rival", "chosen"),
    [
        (6, (0, 0), (0, 999), {400, 500, 600}),
        (6, (700, 0), (0, 999), {100, 200, 300}),
        (5, (0, 0), (0, 999), {400, 500}),
        (6, (0, 0), (600, 29), {400, 500}),
        (2, (0, 0), (200, 0), {100}),
    ],
)
def test_a_respawn_draws_from_the_further_half_of_the_free_spots(count, corpse, rival, chosen):
    sim, seen = duel(spawns=spots(count)), set()
    for _ in range(25):
        sim.place(0, corpse)
        sim.place(1, rival)
        die(sim)
        ticks_until(sim, events.SPAWN, FIRE)
        seen.add(origin_of(sim).x)
    assert seen == chosen


def test_the_first_life_avoids_the_worlds_origin():
    arena = floor_arena(spawns=spots(6))
    assert {origin_of(Sim(arena, seed=seed)).x for seed in range(0, 60, 2)} == {400, 500, 600}


def test_with_no_free_spot_the_first_is_used_and_its_occupant_telefragged():
    sim = Sim(floor_arena(spawns=spots(1)))
    assert [sim.status(seat).body.dead for seat in range(2)] == [True, False]
    assert sim.players["score"].tolist() == [0, 1]


@pytest.mark.parametrize("players", range(2, 9))
def test_everyone_starts_alive_on_a_spot_of_their_own(players):
    sim = Sim(floor_arena(spawns=spots(8)), players, seed=players)
    assert len({origin_of(sim, seat).x for seat in range(players)}) == players
    assert sim.players["status"]["health"].tolist() == [125] * players


@pytest.mark.parametrize(("limit", "over"), [(0, False), (1, True), (2, False)])
def test_the_frag_limit(limit, over):
    sim = duel(kinds.RAILGUN, (100, 0))
    sim.world.rules.frag_limit = limit
    shoot(sim)
    assert (sim.players[0].score, sim.world.over) == (1, over)


@pytest.mark.parametrize(("start", "ticks"), [(0, 40), (1500, 10)])
def test_the_time_limit_stops_the_world(start, ticks):
    sim = Sim(floor_arena(), time_limit=2000, start_time=start)
    sim.tick(ticks=ticks - 1)
    assert not sim.world.over
    sim.tick()
    before = origin_of(sim)
    sim.tick({"forward": 127}, ticks=5)
    assert (sim.world.over, sim.world.time, origin_of(sim)) == (True, 2000, before)


def brawl(players, seed, ticks):
    """Random keys and weapons in the atrium. Yield the world and its events after each tick."""
    sim, random = Sim(load_arena("atrium"), players, seed), np.random.default_rng(0)
    for tick in range(ticks):
        if tick % 10 == 0:
            keys = random.integers(-1, 2, (players, 4)) * [127, 127, 127, 1500]
            names = "forward", "right", "up", "yaw_turn"
            commands = [dict(zip(names, row, strict=True), fire=tick % 50 > 0) for row in keys]
            for seat in range(players):
                arm(sim, seat, random.integers(9))
        yield sim, sim.tick(*commands)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_brawl_keeps_its_books_and_stays_out_of_the_walls(players):
    arena, deaths = load_arena("atrium"), 0
    for sim, happened in brawl(players, 3, 2000):
        deaths += len(of_kind(happened, events.DEATH))
        for seat in range(players):
            body, origin = sim.status(seat).body, origin_of(sim, seat)
            assert body.dead == (sim.status(seat).health <= 0)
            assert body.dead or body.crouched or not arena.trace(origin, origin, True).start_solid
    stats = sim.players["stats"]
    assert (sim.players["score"] == stats["frags"].sum(axis=1) - stats["suicides"]).all()
    assert stats["deaths"].sum() == stats["frags"].sum() + stats["suicides"].sum() == deaths > 0
    assert (stats["hits"] <= stats["shots"]).all()
    assert sim.world.lost == 0


def test_the_seed_decides_the_match():
    def outcome(seed):
        *_, (sim, _) = brawl(4, seed, 200)
        return raw_bytes(sim.players).tobytes()

    assert outcome(0) == outcome(0) != outcome(4)
