"""Snapshots as Worlds, against the golden captures' own values, and against nonsense."""

import contextlib
import random
import zipfile

import numpy as np
import pytest
from support.real_maps import real_map
from support.real_server import capture, golden_demo, server_bodies, server_records

from brainworks import InputError
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.bsp.archives import installed_archives
from brainworks.client.demos.controls import ControlReader
from brainworks.client.demos.match import DemoMatch
from brainworks.client.demos.replays import convert_recording
from brainworks.client.mirror.flags import write_flags
from brainworks.client.mirror.maps import find_map
from brainworks.client.mirror.mirror import Mirror
from brainworks.client.mirror.news import EventReader
from brainworks.client.mirror.seats import Seating, seat_players
from brainworks.client.pilot import Pilot
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import MessageReader, ServerSnapshot
from brainworks.client.protocol.pure import archive_checksum
from brainworks.client.protocol.states import ENTITY_FIELDS, NO_PLAYER, PLAYER_FIELDS
from brainworks.client.server_state import ServerState
from brainworks.core.jit.records import raw_bytes, zeros
from brainworks.core.vec import Slot3
from brainworks.engine.controller import FIRE, FORWARD, RIGHT
from brainworks.envs.spaces.buffer import ObservationBuffer
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.sim.world import TeamFlag
from brainworks.view.camera_sense import EngineCamera
from brainworks.view.replay import ReplayWarning, load_replay
from brainworks.view.replay.writer import ReplayRecorder

pytestmark = [
    pytest.mark.slow,
    pytest.mark.maps,
    pytest.mark.filterwarnings("ignore::brainworks.ArenaWarning"),
]


@pytest.fixture
def demo(tmp_path):
    return golden_demo(tmp_path / "Golden.DM_71")


def recorded_snapshots():
    found = [own.get("snapshot", {}) for own in server_records()[1:]]
    return [own for own in found if "player" in own and not own["flags"] & 2]


def test_a_replay_holds_what_the_snapshots_do(demo):
    replay, snapshots = load_replay(demo), recorded_snapshots()
    assert (len(replay), replay.arena, replay.complete) == (len(snapshots), "aggressor", True)
    origins = [[s["player"].get(f"origin[{axis}]", 0) for axis in range(3)] for s in snapshots]
    assert replay.players["origin"][:, 0] == pytest.approx(np.array(origins))
    assert replay.players["health"][:, 0].tolist() == [s["player"]["stats"][0] for s in snapshots]
    for client, name in enumerate(["Sarge", "Grunt"]):
        sent = [s["entities"].get(str(client), {}).get("eType") == 1 for s in snapshots]
        heights = replay.players["origin"][:, replay.names.index(name), 2]
        assert (heights > -100_000).tolist() == sent
    last = snapshots[-1]["player"]["persistant"]
    killers, victims = ([own[key] for own in replay.events("death")] for key in ("actor", "target"))
    assert (victims.count(0), killers.count(0), replay.scores[0]) == (last[8], last[0], last[0])
    assert min(last[0], last[8]) > 0
    assert sum(own["actor"] == 0 != own["target"] for own in replay.events("damage")) == last[1]
    assert replay.table("events").keys() >= {"kind", "actor"}


def test_everyones_score_is_the_servers(demo):
    replay, records = load_replay(demo), server_records()
    lines = [text.split() for own in records for _, text in own["commands"] if text[:6] == "scores"]
    told = {int(c): int(score) for c, score in zip(lines[-1][5::15], lines[-1][6::15], strict=True)}
    seats = [replay.names.index("Sarge"), replay.names.index("Grunt")]
    assert replay.players["score"][-1, seats].tolist() == [told[0], told[1]] == [2, 1]


def test_an_event_lingers_but_may_come_again_in_an_entity_that_was_away():
    def at(time, *numbers):
        return ServerSnapshot(time, 0, NO_PLAYER, {n: {"event": 51} for n in numbers})

    reader = EventReader(at(0))
    told = [
        len(reader.read(own)) for own in (at(50, 70), at(100), at(150, 70), at(600), at(650, 70))
    ]
    assert told == [1, 0, 0, 0, 1]


def test_an_unknown_carrier_is_not_oneself_and_is_guessed_once():
    server, flags, stands = ServerState(), zeros(TeamFlag, 2), zeros(Slot3, 2)
    server.strings[numbers.FLAG_STATES], flags["carrier"] = "01", -1
    seating, shown = Seating(2, (0, 1, 2, 3, 4, 5), 0, 0), {2: {"eType": 1, "powerups": 256}}
    snapshots = [ServerSnapshot(0, 0, NO_PLAYER, own) for own in ({}, shown, {})]
    deeds = [
        [own.actor for own in write_flags(flags, stands, seating, server, s)] for s in snapshots
    ]
    assert deeds == [[1], [], []]


def test_hits_taken_add_up_to_a_life(demo):
    replay = load_replay(demo)
    died = next(event["tick"] for event in replay.events("death") if event["target"] == 0)
    hits = [own for own in replay.events("damage") if own["target"] == 0 and own["tick"] <= died]
    points = replay.players["health"][:, 0] + replay.players["armor"][:, 0]
    assert {own["tick"] for own in hits} == set(
        np.flatnonzero(np.diff(points[: died + 1]) < -2) + 1
    )
    killer = next(event["actor"] for event in replay.events("death") if event["target"] == 0)
    assert hits[-1]["actor"] == killer


def test_keys_are_inferred_as_they_were_pressed(demo):
    moves = {m["time"]: m for own in capture("net-match.jsonl.gz") for m in own.get("moves", ())}
    ticks, pressed = DemoMatch(demo).play(), []
    reader = ControlReader(next(ticks))
    for mirror in ticks:
        reader.follow()
        move = moves.get(mirror.snapshot.player.fields["commandTime"])
        if move and not mirror.own["body"]["dead"]:
            true = *np.round([move["forward"] / 127, move["right"] / 127]), move["buttons"] & 1
            pressed.append(reader.rows[-1][[FORWARD, RIGHT, FIRE]] == true)
    assert len(pressed) > 400
    assert (np.mean(pressed, axis=0) > 0.85).all()


def test_collect_makes_an_episode_of_a_demo(run, demo, monkeypatch):
    import minari

    status, out, errors = run("collect", demo, "--out", "sets")
    assert (status, "freeforall-golden-v0" in out) == (0, True), errors
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(demo.parent / "sets"))
    dataset, snapshots = minari.load_dataset("freeforall-golden-v0"), recorded_snapshots()
    (episode,) = dataset.iterate_episodes()
    healths = [max(0, own["player"]["stats"][0]) / 200 for own in snapshots[::2]]
    assert episode.observations[:, 1] == pytest.approx(healths)
    assert all(map(dataset.action_space.contains, episode.actions))
    assert (episode.rewards.max(), episode.truncations.tolist()[-2:]) == (1, [False, True])
    assert "its own arena" in run("collect", demo, "--out", "sets", "--arena", "box")[2]
    assert "--steps" in run("collect", "bot:1", "--out", "sets")[2]


def test_faulty_demos(demo, monkeypatch):
    data = demo.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("brainworks.client.demos.match.MAX_ENTITIES", 1000)
        with pytest.raises(InputError, match="holds more than"):
            load_replay(demo)
    demo.write_bytes(data[:9000])
    with pytest.warns(ReplayWarning, match="cut off"):
        assert not load_replay(demo).complete
    for bad in (b"", b"hello, world", data[:20]):
        demo.write_bytes(bad)
        with pytest.raises(InputError, match="is no demo"):
            load_replay(demo)
    for name in ("../../etc/passwd", "maps/aggressor.bsp", str(demo), "atrium"):
        with pytest.raises(InputError, match="is not installed"):
            find_map(name, 0)


def test_of_several_matches_the_longest_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("brainworks.client.demos.match.WARM_UP_SECONDS", 0)
    demo = golden_demo(tmp_path / "changes.dm_68", "net-changes.jsonl.gz")
    with pytest.warns(ReplayWarning, match="several matches"):
        match = DemoMatch(demo)
    assert sum(1 for _ in match.play()) == match.ticks > 100
    monkeypatch.setattr("brainworks.client.demos.match.WARM_UP_SECONDS", 1000)
    convert_recording(demo, tmp_path / "a.replay")
    assert (demo.exists(), len(load_replay(tmp_path / "a.replay"))) == (True, match.ticks)


def test_the_checksum_of_an_archive_is_the_servers():
    real_map("aggressor")
    with zipfile.ZipFile(next(p for p in installed_archives() if "patch088" in p.name)) as pak:
        assert archive_checksum([m.CRC for m in pak.infolist() if m.file_size]) == -693262601


def snapshots_and_server():
    reader, server = MessageReader(), ServerState()
    for sequence, body in server_bodies():
        server.take(message := reader.read(sequence, body))
        if message.snapshot and not message.snapshot.flags & 2 and len(server.players) == 3:
            yield message.snapshot, server


def mirrored(change, mode=0):
    """Yield a mirror of the golden match, with each snapshot changed, before each tick."""
    mirror, arena = None, real_map("oa_ctf2" if mode == 2 else "aggressor")
    for tick, (snapshot, server) in enumerate(snapshots_and_server()):
        changed = change(tick, snapshot, server)
        if mirror is None:
            sides = {c: own._replace(team=1 + c % 2) for c, own in server.players.items()}
            seating = seat_players(mode, sides, server.client)
            mirror = Mirror(server, find_map(arena.name, mode), seating, changed, 10)
        else:
            mirror.take(changed)
        yield mirror


def known_with(change):
    """Return each tick's Percept and observation, and whether client 0 is in sight."""
    known = []
    for mirror in mirrored(change):
        mirror.write()
        mirror.sense()
        engine = mirror.engine
        buffer = ObservationBuffer(
            engine.seat_view(), EngineCamera(engine), range(1), AgentInterface()
        )
        percept = engine.state.percepts[0, :1]
        seen = buffer.observe_only(engine.all_worlds).tobytes()
        known.append(
            (raw_bytes(percept).tobytes() + seen, engine.state.awareness[0, 0].in_sight & 2)
        )
    return known


def test_changing_an_unseen_and_unheard_enemy_changes_no_observation():
    truth = known_with(lambda tick, snapshot, server: snapshot)
    snapshots = [own for own, _ in snapshots_and_server()]
    enemy = 0

    def is_hidden(tick):
        """It is sent, alive, out of sight, and silent, in this snapshot and the two beside it."""
        near = [own.entities.get(enemy, {}) for own in snapshots[tick - 1 : tick + 2]]
        unheard = len({(own.get("event"), own.get("weapon")) for own in near}) == 1
        spare = [own for own in snapshots[tick].entities.values() if own.get("eFlags", 0) & 16]
        unheard &= all(own.get("otherEntityNum", 0) != enemy for own in spare)
        unfelt = (
            snapshots[tick].player.arrays["stats"] == snapshots[tick - 1].player.arrays["stats"]
        )
        unseen = not any(in_sight for _, in_sight in truth[tick - 1 : tick + 2])
        alive = near[1].get("eType") == numbers.PLAYER and not near[1].get("eFlags", 0) & 1
        return alive and unheard and unseen and unfelt

    def disguise(ticks, gone):
        def change(tick, snapshot, server):
            if tick not in ticks:
                return snapshot
            behind = {f"pos.trBase[{axis}]": 5000 + tick for axis in range(3)}
            other = {"pos.trDelta[0]": 99, "apos.trBase[1]": tick, "powerups": 2, "eFlags": 256}
            entities = snapshot.entities | {enemy: {**snapshot.entities[enemy], **behind, **other}}
            entities = {n: own for n, own in entities.items() if n != enemy or not gone}
            arrays = dict(snapshot.player.arrays)
            arrays["persistant"] = (*arrays["persistant"][:7], tick, *arrays["persistant"][8:])
            return snapshot._replace(
                entities=entities, player=snapshot.player._replace(arrays=arrays)
            )

        return change

    hidden = {tick for tick in range(1, len(truth) - 1) if is_hidden(tick)}
    assert len(hidden) > 30
    for gone in (False, True):
        assert known_with(disguise(hidden, gone)) == truth
    seen = {tick for tick, (_, in_sight) in enumerate(truth) if in_sight}
    assert known_with(disguise(seen, False)) != truth


def any_value(draws, width):
    if width == "f":
        return draws.choice([0.0, 3e38, -3e38, 1e-30, draws.uniform(-900, 900)])
    bits = int(width.lstrip("s"))
    value = draws.choice([draws.randrange(2**bits), draws.randrange(min(80, 2**bits)), 2**bits - 1])
    return value - 2**bits * (width[0] == "s" and value >= 2 ** (bits - 1))


@pytest.mark.parametrize("mode", [0, 2])
def test_any_values_in_a_snapshot_make_a_sound_world(mode, tmp_path):
    """A replay's reader checks every number that a kernel would follow."""
    draws = random.Random(mode)

    def scrambled(fields, widths, count):
        return {**fields, **{name: any_value(draws, w) for name, w in draws.sample(widths, count)}}

    def change(tick, snapshot, server):
        entities = {n: scrambled(own, ENTITY_FIELDS, 4) for n, own in snapshot.entities.items()}
        for number in draws.sample(range(1023), 12):
            kind = {"eType": draws.choice([1, 2, 3, 4, draws.randrange(13, 76)])}
            entities[number] = scrambled({}, ENTITY_FIELDS, 25) | kind
        arrays = {
            name: tuple(any_value(draws, "s16") if draws.random() < 0.2 else v for v in own)
            for name, own in snapshot.player.arrays.items()
        }
        player = type(snapshot.player)(scrambled(snapshot.player.fields, PLAYER_FIELDS, 6), arrays)
        server.strings |= {n: draws.choice(["12", "20", "-1", "9" * 30, ""]) for n in (6, 7, 23)}
        return snapshot._replace(player=player, entities=entities)

    pilot, ticks = None, 0
    with contextlib.closing(ReplayRecorder(tmp_path / "a", "abcd"[: 4 if mode else 3])) as recorder:
        for mirror in mirrored(change, mode):
            pilot = pilot or Pilot(resolve_agent("bot:10"), mirror)
            pilot.tick()
            recorder(mirror.engine)
            ticks += 1
    assert len(load_replay(tmp_path / "a")) == ticks > 500
