"""OpenArena's server, started here on the loopback address, and demos of the golden captures."""

import contextlib
import functools
import gzip
import json
import struct

import brainworks
from brainworks.agents.resolve import resolve_agent
from brainworks.client.connection import Connection
from brainworks.client.game_client import GameClient, warm_up
from brainworks.client.local_server import local_server, server_program
from support.paths import DATA
from support.real_maps import real_map
from support.system import missing


@functools.cache
def capture(name):
    return [json.loads(line) for line in gzip.decompress((DATA / name).read_bytes()).splitlines()]


def server_records(name="net-match.jsonl.gz"):
    return [own for own in capture(name) if own["from"] == "server" and "plain" in own]


def server_bodies(name="net-match.jsonl.gz"):
    return [(own["sequence"], bytes.fromhex(own["plain"])) for own in server_records(name)]


def as_demo(bodies):
    return b"".join(struct.pack("<ii", number, len(body)) + body for number, body in bodies)


def golden_demo(path, name="net-match.jsonl.gz"):
    real_map("aggressor")
    first = ["gamestate" in own for own in server_records(name)].index(True)
    path.write_bytes(as_demo(server_bodies(name)[first:]) + b"\xff" * 8)
    return path


def need_server():
    try:
        server_program()
    except brainworks.InputError as error:
        missing(str(error))


def server_on(arena, in_lock_step=True, **settings):
    need_server()
    return local_server(real_map(arena).source, settings, in_lock_step)


@contextlib.contextmanager
def client_of(server, agent="bot:5", password="", demo=None, address=None):
    """Yield a client, and a function that plays some frames, or until something holds."""
    player = resolve_agent(agent)
    warm_up([player])
    with Connection(address or server.address, "Tester", password, demo) as connection:
        client = GameClient(connection, player)

        def play(frames, until=None):
            for _ in range(frames):
                server.play_frame()
                client.step(0.05)
                if until and until():
                    return
            assert until is None, server.output()[-500:]

        yield client, play
