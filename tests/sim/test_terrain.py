"""Moving over steps, slopes, other players, pads and teleporters."""

import math

import pytest
from support.duels import FOREVER, duel, hit, of_kind, origin_of, velocity_of
from support.scenes import REST, Sim, floor_arena

from brainworks.arena import kinds
from brainworks.arena.collision.brushes import box, hull
from brainworks.arena.collision.solids import METAL, NO_FALL_DAMAGE, PLAYER_CLIP, SILENT, SOLID
from brainworks.arena.level import PAD, PORTAL
from brainworks.arena.placed import PlacedTrigger
from brainworks.core.vec import Vec3, length, load, store
from brainworks.sim import events

RUN = {"forward": 127}
CROUCH = {"up": -127}
STOP = 100 - 15.125  # where a wall at x = 100 stops a player
LOW, HIGH = Vec3(76, -24, 0), Vec3(124, 24, 8)
JUMP_PAD = PlacedTrigger(PAD, LOW, HIGH, Vec3(400, 0, 404))  # 400 u up takes 1 s
TELEPORTER = PlacedTrigger(PORTAL, LOW, HIGH, Vec3(1000, 500, 24), 90)


def ledge(height, x=100, contents=SOLID):
    return box((x, -999, 0), (3000, 999, height), contents)


def slope(degrees, far=1100):
    """A wedge whose foot is at x = 100, and whose top is at x = far."""
    side = [(100, 0), (far, 0), (far, abs(far - 100) * math.tan(math.radians(degrees)))]
    return hull([(x, y, z) for x, z in side for y in (-3000, 3000)])


def resting_height(x, degrees):
    """A box rests on a slope by its uphill edge, 0.125 u off the surface."""
    angle = math.radians(degrees)
    return 24 + (x + 15 - 100) * math.tan(angle) + 0.125 / math.cos(angle)


@pytest.mark.parametrize("contents", [SOLID, PLAYER_CLIP])
@pytest.mark.parametrize(("height", "climbs"), [(8, True), (18, True), (19, False)])
def test_a_step_of_18_is_climbed_without_slowing(height, climbs, contents):
    sim = duel(extra=[ledge(height, contents=contents)])
    sim.tick(RUN, ticks=20)
    x = (160 + 272 + 18 * 320) / 20
    expected = (x, 0, REST + height) if climbs else (STOP, 0, REST)
    assert origin_of(sim) == pytest.approx(expected, abs=0.1)


def test_stairs_are_run_up_at_full_speed():
    sim = duel(extra=[ledge(16 * step, 100 + 32 * step) for step in range(1, 9)])
    sim.tick(RUN, ticks=30)
    assert origin_of(sim) == pytest.approx(((160 + 272 + 28 * 320) / 20, 0, REST + 128), abs=0.1)


@pytest.mark.parametrize(("height", "climbs"), [(44, True), (62, True), (65, False)])
def test_a_jump_and_a_step_reach_63(height, climbs):
    sim = duel(extra=[ledge(height)])
    sim.place(0, (STOP, 0))
    sim.tick(RUN | {"up": 127})
    sim.tick(RUN, ticks=30)
    assert origin_of(sim).z == pytest.approx(REST + height * climbs, abs=0.2)


@pytest.mark.parametrize("degrees", [15, 30, 45])
def test_a_gentle_slope_is_run_up_at_full_speed_and_stood_on(degrees):
    sim = duel(extra=[slope(degrees)])
    sim.tick(RUN, ticks=30)
    assert length(velocity_of(sim)) == pytest.approx(320, abs=1.5)
    sim.tick(ticks=20)
    stood = origin_of(sim)
    assert stood.z == pytest.approx(resting_height(stood.x, degrees), abs=0.25)
    sim.tick(ticks=20)
    assert (origin_of(sim), sim.status(0).body.on_ground) == (stood, True)


@pytest.mark.parametrize("degrees", [47, 60])
def test_a_steep_slope_is_slid_down_without_friction(degrees):
    sim = duel(extra=[slope(degrees)])
    sim.place(0, (600, 0, resting_height(600, degrees)))
    sim.tick(ticks=10)
    assert not sim.status(0).body.on_ground
    assert length(velocity_of(sim)) == pytest.approx(400 * math.sin(math.radians(degrees)), abs=6)


def test_a_crease_of_steep_slopes_leaves_only_motion_along_it():
    sim = duel(extra=[slope(60), slope(60, far=-900)])
    sim.place(0, (100, 0, 70))
    store(sim.status(0).body.velocity, Vec3(0, 200, 0))
    sim.tick(ticks=40)
    x, y, z = origin_of(sim)
    assert y == pytest.approx(400, abs=0.1)
    # Trying to step up makes the box rattle between the slopes, but never sink into one.
    assert abs(x - 100) < 6
    assert z >= resting_height(100 + abs(x - 100), 60) - 0.01
    assert not sim.status(0).body.on_ground


def test_a_wall_is_slid_along_into_a_corner():
    sim = duel(extra=[ledge(200), box((-999, 400, 0), (999, 432, 200))])
    sim.place(0, (0, 0), yaw=45)
    sim.tick(RUN, ticks=20)
    assert origin_of(sim).x == pytest.approx(STOP, abs=0.1)
    assert velocity_of(sim).y > 200
    sim.tick(RUN, ticks=40)
    assert origin_of(sim) == pytest.approx((STOP, 400 - 15.125, REST), abs=0.1)


@pytest.mark.parametrize(
    ("ceiling", "keys", "passes"),
    [(57, RUN, True), (56, RUN, False), (41, RUN | CROUCH, True), (40, RUN | CROUCH, False)],
)
def test_a_player_is_56_tall_or_40_crouched(ceiling, keys, passes):
    sim = duel(extra=[box((100, -99, ceiling), (200, 99, 200))])
    sim.tick(keys, ticks=70)
    assert (origin_of(sim).x > 215) == passes


def test_a_player_stays_crouched_until_there_is_room_to_stand():
    sim = duel(extra=[box((100, -99, 48), (200, 99, 200))])
    sim.tick(RUN | CROUCH, ticks=30)
    sim.tick(RUN, ticks=10)
    assert (sim.status(0).body.crouched, velocity_of(sim).x) == (True, 80)
    sim.tick(RUN, ticks=25)
    assert (sim.status(0).body.crouched, velocity_of(sim).x) == (False, 320)


def test_a_ceiling_cuts_a_jump_short():
    sim, heights = duel(extra=[box((-99, -99, 76), (99, 99, 200))]), []
    for _ in range(10):
        sim.tick({"up": 127})
        heights.append(origin_of(sim).z)
    assert REST + 12.5 <= max(heights) <= 76 - 32.125
    assert sim.status(0).body.on_ground  # a free jump lasts 14 ticks


def test_players_block_and_do_not_push_each_other():
    sim = duel(kinds.MACHINEGUN, (115, 0))
    sim.tick(RUN, ticks=20)
    assert origin_of(sim) == pytest.approx((STOP, 0, REST), abs=0.1)
    assert origin_of(sim, 1) == (115, 0, REST)


def test_a_player_can_stand_on_another():
    sim = duel(kinds.MACHINEGUN, (10, 0, 120))
    sim.tick(ticks=20)
    assert origin_of(sim, 1).z == pytest.approx(REST + 56.125, abs=0.15)
    assert sim.status(1).body.on_ground


@pytest.mark.parametrize(("surface", "steps"), [(0, (5, 0)), (METAL, (0, 5)), (SILENT, (0, 0))])
def test_a_runner_makes_a_footstep_every_320_ms(surface, steps):
    happened = duel(surface=surface).tick(RUN, ticks=32)
    heard = (len(of_kind(happened, kind)) for kind in (events.FOOTSTEP, events.METAL_FOOTSTEP))
    assert tuple(heard) == steps


@pytest.mark.parametrize(("surface", "health"), [(0, 90), (NO_FALL_DAMAGE, 100)])
def test_a_cushion_prevents_fall_damage(surface, health):
    sim = duel(surface=surface)
    sim.place(0, (0, 0, 500))
    sim.tick(ticks=30)
    assert sim.status(0).health == health


def test_a_pad_throws_a_player_over_its_target():
    sim = duel(triggers=[JUMP_PAD])
    sim.place(0, (100, 0))
    assert len(of_kind(sim.tick(), events.PAD)) == 1
    assert velocity_of(sim) == (300, 0, 800)
    sim.tick(ticks=20)
    assert origin_of(sim) == pytest.approx((400, 0, REST + 400), abs=0.01)
    assert velocity_of(sim) == (300, 0, 0)


@pytest.mark.parametrize(
    ("x", "flight", "thrown"), [(61.5, False, True), (60.5, False, False), (100, True, False)]
)
def test_a_pad_acts_on_any_box_that_overlaps_it_unless_in_flight(x, flight, thrown):
    sim = duel(triggers=[JUMP_PAD])
    sim.status(0).powerup_ends[kinds.FLIGHT] = FOREVER * flight
    sim.place(0, (x, 0))
    sim.tick()
    assert velocity_of(sim).z == 800 * thrown


def test_a_teleporter_turns_a_player_and_spits_them_out():
    sim = duel(triggers=[TELEPORTER])
    sim.place(0, (100, 0), pitch=30)
    assert len(of_kind(sim.tick(), events.TELEPORT)) == 1
    body = sim.status(0).body
    assert origin_of(sim) == (1000, 500, 25)
    assert velocity_of(sim) == pytest.approx((0, 400, 0))
    assert (body.yaw, body.pitch, body.timer, body.knocked_back) == (16384, 0, 160, True)


@pytest.mark.parametrize("trigger", [JUMP_PAD, TELEPORTER])
def test_triggers_ignore_the_dead(trigger):
    sim = duel(triggers=[trigger])
    sim.place(0, (100, 0))
    hit(sim, 0, 100, attacker=1, cause=events.FALL)
    sim.tick(ticks=3)
    assert origin_of(sim) == (100, 0, REST)


def test_a_player_who_is_stopped_while_cutting_a_corner_is_not_left_inside_it():
    pillar = box((15, 15, 0), (100, 100, 100))
    wall = hull([(x, y, z) for x, y in ((14, -60), (20, 60), (99, -60)) for z in (0, 100)])
    arena = floor_arena([pillar, wall])
    sim = Sim(arena)
    sim.place(0, (-8, 0.1, 40))
    store(sim.status(0).body.velocity, Vec3(320.0, -3.0, 0.0))
    sim.tick()
    origin = load(sim.status(0).body.origin)
    assert origin.x > 0
    assert not arena.trace(origin, origin, player_box=True).start_solid
