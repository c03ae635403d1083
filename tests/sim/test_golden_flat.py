"""Movement, falls and weapon timing against the real engine's figures for a flat floor."""

import json

import pytest
from support.paths import DATA
from support.scenes import REST, Sim, floor_arena

from brainworks.arena import kinds
from brainworks.arena.collision.solids import SLICK
from brainworks.arena.collision.space import Box, Space
from brainworks.core.jit.records import new, zeros
from brainworks.core.vec import Vec3, load, store
from brainworks.sim import events
from brainworks.sim.command import Command
from brainworks.sim.physics.body import Body
from brainworks.sim.physics.movement import Physics, move

GOLDEN = json.loads((DATA / "movement-flat.json").read_text())
WEAPONS = [name.split("_")[0] for name in kinds.WEAPON_NAMES]
FOREVER = 10**9

scenarios = pytest.mark.parametrize("scenario", GOLDEN["scenarios"], ids=lambda s: s["name"])


def rows_of(scenario):
    return [dict(zip(GOLDEN["columns"], row, strict=True)) for row in scenario["ticks"]]


def begin(body, start):
    store(body.origin, Vec3(*start["origin"]))
    store(body.velocity, Vec3(*start["velocity"]))
    body.on_ground, body.timer = start["ground"], start["timer_ms"]
    body.knocked_back = start["t_knockback"]


def keys_of(row, body):
    turns = {"pitch_turn": row["pitch"] - body.pitch, "yaw_turn": row["yaw"] - body.yaw}
    return {name: row[name] for name in ("forward", "right", "up", "walk")} | turns


def check(body, row):
    assert load(body.origin) == pytest.approx((row["x"], row["y"], row["z"]), abs=0.002)
    assert load(body.velocity) == (row["vx"], row["vy"], row["vz"])
    state = body.on_ground, body.crouched, body.jump_held, body.stride
    assert state == (row["ground"], row["ducked"], row["jump_held"], row["bob"])
    timer = body.timer, body.landed_hard, body.knocked_back
    assert timer == (row["timer_ms"], row["t_land"], row["t_knockback"])


@scenarios
def test_movement_alone_in_plain_python(scenario):
    space = Space(floor_arena(surface=SLICK * scenario["slick"]).solids, zeros(Box, 0), 0)
    physics = Physics(800.0, scenario["speed"], bool(scenario["flight"]))
    body = new(Body)
    begin(body, scenario["start"])
    for row in rows_of(scenario):
        assert move(body, new(Command, **keys_of(row, body)), space, physics) == row["events"]
        check(body, row)


@scenarios
def test_movement_in_a_compiled_match(scenario):
    sim = Sim(floor_arena(surface=SLICK * scenario["slick"]))
    status = sim.status(0)
    begin(status.body, scenario["start"])
    status.powerup_ends[kinds.HASTE] = FOREVER * (scenario["speed"] > 320)
    status.powerup_ends[kinds.FLIGHT] = FOREVER * scenario["flight"]
    for row in rows_of(scenario):
        sim.tick(keys_of(row, status.body))
        check(status.body, row)


@pytest.mark.parametrize(GOLDEN["fall_columns"], GOLDEN["falls"])
def test_falls(height, ducked, ticks, events, damage):
    sim = Sim(floor_arena())
    sim.place(0, (0, 0, REST + height))
    status = sim.status(0)
    status.health = 100
    space = Space(sim.game.level.solids, zeros(Box, 0), 0)
    twin = new(Body, origin=status.body.origin)
    for _ in range(ticks):
        assert not status.body.on_ground
        sim.tick({"up": -127 * ducked})
        happened = move(twin, new(Command, up=-127 * ducked), space, Physics(800.0, 320.0, False))
    assert status.body.on_ground
    assert (happened, 100 - status.health) == (events, damage)


@pytest.mark.parametrize("case", GOLDEN["weapon_timing"], ids=lambda case: case["name"])
def test_weapon_timing(case):
    sim = Sim(floor_arena())
    status = sim.status(0)
    status.owns[:], status.ammo[:] = True, case["ammo"]
    status.weapon = status.selected = WEAPONS.index(case["weapon"])
    status.powerup_ends[kinds.HASTE] = FOREVER * case["haste"]
    choices = {tick: WEAPONS.index(name) for tick, name in case["select"]}
    ticks = {events.FIRE: [], events.EMPTY_CLICK: []}
    for tick in range(case["ticks"]):
        sim.place(0, (0, 0))
        sim.place(1, (40, 0 if case["weapon"] == "gauntlet" else 4000))
        sim.status(1).health = 100
        for event in sim.tick({"fire": True, "weapon": choices.get(tick, -1)}):
            ticks.get(event.kind, []).append(tick)
    assert ticks == {events.FIRE: case["shots"], events.EMPTY_CLICK: case["empty_clicks"]}
