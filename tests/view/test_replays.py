"""A replay is the match that was played."""

import contextlib
import errno
import gc
import itertools
import json
import warnings

import gymnasium as gym
import numpy as np
import pytest
from support.films import command, live, record
from support.paths import DATA
from support.real_maps import real_map

from brainworks import InputError
from brainworks.arena import kinds, level
from brainworks.arena.collision import solids
from brainworks.envs.recording import RecordReplay
from brainworks.sim import events, status, world
from brainworks.view.replay import ReplayWarning, blocks, layout, load_replay
from brainworks.view.replay.writer import recording

FORMAT_1 = DATA / "format-1" / "match.replay"


@pytest.mark.maps
@pytest.mark.parametrize("arena", ["tower", "oa_dm1", "pxlfan"])
def test_every_tick_comes_back_exactly(tmp_path, arena):
    arena = arena if arena == "tower" else real_map(arena)
    match_frames = record(tmp_path / "a", "bot:10", "bot:5", "random", arena=arena, seconds=30)
    replay = load_replay(tmp_path / "a")
    assert len(replay) == len(match_frames) == 601
    filled = set()
    for tick, (scene, knowledge) in enumerate(match_frames):
        again = replay.frame_at(tick)
        assert again.scene[:2] == scene[:2]
        stored = again.scene._asdict() | again.knowledge._asdict()
        for name, rows in [*scene._asdict().items(), *knowledge._asdict().items()][2:]:
            assert np.array_equal(rows, stored[name]), (tick, name)
            filled |= {name} if len(rows) else set()
    rare = {"movers", "turns", "drops", "finds", "missiles", "teams", "known_flags"}
    assert filled >= layout.TICK_TABLES.keys() - rare


def test_scores_and_events_are_those_of_the_match(monkeypatch, capsys, tmp_path):
    words = "match", "bot:4", "bot:3", "random", "--time-limit", 60, "--seed", 3, "--json"
    plain = command(monkeypatch, capsys, *words, "--matches", 1)[1]
    assert command(monkeypatch, capsys, *words, "--record", tmp_path / "a")[1] == plain
    players, replay = json.loads(plain)["players"], load_replay(tmp_path / "a")
    assert replay.scores == tuple(player["score"] for player in players)
    assert (replay.names, replay.arena, replay.seed) == (words[1:4], "atrium", 3)
    victims = [death["target"] for death in replay.events("death")]
    assert [victims.count(seat) for seat in range(3)] == [player["deaths"] for player in players]
    assert len(victims) > 3
    shots = [shot["what"] for shot in replay.events("fire") if shot["actor"] == 0]
    assert {name: shots.count(name) for name in kinds.WEAPON_NAMES} == {
        name: weapon["shots"] for name, weapon in players[0]["weapons"].items()
    }

    match, happened = live(*words[1:4], seed=3, seconds=60), []
    for tick in range(len(replay)):
        truth = match.engine.state.worlds[0]
        for event in truth.events[: truth.event_count]:
            happened.append((tick, int(event.kind), int(event.amount), event.origin.item()))
        origins = match.engine.state.players[0]["status"]["body"]["origin"].tolist()
        assert np.array_equal(replay.players["origin"][tick], origins)
        match.step()
    order = list(layout.EVENTS)
    told = [(e["tick"], order.index(e["kind"]), e["amount"], e["origin"]) for e in replay.events()]
    assert told == happened
    pickup = next(e for e in replay.events("pickup") if e["target"] is not None)
    assert replay.items["kind"][pickup["target"]] == pickup["what"]
    present = replay.items["present"][pickup["tick"] - 1 : pickup["tick"] + 1, pickup["target"]]
    assert present.tolist() == [True, False]


def test_a_frag_limit_ends_the_replay_at_the_frag(monkeypatch, capsys, tmp_path):
    words = "match", "bot:5", "bot:1", "--frag-limit", 1, "--matches", 3
    assert command(monkeypatch, capsys, *words, "--record", tmp_path / "a")[0] == 0
    replay = load_replay(tmp_path / "a")
    assert max(replay.scores) == 1
    assert replay.events("death")[-1]["tick"] == len(replay) - 1


@pytest.mark.maps
@pytest.mark.slow
@pytest.mark.parametrize("arena", ["atrium", "oa_dm1"])
def test_a_ten_minute_duel_is_under_2_mb(tmp_path, arena):
    arena = real_map(arena) if arena.startswith("oa_") else arena
    record(tmp_path / "a", "bot:5", "bot:5", arena=arena, seconds=600)
    assert (tmp_path / "a").stat().st_size < 2_000_000
    assert load_replay(tmp_path / "a").times[-1] == 600


@pytest.mark.maps
def test_the_stored_arena_stops_rays_where_the_real_one_does(tmp_path):
    arena = real_map("oa_dm1")
    record(tmp_path / "a", "bot:1", "bot:1", arena=arena, seconds=1)
    match_info, np_random = load_replay(tmp_path / "a").match_info, np.random.default_rng(0)
    for start, end in np_random.choice(match_info.spots, (200, 2)) + np_random.normal(
        0, 5, (200, 2, 3)
    ):
        assert match_info.arena.trace(start, end).fraction == arena.trace(start, end).fraction
    ours, theirs = (place.entities for place in (match_info.arena, arena))
    assert ours.mover_count == theirs.mover_count > 0
    for own, other in zip(ours.placement.parts, theirs.placement.parts, strict=True):
        assert match_info.arena.tables.nodes[own.root].low == arena.tables.nodes[other.root].low


def test_an_interrupted_recording_keeps_every_tick_and_says_so(tmp_path):
    def play_and_interrupt():
        with recording(tmp_path / "a", ["a", "b"], 30) as recorder:
            match = live("bot:1", "bot:1", spectator=recorder)
            for _ in range(50):
                match.step()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play_and_interrupt()
    with pytest.warns(ReplayWarning, match="ends after 2.5 s"):
        assert len(load_replay(tmp_path / "a")) == 51


def test_a_file_of_format_1_still_opens():
    """It was written once, and is never to be made again."""
    replay = load_replay(FORMAT_1)
    assert (replay.names, replay.arena, len(replay)) == (("bot:5", "bot:2"), "box", 201)
    death = replay.events("death")[0]
    assert (death["time"], death["actor"], death["target"], death["what"]) == (
        3.95,
        0,
        1,
        "machinegun",
    )
    assert replay.scores == (2, 0)
    assert len(replay.frame_at(100).knowledge.guesses) == 0
    assert replay.items["kind"].tolist()[:4] == [
        "rocket_launcher",
        "shotgun",
        "plasma_gun",
        "yellow_armor",
    ]
    assert death["origin"] == pytest.approx((10.841, -316.850, 24.127), abs=0.001)


def test_the_numbers_that_format_1_stores_still_mean_the_same():
    """If this fails, the writer and the reader must translate between the old and the new."""
    assert [getattr(events, name.upper()) for name in layout.EVENTS] == [*range(events.KIND_COUNT)]
    assert " ".join(events.CAUSE_NAMES) == (
        "gauntlet machinegun shotgun grenade_launcher rocket_launcher lightning_gun railgun "
        "plasma_gun bfg fall telefrag void lava slime drowning crush hazard"
    )
    assert " ".join(kinds.KIND_NAMES[layout.WEAPONS :]) == (
        "quad battle_suit haste invisibility regeneration flight bullets shells grenades rockets "
        "lightning_ammo slugs cells bfg_ammo armor_shard yellow_armor red_armor small_health "
        "health large_health mega_health medkit personal_teleporter"
    )
    stuff = solids.SOLID, solids.LAVA, solids.SLIME, solids.WATER, solids.FACET, solids.SKY
    assert (*stuff, level.PAD, level.PORTAL) == (1, 8, 16, 32, 2**29, 16, 0, 1)
    most = {name: table.most for name, table in (layout.TICK_TABLES | layout.ARENA_TABLES).items()}
    seats = status.MAX_PLAYERS
    assert [most[name] for name in ("players", "items", "movers", "triggers", "spawns")] == [
        *(seats, level.MAX_ITEMS, solids.MAX_MOVERS, level.MAX_TRIGGERS, level.MAX_SPAWNS)
    ]
    assert [most[name] for name in ("drops", "missiles", "events")] == [
        *(seats * world.MAX_DROPS, seats * world.MAX_MISSILES, events.MAX_EVENTS)
    ]


def play_out(env, seed):
    steps, ended = [env.reset(seed=seed)[0]], False
    env.action_space.seed(seed)
    while not ended:
        observation, _, terminated, truncated, info = env.step(env.action_space.sample())
        steps.append(observation)
        ended = terminated or truncated
    return np.array(steps), info


def test_the_wrapper_records_every_tick_and_changes_nothing(tmp_path):
    options = {"skill": [5, 2], "arena": "box", "time_limit": 20, "ticks_per_step": 3}
    (tmp_path / "episode-0.replay").write_text("mine")
    env = gym.make("BrainWorks/FreeForAll-v0", **options)
    env = RecordReplay(env, tmp_path, lambda episode: episode != 1, name="\x1b[31mppo")
    played = [play_out(env, seed) for seed in range(3)]
    assert [path.name for path in env.paths] == ["episode-1.replay", "episode-2.replay"]
    assert (tmp_path / "episode-0.replay").read_text() == "mine"
    (observations, info), replay = played[2], load_replay(env.paths[1])
    plain = gym.make("BrainWorks/FreeForAll-v0", **options)
    assert np.array_equal(play_out(plain, 2)[0], observations)
    assert (len(replay), replay.seed, replay.scores[0]) == (401, 2, info["score"])
    assert sum(death["target"] == 0 for death in replay.events("death")) == info["deaths"] > 0
    assert replay.names == ("?[31mppo", "bot:5", "bot:2")


def test_the_wrapper_ends_a_replay_at_set_state_or_close(tmp_path):
    env = RecordReplay(
        gym.make("BrainWorks/Duel-v0", ticks_per_step=2, episode_seconds=9), tmp_path
    )
    env.reset(seed=0)
    snapshot = env.unwrapped.get_state()
    env.step(env.action_space.sample())
    env.unwrapped.set_state(snapshot)
    env.step(env.action_space.sample())
    env.reset()
    env.close()
    first, second = map(load_replay, env.paths)
    assert (len(first), len(second)) == (3, 1)
    assert first.times[0] == snapshot.state.worlds["time"][0] / 1000 > 0


def test_a_replay_takes_its_name_only_when_it_is_closed(tmp_path):
    first, second = (RecordReplay(gym.make("BrainWorks/Duel-v0"), tmp_path) for _ in range(2))
    for env in (first, second):
        env.reset(seed=0)
        for _ in range(25):
            env.step(env.action_space.sample())
    assert [path.suffix for path in tmp_path.iterdir()] == [".partial"] * 2
    with pytest.warns(ReplayWarning):  # as a killed run would leave it
        assert len(load_replay(tmp_path / "episode-0.replay.partial")) == 40
    first.close()
    del env, second  # which nobody closed
    gc.collect()
    assert sorted(p.name for p in tmp_path.iterdir()) == ["episode-0.replay", "episode-1.replay"]
    assert load_replay(tmp_path / "episode-0.replay").complete
    with pytest.warns(ReplayWarning):
        assert len(load_replay(tmp_path / "episode-1.replay")) == 51


def test_a_file_that_appears_during_a_recording_is_not_overwritten(tmp_path):
    with contextlib.ExitStack() as stack:
        recorder = stack.enter_context(recording(tmp_path / "a", ["a", "b"], 1))
        live("bot:1", "bot:1", seconds=1, spectator=recorder)
        (tmp_path / "a").write_text("mine")
        with pytest.raises(InputError, match="already exists"):
            stack.close()
    assert (tmp_path / "a").read_text() == "mine"
    assert load_replay(tmp_path / "a.partial").complete


@pytest.mark.parametrize(("blocks_kept", "ticks"), [(1, 0), (2, 0), (3, 40)])
def test_a_full_disk_leaves_a_replay_that_plays_or_none(tmp_path, monkeypatch, blocks_kept, ticks):
    write, count = blocks.write_block, itertools.count()

    def fill_up(file, tag, content):
        if next(count) == blocks_kept:
            file.write(tag)
            raise OSError(errno.ENOSPC, "No space left")
        write(file, tag, content)

    def play():
        env.reset(seed=0)
        for _ in range(50):
            env.step(env.action_space.sample())

    monkeypatch.setattr(blocks, "write_block", fill_up)
    env = RecordReplay(gym.make("BrainWorks/Duel-v0"), tmp_path)
    with pytest.raises(InputError, match="No space left"):
        play()
    env.close()
    with warnings.catch_warnings(action="ignore", category=ReplayWarning):
        assert [len(load_replay(path)) for path in tmp_path.iterdir()] == [ticks] * bool(ticks)


def test_the_wrapper_refuses_what_it_cannot_record(tmp_path):
    with pytest.raises(InputError, match="one env"):
        RecordReplay(gym.make_vec("BrainWorks/Duel-v0", num_envs=2), tmp_path)
    with pytest.raises(InputError, match="up to 7200 s"):
        RecordReplay(gym.make("BrainWorks/Duel-v0", time_limit=8000), tmp_path)


def test_a_fall_into_the_void_leaves_no_health(tmp_path):
    with recording(tmp_path / "a", ["a", "b"], 1) as recorder:
        match = live("bot:1", "bot:1", arena="islands", seconds=1, spectator=recorder)
        match.engine.state.players[0, 0].status.body.origin.z = -5000
        match.step()
    assert load_replay(tmp_path / "a").players["health"][:, 0].tolist() == [125, -999]


def test_a_recording_stops_at_the_size_that_can_still_be_read(tmp_path, monkeypatch):
    def record(name):
        with recording(tmp_path / name, ["a", "b"], 30) as recorder:
            match = live("bot:1", "bot:1", spectator=recorder)
            for _ in range(600):
                match.step()

    record("whole")
    limit = (tmp_path / "whole").stat().st_size - 100
    monkeypatch.setattr("brainworks.view.replay.blocks.MAX_FILE_BYTES", limit)
    with pytest.raises(InputError, match="cut off at its limit"):
        record("cut")
    with pytest.warns(ReplayWarning):
        assert 0 < len(load_replay(tmp_path / "cut")) < 601
