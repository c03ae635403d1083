"""Agents on the real server, held to that server's own log."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
from support.paths import ROOT
from support.real_maps import real_map
from support.real_server import client_of, need_server, server_on

from brainworks import InputError
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.bsp.classes import ITEMS
from brainworks.arena.level import BOBBER, DOOR, TRAIN
from brainworks.client import local_server
from brainworks.client.connection import Connection, parse_address
from brainworks.client.game_client import GameClient, warm_up
from brainworks.client.mirror.fields import course_of, whole
from brainworks.client.mirror.maps import find_map
from brainworks.client.protocol import numbers
from brainworks.core.vec import xyz
from brainworks.sim.status import CARRIED
from brainworks.view.replay import load_replay

pytestmark = [
    pytest.mark.slow,
    pytest.mark.maps,
    pytest.mark.filterwarnings("ignore::brainworks.ArenaWarning"),
]


def logged_kills(server):
    return [tuple(map(int, own)) for own in re.findall(r"Kill: (\d+) (\d+)", server.output())]


def own_percept(client):
    mirror = client.pilot.mirror
    return mirror.engine.state.percepts[0, mirror.seating.own_seat]


def test_a_bot_fights_and_its_tallies_are_the_servers():
    with server_on("aggressor") as server, client_of(server, "bot:8") as (client, play):
        server.command("addbot Sarge 2")
        play(200, lambda: client.pilot and len(client.connection.state.players) == 2)
        own = client.connection.state.client
        play(6000, lambda: client.totals()["frags"] == 2)
        kills, percept = logged_kills(server), own_percept(client)
        taken = re.findall(rf"Item: {own} (\w+)", server.output())
        hits = client.pilot.mirror.snapshot.player.arrays["persistant"][numbers.HITS]
    assert kills.count((own, 1 - own)) == percept.tally.frags == 2
    assert sum(victim == own for _, victim in kills) == client.totals()["deaths"]
    logged = np.bincount([ITEMS[name] for name in taken], minlength=len(percept.pickups))
    assert (percept.pickups <= logged).all()
    assert percept.pickups.sum() >= 0.8 * len(taken) - 2  # a state holds only two events
    assert hits / 11 <= percept.tally.hits.sum() <= hits  # a shotgun's pellets make one beep
    assert percept.tally.damage_dealt.sum() >= 70  # that bot has a handicap, and hurts itself


def test_moves_in_flight_are_predicted_as_the_server_makes_them():
    with server_on("aggressor", g_synchronousClients=0) as server, client_of(server) as own:
        client, play = own
        play(200, lambda: client.pilot and client.ticks > 40)
        sent, send, misses, strides = [], client.connection.send, [], []
        client.connection.send = lambda moves=(): (
            send(sent[-1] if sent else ()),
            sent.append(moves),
        )
        foreseen = None
        for _ in range(200):  # each move is now a tick late
            play(1)
            fields = client.pilot.mirror.snapshot.player.fields
            if foreseen is not None:
                truth = [fields.get(f"origin[{axis}]", 0) for axis in range(3)]
                misses.append(np.linalg.norm(foreseen - truth))
                strides.append(np.linalg.norm(own_percept(client).me.body.origin.item() - foreseen))
            foreseen = np.array(own_percept(client).me.body.origin.item())
        client.connection.send = send
    assert np.mean(np.array(misses) < 0.1) > 0.8  # but for pads and teleporters
    assert np.median(strides) > 5


def check_movers(mirror, numbering):
    """Return the kinds of those that are away from home."""
    placement, away = mirror.engine.state.worlds[0].placement, set()
    for entity in mirror.snapshot.entities.values():
        found = numbering.movers.get(whole(entity, "modelindex"))
        if whole(entity, "eType") == numbers.MOVER and found:
            mover, offset = (
                mirror.entities["movers"][found[0]],
                xyz(placement.parts["offset"])[found[0]],
            )
            true = np.subtract(course_of(entity, mirror.snapshot.time)[0], found[1])
            home, far = np.array([mover["home"].item(), mover["far"].item()])
            gaps = np.linalg.norm([offset - home, offset - far, far - home], axis=1)
            assert offset == pytest.approx(true, abs=1)  # those that never stop go by our timetable
            assert mover["kind"] >= BOBBER or gaps[0] + gaps[1] < gaps[2] + 1
            away |= {mover["kind"]} if gaps[0] > 8 else set()
    return away


@pytest.mark.parametrize(("arena", "kinds"), [("oa_dm2", {DOOR, TRAIN}), ("oa_shine", {BOBBER})])
def test_movers_are_where_the_server_has_them(arena, kinds):
    numbering, moved = find_map(real_map(arena).name, 0).numbering, set()
    with server_on(arena) as server, client_of(server) as (client, play):
        play(200, lambda: client.pilot)

        def have_moved():
            moved.update(check_movers(client.pilot.mirror, numbering))
            return moved >= kinds and client.ticks > 200

        play(12_000, have_moved)


def test_it_plays_on_through_a_restart_a_limit_and_a_new_map_until_it_is_kicked():
    with server_on("aggressor", sv_pure=1) as server, client_of(server) as (client, play):

        def runs_anew():
            before = client.pilot
            play(600, lambda: client.pilot not in (None, before))
            play(100, lambda: np.hypot(*own_percept(client).me.body.velocity.item()[:2]) > 200)

        runs_anew()
        play(120)
        server.command("map_restart 0")
        runs_anew()
        assert own_percept(client).time < 6000
        server.command("set nextmap map oa_dm5", "set timelimit 1")
        play(1400, lambda: client.pilot is None)
        runs_anew()
        assert client.maps == ["aggressor", "oa_dm5"]
        assert 50_000 < own_percept(client).time_left <= 60_000
        server.command("clientkick 0")
        with pytest.raises(InputError, match="ended the connection: was kicked"):
            play(100)


def test_it_joins_a_team_and_follows_the_flags():
    with server_on("oa_ctf2", g_gametype=4) as server, client_of(server) as (client, play):
        server.command("addbot Sarge 1 blue", "addbot Grunt 1 blue", "addbot Major 3 red")
        play(400, lambda: client.pilot and len(client.connection.state.players) == 4)
        play(60)
        percept = own_percept(client)
        assert (percept.team.side, percept.team.teammate_count) == (0, 1)
        assert percept.team.teammates[0].health > 0  # which only the overlay tells
        theirs = percept.team.flag_beliefs[1]
        play(6000, lambda: theirs.state == CARRIED)
        carrier = client.pilot.mirror.seating.clients[theirs.carrier]
        assert re.findall(r"CTF: (\d+) 2 0:", server.output())[-1] == str(carrier)


def test_too_many_players_and_other_modes_are_refused():
    with server_on("aggressor", sv_maxclients=12) as server, client_of(server) as (_, play):
        server.command(*["addbot Sarge 1"] * 8)
        with pytest.raises(InputError, match="has 9 players"):
            play(200)
    with server_on("aggressor", g_gametype=10) as server, client_of(server) as (_, play):  # noqa: SIM117
        with pytest.raises(InputError, match="g_gametype 10"):
            play(200)


def test_the_newer_framing_and_a_password(monkeypatch, tmp_path):
    need_server()
    wrapper = tmp_path / "server"
    wrapper.write_text(
        f'#!/bin/sh\nexec {local_server.server_program()} +set com_legacyprotocol 68 "$@"'
    )
    wrapper.chmod(0o755)
    monkeypatch.setattr(local_server, "server_program", lambda: str(wrapper))
    with server_on("aggressor", g_password="open sesame") as server:
        with client_of(server, password="open sesame") as (client, play):
            play(200, lambda: client.ticks > 20)
            assert client.connection._link.channel.checksummed
        with client_of(server) as (_, play), pytest.raises(InputError, match="refused us: Invalid"):
            play(200)


def test_connect_plays_through_a_bad_network_and_records(run, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "baselines")
    from relay import relay

    with server_on("aggressor", in_lock_step=False, g_synchronousClients=0) as server:
        server.command("addbot Sarge 1")
        with relay(server.address, jitter=0.04, loss=0.1, repeats=0.1) as address:
            words = "--seconds", 5, "--name", "Ada", "--record", "a.replay", "--json"
            status, out, errors = run("connect", address, "champion", *words)
    assert status == 0, errors
    told, replay = json.loads(out), load_replay("a.replay")
    assert told.keys() >= {"frags", "deaths", "suicides", "late_ticks"}
    assert (told["name"], told["maps"], told["ticks"] > 60) == ("Ada [bot]", ["aggressor"], True)
    assert (replay.names, [own.name for own in Path().iterdir()]) == (
        ("Ada [bot]", "Sarge"),
        ["a.replay"],
    )
    assert np.ptp(replay.players["origin"][:, 0], axis=0).max() > 200


def test_spar_prints_what_match_does(run):
    need_server()
    real_map("aggressor")
    words = "--matches", 2, "--time-limit", 5, "--json"
    simulated = json.loads(run("match", "bot:5", "bot:1", *words)[1])
    for more, rival in (["--stock-skill", 3], "Sarge 3"), (["--against", "bot:1"], "bot:1"):
        sparred = json.loads(run("spar", "bot:5", *words, *more)[1])
        assert sparred.keys() == simulated.keys() | {"late_ticks"}
        assert [own.keys() for own in sparred["players"]] == [simulated["players"][0].keys()] * 2
        assert [own["agent"] for own in sparred["players"]] == ["bot:5", rival]
        assert sum(own["wins"] for own in sparred["players"]) == 2
        assert sum(sparred["players"][0]["items"].values()) > 0
    assert not [own for own in psutil.Process().children() if "ioq3" in own.name()]


def command(tmp_path, *words):
    words = [sys.executable, "-m", "brainworks", *map(str, words)]
    settings = os.environ | {"TMPDIR": str(tmp_path)}
    return subprocess.Popen(words, env=settings, text=True, stdout=-1, stderr=-1)


def soon(condition):
    deadline = time.monotonic() + 300  # a first run compiles
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_ctrl_c_leaves_the_server_and_keeps_the_demo(tmp_path):
    with server_on("aggressor", in_lock_step=False) as server:
        words = "connect", server.address, "bot:5", "--json", "--record", tmp_path / "a.dm_71"
        with command(tmp_path, *words) as guest:
            try:
                soon(lambda: "Item: 0" in server.output() or guest.poll() is not None)
            finally:
                guest.send_signal(signal.SIGINT)
            out, errors = guest.communicate()
        assert (guest.returncode, json.loads(out)["maps"]) == (130, ["aggressor"]), errors
        soon(lambda: "ClientDisconnect: 0" in server.output())
    assert load_replay(tmp_path / "a.dm_71").complete


def test_a_person_is_invited_and_no_server_outlives_a_killed_spar(tmp_path):
    need_server()
    real_map("aggressor")
    with command(tmp_path, "spar", "bot:1", "--human") as host:
        try:
            invitation = next(line for line in host.stderr if "openarena +connect" in line)
            started = psutil.Process(host.pid).children()
            (log,) = tmp_path.glob("brainworks-server-*/log")
            with Connection(parse_address(invitation.split()[-1]), "Guest") as connection:
                warm_up([])
                guest = GameClient(connection, resolve_agent("bot:1"))
                soon(
                    lambda: guest.step(0.05) or log.read_text("latin-1").count("ClientBegin: 1") > 1
                )  # the restart
                host.kill()
        finally:
            host.kill()
    soon(lambda: not any(own.is_running() and own.status() != "zombie" for own in started))
    assert (len(started), list(tmp_path.iterdir())) == (2, [])
