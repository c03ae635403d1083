"""What team bots do, in small scenes and in whole matches."""

from collections import Counter

import numpy as np
import pytest
from support.scenes import item
from support.teams import STANDS, TeamStage, field, team_rules

import brainworks
from brainworks.arena import kinds
from brainworks.arena.collision import brushes
from brainworks.bots import mind
from brainworks.bots.items.plan_search import denial_bonus
from brainworks.bots.profile import parse_bot
from brainworks.bots.team.roles import forward_count
from brainworks.core.vec import Vec3, distance, load
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.sim import command
from brainworks.sim.status import DROPPED, ON_STAND

WALL = brushes.box((-2048, 1700, 0), (2048, 1732, 400))  # it hides where the puppets start


def staged(*red, items=(), extra=(), **options):
    seats = (*red, *[None] * len(red))
    return TeamStage("ctf", seats, field([WALL, *extra], items), **options)


def roles(stage, count):
    return sorted(command.MESSAGE_NAMES[own] for own in stage.minds["team_plan"]["role"][:count])


def origin(stage, seat):
    return load(stage.status(seat).body.origin)


@pytest.mark.parametrize(("free", "share", "forward"), [(4, 0.3, 2), (4, 0.6, 3), (3, 1 / 3, 1)])
def test_shares_are_rounded_up(free, share, forward):
    assert forward_count(free, share) == forward


@pytest.mark.parametrize("messages", [True, False])
def test_four_bots_share_out_the_roles_with_no_leader(messages):
    stage = staged(8, 8, 8, 8, messages=messages)
    stage.tick(100)
    counted = Counter(roles(stage, 4))
    assert counted["defend"] == 2 if messages else 1 <= counted["defend"] <= 3


@pytest.mark.parametrize(("friendly", "bonus"), [(0, 1.835), (0.3, 0), (0.5, -0.615)])
def test_the_denial_bonus_counts_against_a_teammates_loss(friendly, bonus):
    assert denial_bonus(2.0, 0.3, 25.0, friendly) == pytest.approx(bonus, abs=1e-3)


@pytest.mark.parametrize(("place", "role"), [((-1400, 100), "attack"), ((1000, 600), "defend")])
def test_a_bot_fills_the_gap_that_a_silent_stranger_leaves(place, role):
    stage = staged(8, None)
    stage.minds[0].traits.team_tuning.forward_shares[:] = 0.5
    stage.place(1, place)
    for _ in range(20):
        stage.place(0, (-1200, 0))
        stage.tick(20)
    assert roles(stage, 1) == [role]


def test_a_camper_stays_back_and_a_rusher_never_does():
    stage = staged(*map(parse_bot, ["bot:5-camper"] * 2 + ["bot:5-rusher"] * 2))
    stage.tick(60)
    assert stage.minds["team_plan"]["stays_back"][:4].tolist() == [True, True, False, False]


def test_a_carrier_hides_near_home_until_its_own_flag_is_back():
    stage = staged(5, None, extra=[brushes.box((-1400, 300, 0), (-1000, 332, 300))])
    stage.take_flag(2, then=(0, 1900))
    assert stage.ticks_until(lambda: stage.status(0).has_flag, 600)
    stage.tick(320)
    assert stage.minds[0].purpose.kind == mind.HIDE_FLAG
    assert 100 < distance(origin(stage, 0), Vec3(*STANDS[0], 24)) < 1200


def test_a_flag_that_was_dropped_unseen_is_found_along_its_carriers_route():
    stage = staged(8, None)
    stage.minds[0].traits.team_tuning.forward_shares[:] = 0
    stage.place(0, (0, -1800), yaw=270)
    stage.take_flag(2)
    stage.pin(0)
    stage.tick(60)
    stage.place(2, (-500, 300), pitch=80)
    stage.status(2).health = 1
    stage.arm(2, kinds.ROCKET)
    stage.order(2, fire=1)
    stage.tick(5)
    stage.order(2)
    assert stage.flag(0).state == DROPPED
    stage.minds[0].awake = True
    assert stage.ticks_until(lambda: stage.flag(0).state == ON_STAND, 300)


@pytest.mark.parametrize(("health", "taken"), [(20, False), (100, True)])
def test_health_is_left_to_the_teammate_who_needs_it(health, taken):
    stage = staged(5, None, items=[item("large_health", 0, 0)])
    stage.place(1, (0, 150))
    stage.status(1).health = health
    stage.tick(42)
    stage.place(0, (-300, -70))
    stage.status(0).health = 60
    stage.tick(50)
    assert (stage.status(0).health > 60) == taken


@pytest.mark.parametrize(("y", "fires"), [(0, False), (150, True)])
def test_a_bot_holds_its_fire_while_a_teammate_is_in_the_way(y, fires):
    stage = staged(5, None, friendly_fire=True)
    for _ in range(40):
        for seat, place in enumerate([(0, 0), (200, y), (500, 0)]):
            stage.place(seat, place)
        stage.tick()
    assert (stage.players[0].stats.shots.sum() > 0) == fires


def test_the_way_in_varies():
    arena, rules = brainworks.load_arena("forts"), team_rules("ctf", 1)
    with Engine.start(
        [MatchConfig(arena, (5, 5), seed, rules=rules) for seed in range(12)]
    ) as engine:
        engine.step(10)
    assert len(set(engine.state.minds["team_plan"]["via"][:, 0])) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["tdm", "ctf"])
@pytest.mark.parametrize(("weaker", "stronger"), [(1, 3), (3, 5), (5, 8), (8, 10)])
def test_the_better_team_wins(mode, weaker, stronger):
    arenas = [brainworks.load_arena(name) for name in ("forts", "crossing")]
    seats, rules = (stronger, stronger, weaker, weaker), team_rules(mode)
    with Engine.start(
        [MatchConfig(arenas[n % 2], seats, n, rules=rules) for n in range(12)]
    ) as engine:
        engine.step(6000)
    assert np.sign(engine.state.percepts["lead"][:, 0]).sum() >= 4


@pytest.mark.parametrize("messages", [True, False])
def test_a_defender_heads_off_an_enemy_whom_a_teammate_reports(messages):
    stage = staged(8, 8, messages=messages)
    stage.minds["traits"]["team_tuning"]["forward_shares"][:2] = 0
    stage.minds[1].traits.firing = 0
    for _ in range(50):
        stage.place(0, (-1500, -1200), yaw=270)
        stage.place(1, (600, 600), yaw=180)
        stage.place(2, (200, 600))
        stage.tick()
    assert (stage.minds[0].purpose.kind == mind.CHASE) == messages
    assert not messages or stage.minds[0].purpose.place.x < -300  # ahead of it, not behind


def test_a_carrier_gives_a_known_enemy_a_berth():
    def nearest_approach(caution):
        stage = staged(8)
        stage.minds[0].traits.team_tuning.carry_caution, stage.minds[0].traits.firing = caution, 0
        stage.take_flag(0, then=(1200, 0))
        stage.place(0, (1200, 0), yaw=180)
        stage.place(1, (0, 0))
        gaps = []
        while stage.status(0).has_flag and len(gaps) < 400:
            stage.tick()
            gaps.append(distance(origin(stage, 0), origin(stage, 1)))
        assert len(gaps) < 400
        return min(gaps)

    assert nearest_approach(0) < 150 < 300 < nearest_approach(4)
