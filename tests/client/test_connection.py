"""Joining, against a stand-in for a server on the loopback address; and a server's words."""

import contextlib
import random
import socket
from unittest import mock

import pytest

from brainworks import InputError
from brainworks.cli.server import connect
from brainworks.client import connection as connections
from brainworks.client import local_server
from brainworks.client.connection import Address, Connection, name_for, name_of_bot, parse_address
from brainworks.client.mirror.seats import seat_players
from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.from_server import ServerMessage
from brainworks.client.protocol.packets import OUTSIDE
from brainworks.client.server_state import ClientInfo, ServerState


@pytest.fixture
def stand_in():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as end:
        end.bind(("127.0.0.1", 0))
        end.settimeout(60)
        yield end


def answer(stand_in, connection, *packets):
    list(connection.messages(0))
    _, client = stand_in.recvfrom(2000)
    for packet in packets:
        stand_in.sendto(packet, client)
        list(connection.messages(60))


def test_a_refusal_is_one_line_of_plain_text(stand_in):
    with Connection(Address(*stand_in.getsockname()), "a") as connection:  # noqa: SIM117
        with pytest.raises(InputError) as refusal:
            answer(stand_in, connection, OUTSIDE + b"print\n^1Full\x1b[2J\nhouse " + b"x" * 900)
    assert "refused us: Full?[2J house xxx" in str(refusal.value)
    assert len(str(refusal.value)) < 300


def test_silence_and_a_closed_port_are_told_apart(stand_in, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 0.05)
    address = Address(*stand_in.getsockname())
    with Connection(address, "a") as connection, pytest.raises(InputError, match="not answered"):
        list(connection.messages(0.1))
    stand_in.close()
    with Connection(address, "a") as connection, pytest.raises(InputError, match="No server"):
        list(connection.messages(60))


@pytest.mark.parametrize(("pace", "steps"), [(1, 100), (0, 7)])
def test_a_server_that_answers_but_runs_no_game_is_given_up(monkeypatch, pace, steps):
    """Each step takes 10 s, in which the game's clock runs on or does not."""
    client = mock.Mock(seconds=0.0, maps=[], totals=lambda: {"frags": 0, "deaths": 0})
    monkeypatch.setattr(connect, "time", mock.Mock(monotonic=lambda: 10 * client.step.call_count))

    def step(wait):
        assert client.step.call_count <= steps
        client.seconds += pace

    client.step.side_effect = step
    with contextlib.nullcontext() if pace else pytest.raises(InputError, match="has run no game"):
        connect._play(client, 100)
    assert client.step.call_count == steps


def test_noise_after_the_handshake_ends_in_an_error_or_in_nothing():
    draws, refused = random.Random(0), 0
    greetings = OUTSIDE + b"challengeResponse 7", OUTSIDE + b"connectResponse 7"
    for _ in range(100):
        with (
            socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as end,
            contextlib.ExitStack() as stack,
        ):
            end.bind(("127.0.0.1", 0))
            connection = stack.enter_context(Connection(Address(*end.getsockname()), "a"))
            noise = [draws.randbytes(draws.choice([0, 4, 9, 60, 1400])) for _ in range(4)]
            try:
                answer(end, connection, *greetings, *noise)
            except InputError:
                refused += 1
    assert refused > 50


@pytest.mark.parametrize(
    "text", ["", "example", ":27960", "a:0", "a:65536", "a b:1", "a:1;x", "::1:5"]
)
def test_a_server_needs_a_host_and_a_port(text):
    with pytest.raises(InputError, match="HOST:PORT"):
        parse_address(text)


def test_addresses_and_names():
    assert [parse_address(own) for own in (" LAN-box:1 ", "[::1]:27960")] == [
        ("LAN-box", 1),
        ("::1", 27960),
    ]
    named = [name_of_bot(own) for own in ("Abbot", "My Bot", "bot:5", name_for("runs/é 1/"), "")]
    assert named == ["Abbot [bot]", "My Bot", "bot:5", "__1 [bot]", "[bot]"]
    for bad in ("a\\rate\\1", 'a"', "a;quit", "a\n b", "é", "x" * 30):
        with pytest.raises(InputError, match="--name"):
            name_of_bot(bad)


def told(*commands):
    state = ServerState()
    state.take(ServerMessage(0, list(enumerate(commands, 1))))
    return state


def test_what_a_server_says():
    state = told(
        'bcs0 545 "n\\^1Ra"',
        'bcs1 545 "y\\t"',
        'bcs2 545 "\\2"\n',
        'cs 546 "n\\Eye\\t\\3"',
        "scores 2 0 0 1 -7 50 2 9 50",
        "tinfo 1  1 3 80 25 5 0",
        'print "^1Ray^7 got the RED flag!\n"',
    )
    assert state.players == {1: ("Ray", 2)}
    assert (state.fresh_scores, state.flag_touchers) == ({1: -7}, {0: 1})
    assert state.overlay == {1: (3, 80, 25, 5, 0)}
    for faulty in (['cs 1024 "a"'], ['bcs0 1 "a"', *[f'bcs1 1 "{"a" * 999}"'] * 9]):
        with pytest.raises(ProtocolError):
            told(*faulty)


def test_any_words_leave_a_state_of_bounded_size():
    draws, verbs = random.Random(0), ["cs", "bcs0", "bcs2", "scores", "tinfo", "print", ""]
    words = ["0", "1", "-1", "545", "9" * 5000, '"', '"n\\a\\t"', "\\", "²", "\x1c", '"a b"']
    for _ in range(2000):
        lines = [" ".join([draws.choice(verbs), *draws.choices(words, k=draws.randrange(9))])] * 2
        with contextlib.suppress(ProtocolError):
            state = told('cs 545 "n\\a"', *lines)
            assert state.fresh_scores.keys() | state.overlay.keys() <= {1}
            assert abs(state.server_id) <= 2**31


def test_seats():
    players = {c: ClientInfo(str(c), team) for c, team in [(0, 1), (3, 2), (5, 2), (9, 2)]}
    assert seat_players(0, players, 5)[1:] == ((5, 0, 3, 9), 0, 0)
    assert seat_players(2, players, 5)[1:] == ((0, -1, -1, 5, 3, 9), 3, 0)
    assert seat_players(0, {4: players[0]}, 4).names({4: players[0]}) == ["0", "nobody"]
    assert seat_players(0, players, 7) is None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("connect 127.0.0.1 bot:1", "HOST:PORT"),
        ("connect 127.0.0.1:9 bot:1 --seconds 0", "--seconds"),
        ("connect 127.0.0.1:9 bot:1 --password a;b", "--password"),
        ("spar bot:1 --stock-skill 6", "from 1 to 5"),
        ("spar bot:1 --human --against bot:2", "one opponent"),
        ("spar bot:1 --arena atrium", "cannot load atrium"),
    ],
)
def test_mistakes(run, monkeypatch, words, message):
    monkeypatch.setattr(local_server, "PROGRAM", "sh")
    status, _, errors = run(*words.split())
    assert (status, message in errors, errors.count("\n")) == (2, True, 1), errors


def test_a_missing_server_is_one_message(run, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(local_server, "GAMES", str(tmp_path))
    status, _, errors = run("spar", "bot:1")
    assert (status, errors.endswith("sudo apt install openarena-server\n")) == (2, True)
