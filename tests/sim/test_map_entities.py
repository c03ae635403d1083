"""Liquids, traps and movers, against figures worked out from the rules."""

import numpy as np
import pytest
from support.bsp_writer import FLOOR, LAVA, NO_DROP, SLIME, WATER, thing
from support.map_scenes import arena_of, scene
from support.scenes import REST, Stage, observe_seat

from brainworks.arena import kinds
from brainworks.core.jit.records import raw_bytes
from brainworks.core.vec import load
from brainworks.diagnostics.arenas import fetching
from brainworks.envs.layout import decode
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.sim import events
from brainworks.sim.entities.motion import start_mover

DOOR = ((100, -64, 0), (116, 64, 128))  # it rises 128 + 2 - 8 u, in 305 ms
ZONE = ((-50, -50, 0), (50, 50, 100))
FOREVER = 10**9


def heights(sim, ticks, part=0, **keys):
    found = []
    for _ in range(ticks):
        sim.tick(keys)
        found.append(float(sim.world.placement.parts[part].offset.z))
    return found


def hurts(sim, ticks, seat=0):
    """Return the (ms since the first, amount) of each hit."""
    found = []
    for tick in range(ticks):
        hits = [e for e in sim.tick() if e.kind == events.DAMAGE and e.target == seat]
        found += [(50 * tick, int(hit.amount)) for hit in hits]
    return [(time - found[0][0], amount) for time, amount in found]


def pool(contents, depth):
    return {"world": [FLOOR, ((-300, -300, 0), (300, 300, depth), contents)]}


@pytest.mark.parametrize(
    ("contents", "depth", "amount"), [(LAVA, 10, 30), (LAVA, 40, 60), (SLIME, 99, 30)]
)
def test_lava_and_slime_burn_by_depth_in_the_games_rhythm(contents, depth, amount):
    sim = scene(**pool(contents, depth))
    sim.status(0).health = 1000
    assert hurts(sim, 32) == [(time, amount) for time in (0, 700, 750, 1450, 1500)]


def test_drowning_starts_after_twelve_seconds_and_ignores_armour():
    sim = scene(**pool(WATER, 200))
    sim.status(0).armor = 100
    assert hurts(sim, 240) == []
    assert hurts(sim, 150) == list(
        zip(range(0, 8000, 1000), [4, 6, 8, 10, 12, 14, 15, 15], strict=True)
    )
    assert (sim.status(0).health, sim.status(0).armor) == (16, 100)


@pytest.mark.parametrize("contents", [LAVA, SLIME, WATER])
def test_a_battle_suit_keeps_off_every_liquid(contents):
    sim = scene(**pool(contents, 200))
    sim.status(0).powerup_ends[kinds.BATTLE_SUIT] = FOREVER
    assert hurts(sim, 400) == []


def test_a_hurt_trigger_has_one_cooldown_for_everyone_and_can_be_slow():
    sim = scene(thing("trigger_hurt", box=ZONE))
    sim.place(1, (40, 40))
    hits = [e for e in sim.tick(ticks=10) if e.kind == events.DAMAGE]
    assert [hit.amount for hit in hits] == [5] * 5
    slow = scene(thing("trigger_hurt", box=ZONE, dmg=9, spawnflags=16))
    assert hurts(slow, 45) == [(0, 9), (1000, 9), (2000, 9)]


def test_a_switch_that_works_once_turns_a_hurt_trigger_on_after_a_delay():
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="Wait", wait=-1),
        thing("target_delay", targetname="wait", target="on", wait=0.5),
        thing("trigger_hurt", box=ZONE, targetname="ON", spawnflags=1, dmg=1),
    )
    assert hurts(sim, 11) == []
    assert len(hurts(sim, 40)) == 20


def test_a_door_opens_for_a_player_nearby_and_closes_two_seconds_after():
    sim = scene(thing("func_door", box=DOOR, angle=-1), at=(-40, 0))
    assert heights(sim, 5) == [0] * 5
    sim.place(0, (-30, 0))  # its box now reaches the sensor, 121 u before the door
    assert heights(sim, 9) == pytest.approx([0, 0, 20, 40, 60, 80, 100, 120, 122])
    assert heights(sim, 60) == [122] * 60
    sim.place(0, (-200, 0))
    assert heights(sim, 47) == pytest.approx([122] * 40 + [102, 82, 62, 42, 22, 2, 0])


def test_a_closed_door_stops_players_shots_and_sight():
    arena = arena_of(thing("func_door", box=DOOR, targetname="never"))
    stage = Stage(arena, [None, None])
    stage.place(0, (0, 0))
    stage.place(1, (200, 0))
    stage.order(0, forward=1, fire=1)
    stage.tick(40)
    assert stage.status(0).body.origin.x == pytest.approx(100 - 15.125, abs=0.05)
    assert not any(enemy.in_sight for enemy in stage.enemies(0))
    assert stage.players[0].stats.shots.sum() > 10
    assert stage.players[0].stats.hits.sum() == 0
    assert arena.trace((0, 0, 50), (200, 0, 50)).fraction == 1  # the world alone


def test_a_door_with_health_opens_to_a_shot_and_not_to_a_visit():
    sim = scene(thing("func_door", box=DOOR, angle=-1, health=10), at=(50, 0))
    assert max(heights(sim, 20)) == 0
    assert max(heights(sim, 20, fire=True)) == 122


@pytest.mark.parametrize(("flags", "survives"), [(1, True), (5, False)])
def test_a_blocked_door_turns_back_unless_it_is_a_crusher(flags, survives):
    roof = ((-64, -64, 0), (64, 64, 128))
    sim = scene(thing("func_door", box=roof, angle=-1, spawnflags=flags, targetname="d", dmg=20))
    start_mover(sim.game, 0, 0)
    deaths = [e.what for e in sim.tick(ticks=30) if e.kind == events.DEATH]
    assert (deaths, sim.status(0).health == 80) == ([] if survives else [events.CRUSH], survives)


def test_a_bumped_button_opens_a_team_of_doors_when_it_has_sunk():
    halves = [((300, y, 0), (316, y + 64, 128)) for y in (-64, 0)]
    sim = scene(
        thing("func_button", box=((40, -16, 0), (50, 16, 60)), target="pair"),
        thing("func_door", box=halves[0], angle=-1, targetname="pair", team="t"),
        thing("func_door", box=halves[1], angle=-2, targetname="pair", team="T"),
        at=(24, 0),
    )
    opening = heights(sim, 20, part=1, forward=127)
    assert opening.index(20) == 7  # 50 ms, 8 u at 40 u/s, 50 ms, and then the door's first step
    assert sim.world.placement.parts["offset"]["z"][1:3].tolist() == [122, -122]


def test_a_lift_carries_its_rider_and_an_item_and_waits_until_it_is_left():
    deck = thing("func_plat", box=((-64, -64, 200), (64, 64, 208)), height=200)
    sim = scene(deck, thing("item_armor_body", origin="0 55 40"), at=(0, -20, REST + 8))
    sim.tick(ticks=60)
    body = sim.status(0).body
    assert (body.origin.z, body.velocity.z, sim.status(0).armor) == (
        pytest.approx(REST + 208),
        0,
        0,
    )
    sim.tick({"right": -127}, ticks=4)
    assert sim.status(0).armor == 100
    sim.place(0, (300, 0))
    assert heights(sim, 22) == pytest.approx([0] * 20 + [-10, -20])


def test_a_bobber_follows_the_clock_with_its_rider():
    raft = thing(
        "func_bobbing", box=((-64, -64, 90), (64, 64, 100)), height=40, speed=2, spawnflags=1
    )
    sim = scene(raft, at=(0, 0, REST + 100))
    for tick in range(1, 50):
        sim.tick()
        assert sim.status(0).body.origin.x == pytest.approx(
            40 * np.sin(np.pi * tick / 20), abs=1e-3
        )


def test_a_spawn_gives_a_weapon_and_a_switch_strips_powerups_and_reveals_an_item():
    sim = scene(
        thing("target_give", targetname="kit", target="gun"),
        thing("weapon_shotgun", targetname="gun", origin="500 0 30", count=7),
        thing("item_health_mega", targetname="go", origin="0 300 30"),
        thing("target_remove_powerups", targetname="go"),
        thing("trigger_multiple", box=ZONE, target="go"),
        spawns=[thing("info_player_start", origin=f"-900 {y} 24", target="kit") for y in (0, 99)],
        at=(0, 300),
    )
    status = sim.status(0)
    status.powerup_ends[kinds.QUAD] = FOREVER
    sim.tick(ticks=3)
    assert (status.owns[kinds.SHOTGUN], status.ammo[kinds.SHOTGUN], status.health) == (1, 7, 100)
    for place in (0, 0), (0, 300):
        sim.place(0, place)
        sim.tick(ticks=2)
    assert (status.powerup_ends[kinds.QUAD], status.health) == (0, 200)


def test_a_shooters_rocket_is_nobodys():
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="gun", wait=-1),
        thing("shooter_rocket", targetname="gun", origin="300 0 30", target="here"),
        thing("info_notnull", targetname="here", origin="0 0 30"),
    )
    (death,) = [e for e in sim.tick(ticks=10) if e.kind == events.DEATH]
    assert (death.what, death.actor, sim.players[0].score) == (kinds.ROCKET, -1, -1)


@pytest.mark.parametrize(("contents", "kept"), [(WATER, 1), (NO_DROP, 0)])
def test_a_drop_vanishes_where_the_map_forbids_it(contents, kept):
    kill = thing("trigger_multiple", box=ZONE, target="k"), thing("target_kill", targetname="k")
    sim = scene(*kill, **pool(contents, 20))
    sim.status(0).powerup_ends[kinds.QUAD] = FOREVER
    sim.tick(ticks=30)
    assert (sim.players[0].drops["vanishes_at"] > sim.world.time).sum() == kept


def test_a_door_that_moves_unseen_changes_nothing_until_it_is_looked_at():
    arena = arena_of(thing("func_door", box=DOOR, angle=-1, targetname="d", wait=99))
    stages = [Stage(arena, [None, None]) for _ in range(2)]
    for stage in stages:
        stage.place(0, (-400, 0), yaw=180)
    start_mover(stages[1].game, 0, 1)
    for _ in range(30):
        for stage in stages:
            stage.tick()
        assert (raw_bytes(stages[0].percepts)[0] == raw_bytes(stages[1].percepts)[0]).all()
    stages[1].place(0, (-400, 0), yaw=0)
    stages[1].tick()
    assert load(stages[1].percepts[0].placement.parts[0].offset) == (0, 0, 122)


# A prize in a closet at the east end of a small floor.
YARD = ((-400, -300, -64), (400, 300, 0))
CLOSET = [YARD, ((200, -300, 0), (216, -64, 300)), ((200, 64, 0), (216, 300, 300))]
GATE = thing("func_door", box=((200, -64, 0), (216, 64, 128)), angle=-1, targetname="gate", wait=4)
LEDGE = [YARD, ((200, -300, 0), (400, 300, 256))]
BANKS = [((-400, -300, -300), (-100, 300, 0)), ((200, -300, -300), (400, 300, 0))]
BED = ((-100, -300, -300), (200, 300, -280))
BUTTON = thing("func_button", box=((-20, 280, 10), (20, 290, 60)), angle=90, target="gate")
COURSES = {
    "a door": (CLOSET, [thing("func_door", box=GATE["box"], angle=-1, speed=100)], 0),
    "a button": (CLOSET, [GATE, BUTTON], 0),
    "a switch": (
        CLOSET,
        [GATE, thing("trigger_multiple", box=((0, 200, 0), (60, 260, 9)), target="gate")],
        0,
    ),
    "a target": (
        CLOSET,
        [GATE, BUTTON | {"box": ((-20, 280, 200), (20, 290, 240)), "health": 1}],
        0,
    ),
    "a lift": (LEDGE, [thing("func_plat", box=((70, -64, 248), (198, 64, 256)), height=248)], 256),
    "a ferry": (
        [((-400, -300, -64), (-250, 300, 0)), ((250, -300, -64), (400, 300, 0))],
        [
            thing(
                "func_bobbing",
                box=((-60, -60, -16), (60, 60, 0)),
                height=185,
                speed=8,
                spawnflags=1,
            )
        ],
        0,
    ),
    "a dive under a wall": (
        [
            *BANKS,
            BED,
            ((40, -400, -150), (60, 400, 400)),
            ((-100, -300, -280), (200, 300, -16), WATER),
        ],
        [],
        0,
    ),
    "a bridge over lava": (
        [
            *BANKS,
            BED,
            ((-100, 200, -16), (200, 240, 0)),
            ((-100, -300, -280), (200, 300, -8), LAVA),
        ],
        [],
        0,
    ),
    "a pad that needs steering": (
        LEDGE,
        [
            thing("trigger_push", box=((40, -32, 0), (104, 32, 8)), target="up"),
            thing("target_position", targetname="up", origin="72 0 400"),
            thing("item_armor_combat", origin="72 0 400", spawnflags=1),
        ],
        256,
    ),
}


@pytest.mark.parametrize("name", COURSES)
def test_a_bot_gets_past(name):
    world, entities, height = COURSES[name]
    prizes = [thing("item_armor_body", origin=f"330 0 {height + 30}")]
    prizes.append(thing("item_health", origin="-330 0 30"))
    way_back = {"a button": 1, "a switch": 1, "a target": 1}.get(name)
    if way_back:  # or else the closet would be a trap
        entities = [
            *entities,
            thing("trigger_multiple", box=((230, -64, 0), (290, 64, 9)), target="gate"),
        ]
    spawns = [thing("info_player_start", origin=f"-330 {y} 24") for y in (-200, 200)]
    arena = arena_of(*entities, *prizes, world=world, spawns=spawns)
    for seed in range(3):
        outcomes = fetching.fetch_each(arena, 4, seed, lambda share: None)
        assert set(outcomes) == {fetching.FETCHED}


def test_a_bot_comes_up_for_air():
    arena = arena_of(
        thing("item_armor_body", origin="50 0 -250"),
        world=[*BANKS, BED, ((-100, -300, -280), (200, 300, -16), WATER)],
        spawns=[thing("info_player_start", origin=f"-330 {y} 24") for y in (-200, 200)],
    )
    stage = Stage(arena, [4, None])
    stage.place(1, (0, 0, 10**7))
    stage.minds[0].sent_for, stage.world.item_due[0] = 1, FOREVER
    depths = []
    for _ in range(1200):
        stage.tick()
        depths.append(int(stage.status(0).body.water_level))
        assert stage.status(0).gasps == 0
    assert np.mean(np.equal(depths, 3)) > 0.6


def test_an_agent_is_shown_lava_as_a_sheer_drop_and_how_much_breath_it_has_spent():
    pools = [((40, -20, 0), (120, 20, 4), LAVA), ((-600, -99, 0), (-400, 99, 200), WATER)]
    stage = Stage(arena_of(world=[FLOOR, *pools]), [None, None])
    stage.place(0, (0, 0))
    stage.tick()
    assert decode(observe_seat(stage.engine, 0, ObservationOptions()))["drops"][0] == pytest.approx(
        [1] + [0] * 7, abs=0.01
    )
    stage.place(0, (-500, 0))
    stage.tick(60)
    me = decode(observe_seat(stage.engine, 0, ObservationOptions()))["me"][0]
    assert (me["water_level"], me["breath_spent"]) == (1, pytest.approx(3 / 12))


def test_a_delay_that_sets_itself_off_is_a_timer():
    sim = scene(
        thing("trigger_multiple", box=ZONE, target="tick", wait=-1),
        thing("target_delay", targetname="tick", target="tick", wait=2),
        thing("target_give", targetname="tick", target="gift"),
        thing("item_armor_shard", targetname="gift"),
    )
    sim.tick(ticks=390)
    assert sim.status(0).armor == 5 * 10


@pytest.mark.parametrize("seed", range(4))
def test_no_mover_behind_a_wall_reaches_a_player_wherever_it_stands_or_looks(seed):
    wall, np_random = ((50, -1024, 0), (80, 1024, 2000)), np.random.default_rng(seed)
    door = thing("func_door", box=DOOR, angle=-1, targetname="d", wait=1)
    lift = thing("func_plat", box=((90, 90, 200), (190, 190, 208)), height=200, targetname="l")
    rotator = thing("func_rotating", box=((-20, -20, 0), (20, 20, 50)), origin="140 -140 0")
    arena = arena_of(door, lift, rotator, world=[FLOOR, wall])
    stages = [Stage(arena, [5, None], seed) for _ in range(2)]
    differed = 0
    for _ in range(20):
        place, yaw = np_random.uniform((-200, -200), (34, 200)), np_random.uniform(0, 360)
        start_mover(stages[1].game, np_random.integers(2), 1)
        stages[1].world.placement.parts[2].lateness += 50
        for stage in stages:
            stage.place(0, tuple(place), yaw)
            stage.place(1, (900, 900))
            stage.tick(5)
        differed += stages[0].world.placement != stages[1].world.placement
        for name in ("percepts", "minds", "commands"):
            assert np.array_equal(*(raw_bytes(getattr(stage, name))[0] for stage in stages))
    assert differed > 10
