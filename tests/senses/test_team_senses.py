"""What a player knows of its teammates and the flags, and what messages carry."""

import numpy as np
import pytest
from support.scenes import item
from support.teams import STANDS, TeamStage, field

from brainworks.arena.collision import brushes
from brainworks.core.vec import load
from brainworks.senses.team.state import OURS, THEIRS
from brainworks.sim import command
from brainworks.sim.status import CARRIED, DROPPED

WALL = brushes.box((-2048, 1000, 0), (2048, 1032, 400))  # it hides where the puppets start


def walled(**options):
    stage = TeamStage("ctf", arena=field([WALL], [item("red_armor", 0, -1200)]), **options)
    stage.tick(60)
    stage.forget()
    return stage


def teammate(stage, seat=0):
    return stage.percepts[seat].team.teammates[0]


def test_the_overlay_changes_only_every_21_ticks():
    stage, changes = walled(), []
    for tick in range(100):
        before, stage.status(1).health = int(teammate(stage).health), 99 - tick // 2
        stage.tick()
        changes += [int(stage.world.time)] * int(teammate(stage).health != before)
    assert np.diff(changes).tolist() == [1050] * 4


def test_the_overlay_tells_a_landmark_and_sight_the_very_place():
    stage = walled()
    places = []
    for x in (1400, 1450):
        stage.place(1, (x, -60))
        stage.tick(42)
        places.append(load(teammate(stage).origin))
    assert places[0] == places[1]
    assert places[0][:2] == STANDS[1]
    stage.place(0, (1000, 0))
    stage.tick()
    assert teammate(stage).in_sight
    assert load(teammate(stage).origin)[:2] == (1450, -60)
    assert stage.enemies(0) == []


def test_everyone_is_told_a_flags_state_and_nobody_its_place():
    stage = walled()
    stage.take_flag(2, then=(0, -1500))
    ours = stage.percepts[0].team.flag_beliefs[OURS]
    assert (ours.state, ours.carrier, load(ours.origin)[:2]) == (CARRIED, 2, STANDS[0])
    assert stage.percepts[3].team.flag_beliefs[THEIRS].carrier == 2
    stage.status(2).health = 1
    stage.arm(2, 4)
    stage.place(2, (0, -1500), pitch=80)
    stage.order(2, fire=1)
    stage.tick(5)
    stage.order(2)
    assert (ours.state, load(ours.origin)[:2]) == (DROPPED, STANDS[0])
    stage.tick(25)
    stage.place(0, (0, -500), yaw=270)
    stage.tick()
    assert load(ours.origin) == load(stage.flag(0).drop.origin)


@pytest.mark.parametrize("messages", [True, False])
def test_a_sighting_is_passed_on_half_a_second_late(messages):
    stage = walled(messages=messages)
    stage.place(1, (0, -1500))
    stage.place(2, (500, -1500))
    stage.tick(10)
    stage.order(1, say=command.ENEMY_SEEN)
    stage.tick()
    stage.order(1)
    stage.place(2, (700, -1700))
    stage.tick(9)
    assert (teammate(stage).said, stage.enemies(0)) == (command.NOTHING, [])
    stage.tick()
    assert teammate(stage).said == command.ENEMY_SEEN * messages
    stage.tick(4)  # to react
    assert [load(own.origin)[:2] for own in stage.enemies(0)] == [(500, -1500)] * messages
    assert stage.enemies(3) == []


def test_a_player_sends_one_message_a_second_and_only_to_its_team():
    stage, arrivals = walled(), set()
    stage.order(1, say=command.DEFEND)
    for _ in range(70):
        stage.tick()
        arrivals.add(int(teammate(stage).said_at))
    assert np.diff(sorted(arrivals)[1:]).tolist() == [1000, 1000]
    assert [teammate(stage, seat).role for seat in range(4)] == [command.DEFEND, 0, 0, 0]


def test_nothing_is_sent_by_one_who_has_nothing_to_tell():
    stage = walled()
    for said in (command.ENEMY_SEEN, command.FLAG_SEEN, command.ITEM_TAKEN):
        stage.order(1, say=said)
        stage.tick(25)
    assert teammate(stage).said == command.NOTHING


def test_the_time_of_an_item_is_passed_on():
    stage = walled()
    stage.visit(1, (0, -1200))
    stage.order(1, say=command.ITEM_TAKEN)
    stage.tick(12)
    beliefs = stage.percepts["items"][:, 0]
    assert beliefs["timed"].tolist() == [True, True, False, False]
    assert beliefs["due"][0] == stage.world.item_due[0]
