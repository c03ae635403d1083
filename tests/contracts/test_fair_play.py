"""Non-interference: what a player cannot perceive changes nothing that it sees or does."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.scenes import Stage, hall, observe_seat
from support.twins import ME, OTHER_SPACES, Twins, faculties

import brainworks
from brainworks.arena import kinds
from brainworks.core.jit.simd import LANES
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig
from brainworks.envs.layout import ENTITY_FIELDS
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.senses import drop_beliefs, hearing, item_beliefs, perceive, scanning
from brainworks.sim import events
from brainworks.view.camera_sense import EngineCamera

CHANGES = [
    Twins.move_hidden_enemies,
    Twins.change_what_enemies_carry,
    Twins.change_enemies_minds,
    Twins.change_hidden_items,
    Twins.add_hidden_missile,
    Twins.add_hidden_drop,
]


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.__name__)
@pytest.mark.parametrize("player", ["agent", "bot"])
def test_unperceived_changes_change_nothing(change, player):
    compared = []

    @settings(max_examples=25, derandomize=True, deadline=None, database=None)
    @given(
        skill=st.sampled_from(
            [0.5, 2.5, 5, 7.5, 10, 10, "bot:5-camper", "bot:3-rusher-no-prediction"]
        ),
        opponents=st.lists(st.sampled_from([1, 3, 5]), min_size=1, max_size=3),
        seed=st.integers(0, 2**32),
        warm_up=st.integers(0, 900),
    )
    def check(skill, opponents, seed, warm_up):
        twins = Twins((skill if player == "bot" else None, *opponents), seed, warm_up)
        for _ in range(10):
            change(twins)
            compared.append(twins.compare())
            twins.reunite()

    check()
    assert sum(compared) >= 500


@pytest.mark.slow
def test_every_faculty_is_covered():
    """Whole matches, in which the unseen is changed anew whenever the worlds are made equal."""
    busy = Counter()
    early = [(5, 3), ("bot:5-no-weapon-choice", 2, 4), (4, 1), (5, 4, 4)]
    late = [(10, 10), (10, 5, 8), (10, 7), ("bot:10-no-hearing-sight=0.1", "bot:0-no-chasing")]
    for seed, seats in enumerate(early + late):
        twins = Twins(seats, seed, 0)
        tuning = twins.state.minds["traits"]["tuning"][:, ME]
        if seats == (10, 7):  # it is made fond of rockets, for what it does with them
            tuning["hit_rate"][:, kinds.ROCKET], tuning["jump_cost"] = 5, -2
        for _ in range(150):
            for status in twins.state.players["status"][:, ME]:
                status["holdable"] = kinds.MEDKIT
                status["owns"][kinds.ROCKET], status["ammo"][kinds.ROCKET] = 1, 10
            twins.change_what_enemies_carry()
            twins.change_hidden_items()
            twins.change_the_past_of_missiles()
            twins.compare()
            twins.reunite(0)
        busy += twins.busy
    assert sorted(busy) == sorted(faculties(twins.engine.bot(0, ME)))
    assert busy["fetching"] > 2000


def seeing_all_missiles(patch):
    patch.setattr(scanning, "sees", lambda *arguments: True)


def x_ray(patch):
    patch.setattr(scanning, "clear_lines", lambda solids, bundle, travels, lanes, last: (lanes, 0))


def eyes_in_the_back(patch):
    patch.setattr(scanning, "are_in_field", lambda gaze, offsets: np.ones(LANES, bool))


def endless_hearing(patch):
    patch.setattr(hearing, "SOUND_RANGES", hearing.SOUND_RANGES * 100)


def knowing_the_items(patch):
    for module in (item_beliefs, drop_beliefs):
        patch.setattr(module, "sees", lambda *arguments: True)


def hearing_every_pickup(patch):
    notice = perceive._notice

    def notice_more(game, observer, event):
        notice(game, observer, event)
        if event.kind == events.PICKUP:
            perceive.note_sound(game, observer, event)

    patch.setattr(perceive, "_notice", notice_more)


def reading_health(patch):
    read = perceive._read_scoreboard

    def read_more(game, roster, observer):
        read(game, roster, observer)
        observer.awareness.health_guesses[1] = game.players[1].status.health

    patch.setattr(perceive, "_read_scoreboard", read_more)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("leak", "change"),
    [
        (x_ray, Twins.move_hidden_enemies),
        (eyes_in_the_back, Twins.move_hidden_enemies),
        (endless_hearing, Twins.move_hidden_enemies),
        (knowing_the_items, Twins.change_hidden_items),
        (knowing_the_items, Twins.add_hidden_drop),
        (seeing_all_missiles, Twins.add_hidden_missile),
        (hearing_every_pickup, Twins.move_hidden_enemies),
        (reading_health, Twins.change_what_enemies_carry),
    ],
    ids=lambda function: function.__name__,
)
def test_a_planted_leak_is_caught(leak, change):
    """The leak goes into the senses themselves, which then run as plain Python."""

    def leaks(seed, planted):
        twins = Twins((5, 3), seed, 100 + 37 * seed)
        twins.state.awareness["ignores_sound_kinds"] = False
        change(twins)
        return twins.leaks(leak if planted else None)

    caught = next(seed for seed in range(100) if leaks(seed, planted=True))
    assert not leaks(caught, planted=False)


def test_enemy_slots_do_not_follow_seats():
    def observation(places):
        stage = Stage(hall(), [None] * 4)
        stage.place(0, (0, 0))
        for seat, origin in enumerate(places, 1):
            stage.place(seat, origin)
        stage.forget()
        stage.tick(6)
        assert len(stage.enemies(0)) == 3
        view, camera = stage.engine.seat_view(), EngineCamera(stage.engine)
        buffer = ObservationBuffer(view, camera, range(1), OTHER_SPACES[True])
        players = buffer.observe_only(stage.engine.all_worlds)["players"][0]
        names = [ENTITY_FIELDS["players"][name] for name in ("line", "tag")]  # which sight tells
        vector = observe_seat(stage.engine, 0, ObservationOptions())
        return np.append(vector, np.delete(players, names, axis=1))

    near, middle, far = (300, 100), (500, -200), (900, 0)
    assert np.array_equal(observation([near, middle, far]), observation([far, near, middle]))


def test_the_pickups_that_a_player_counts_are_those_that_it_made():
    config = MatchConfig(brainworks.load_arena("atrium"), (5, 3, 1), 0, time_limit=60)
    with Engine.start([config]) as engine:
        engine.step(1300)
    counted, true = engine.state.percepts["pickups"], engine.state.players["stats"]["pickups"]
    assert true.sum(axis=2).min() > 3
    assert np.array_equal(counted, true)
