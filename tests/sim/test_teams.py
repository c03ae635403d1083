"""The rules of the team modes, against worked examples. Seats 0 and 1 are red."""

import numpy as np
import pytest
from support.duels import hit, origin_of, velocity_of
from support.scenes import item
from support.teams import SPOTS, STANDS, TeamStage, field, team_rules

from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.arena.collision.solids import LAVA, NO_DROP
from brainworks.arena.level import DOOR, PORTAL
from brainworks.arena.modes import BLUE, RED
from brainworks.arena.placed import PlacedMover, PlacedTrigger
from brainworks.core.vec import ZERO, Vec3, load, xyz
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.sim import events
from brainworks.sim.combat.damage import hurt_by_map, telefrag
from brainworks.sim.entities.motion import start_mover
from brainworks.sim.status import CARRIED, DROPPED, ON_STAND

MIDDLE = (0, 0)
FOREVER = 10**9


def lying_place(stage, team):
    return load(stage.flag(team).drop.origin)[:2]


def fire_once(stage, seat=0):
    stage.order(seat, fire=1)
    stage.tick()
    stage.order(seat)


@pytest.mark.parametrize(
    ("mode", "bullets", "damage", "rockets", "respawn"),
    [("tdm", 50, 5, 22, 30), ("ctf", 100, 7, 13, 5)],
)
def test_the_figures_of_each_mode(mode, bullets, damage, rockets, respawn):
    stage = TeamStage(mode, arena=field(items=[item("rocket_launcher", 0, -500)]))
    assert stage.status(0).ammo[kinds.MACHINEGUN] == bullets
    stage.place(0, MIDDLE)
    stage.place(2, (60, 0))
    stage.status(2).health = 100
    fire_once(stage)
    assert stage.status(2).health == 100 - damage
    stage.status(0).ammo[kinds.ROCKET] = 12
    stage.visit(0, (0, -500))
    assert stage.status(0).ammo[kinds.ROCKET] == rockets
    assert stage.world.item_due[0] - stage.world.time == 1000 * respawn


@pytest.mark.parametrize(("mode", "dropped"), [("tdm", 0), ("ctf", 1)])
def test_the_dead_drop_powerups_only_in_capture_the_flag(mode, dropped):
    stage = TeamStage(mode)
    stage.status(2).powerup_ends[kinds.QUAD] = FOREVER
    stage.kill(2, 0)
    assert (stage.players[2].drops["vanishes_at"] > 0).sum() == dropped


@pytest.mark.parametrize(("mode", "after_kills"), [("tdm", 2), ("ctf", 0)])
def test_what_a_team_scores(mode, after_kills):
    stage = TeamStage(mode, (None,) * 6)
    stage.kill(3, 0)
    stage.kill(4, 0)
    stage.tick()
    assert stage.team_scores() == [after_kills, 0]
    hurt_by_map(stage.game, 1, events.FALL, 500)
    stage.place(0, origin_of(stage, 2))
    telefrag(stage.game, 0)
    stage.tick()
    assert stage.status(2).body.dead
    assert (stage.scores()[:3], stage.team_scores()) == ([1, -1, 0], [0, 0])


def lined_up(weapon, **options):
    stage = TeamStage("ctf", **options)
    stage.forget()
    for seat in range(3):
        stage.place(seat, (100 * seat, 0))
        stage.status(seat).health = 100
    stage.status(2).health = 99
    stage.arm(0, weapon)
    return stage


def test_a_rail_goes_through_a_teammate_and_only_pushes():
    stage = lined_up(kinds.RAILGUN)
    fire_once(stage)
    assert (stage.status(1).health, stage.status(2).health) == (100, -1)
    assert velocity_of(stage, 1).x == pytest.approx(500, abs=3)  # the rail climbs a little
    assert stage.percepts[0].team.hit_teammate_at < 0


@pytest.mark.parametrize(("friendly_fire", "left"), [(False, 100), (True, 93)])
def test_a_bullet_stops_at_a_teammate(friendly_fire, left):
    stage = lined_up(kinds.MACHINEGUN, friendly_fire=friendly_fire)
    fire_once(stage)
    assert (stage.status(1).health, stage.status(2).health) == (left, 99)
    assert (stage.percepts[0].team.hit_teammate_at == stage.world.time) == friendly_fire
    assert stage.enemies(1) == []  # it has its back to a teammate, who is no enemy


def test_a_capture_needs_ones_own_flag_at_home():
    stage = TeamStage("ctf")
    stage.take_flag(2, then=MIDDLE)
    stage.take_flag(0, then=STANDS[RED])
    stage.tick(5)
    assert stage.team_scores() == [0, 0]
    hurt_by_map(stage.game, 2, events.FALL, 500)
    stage.tick(30)
    stage.visit(1, lying_place(stage, RED))
    stage.tick()
    assert (stage.team_scores(), stage.scores()[0]) == ([1, 0], 5)
    assert stage.world.team_flags["state"].tolist() == [ON_STAND, ON_STAND]
    assert not stage.status(0).has_flag


def test_a_dropped_flag_goes_home_thirty_seconds_after_its_latest_drop():
    stage = TeamStage("ctf")
    stage.take_flag(0, then=MIDDLE)
    stage.kill(0, 2)
    stage.tick(399)
    stage.visit(1, lying_place(stage, BLUE))
    assert stage.flag(BLUE).carrier == 1
    stage.tick(100)
    stage.kill(1, 2)
    stage.tick(599)
    assert stage.flag(BLUE).state == DROPPED
    stage.tick()
    assert stage.flag(BLUE).state == ON_STAND


@pytest.mark.parametrize(("contents", "state"), [(NO_DROP, ON_STAND), (LAVA, DROPPED)])
def test_a_flag_returns_from_where_the_map_forbids_drops(contents, state):
    pool = brushes.box((-400, -400, 0), (400, 400, 20), contents)
    stage = TeamStage("ctf", arena=field([pool]))
    stage.take_flag(0, then=(0, 0, 100))
    stage.kill(0, 2)
    stage.tick(2)
    assert stage.flag(BLUE).state == DROPPED
    stage.tick(40)
    assert stage.flag(BLUE).state == state


def test_the_personal_teleporter_drops_the_flag_and_a_portal_keeps_it():
    portal = PlacedTrigger(PORTAL, Vec3(-50, 450, 0), Vec3(50, 550, 100), Vec3(0, -500, 30))
    stage = TeamStage("ctf", arena=field(triggers=[portal]))
    stage.take_flag(0, then=(0, 500))
    assert (round(origin_of(stage).y), stage.flag(BLUE).state) == (-500, CARRIED)
    stage.status(0).holdable = kinds.TELEPORTER
    stage.order(0, use=1)
    stage.tick()
    assert (round(origin_of(stage).y), stage.flag(BLUE).state) == (-1900, DROPPED)
    assert lying_place(stage, BLUE)[1] == pytest.approx(-500, abs=1)


def test_the_bonuses_round_a_capture():
    stage = TeamStage("ctf")
    stage.take_flag(1, then=MIDDLE)
    stage.take_flag(2, then=(-1300, 0))
    stage.kill(2, 0)
    assert stage.scores()[0] == 3
    stage.tick(30)
    stage.visit(0, lying_place(stage, RED))
    assert stage.scores()[0] == 4
    stage.visit(1, STANDS[RED])
    assert stage.scores()[:2] == [7, 5]


@pytest.mark.parametrize(("ticks", "score"), [(159, 3), (160, 1)])
def test_the_bonus_for_avenging_a_hurt_carrier(ticks, score):
    stage = TeamStage("ctf")
    stage.take_flag(1, then=(0, -1500))
    hit(stage, 1, 5, attacker=2)
    stage.tick(ticks)
    stage.kill(2, 0)
    assert stage.scores()[0] == score


@pytest.mark.parametrize(
    ("killer", "victim", "score"), [(999, 1100, 2), (1100, 999, 2), (1000, 1000, 1)]
)
def test_the_bonus_for_defending_the_stand(killer, victim, score):
    stage = TeamStage("ctf")
    x, _, z = load(stage.flag(RED).drop.origin)
    stage.place(0, (x, killer, z))
    stage.place(2, (x, -victim, z))
    stage.kill(2, 0)
    assert stage.scores()[0] == score


def test_a_tie_is_a_draw_unless_there_is_sudden_death():
    draw, longer, lost = (TeamStage("tdm", time_limit=2, sudden_death=own) for own in (0, 3, 3))
    assert draw.ticks_until(lambda: draw.world.over) == 40
    assert longer.ticks_until(lambda: longer.world.over) == 100
    lost.tick(60)
    hurt_by_map(lost.game, 0, events.FALL, 500)
    assert lost.ticks_until(lambda: lost.world.over) == 1
    assert lost.team_scores() == [-1, 0]


def test_each_of_a_teams_spots_is_drawn_equally_often():
    arena, rules = field(), team_rules("ctf", 1)
    configs = [MatchConfig(arena, (0, 0), seed, rules=rules) for seed in range(600)]
    with Engine.start(configs) as engine:
        origins = xyz(engine.state.players["status"]["body"]["origin"].ravel()).reshape(-1, 2, 3)
    for team, x in ((RED, -1900), (BLUE, 1900)):
        counts = np.unique(origins[:, team, 1].round(), return_counts=True)[1]
        assert (origins[:, team, 0].round() == x).all()
        assert len(counts) == SPOTS
        assert np.abs(counts - 100).max() < 30  # over three standard deviations


def test_a_flag_that_a_mover_closes_on_goes_home():
    block = brushes.box((-200, -200, 300), (200, 200, 400))
    press = PlacedMover(DOOR, [block], ZERO, Vec3(0, 0, -300), travel=1.0, wait=60.0)
    stage = TeamStage("ctf", arena=field(movers=[press]))
    stage.take_flag(0, then=MIDDLE)
    stage.kill(0, 2)
    stage.tick(30)
    start_mover(stage.game, 0, 2)
    assert stage.ticks_until(lambda: stage.flag(BLUE).state == ON_STAND) in (19, 20, 21)
