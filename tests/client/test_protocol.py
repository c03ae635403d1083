"""The network protocol, against packets that a real server sent and took, and against noise."""

import contextlib
import random
import re
import zipfile

import pytest
from support.real_maps import real_map
from support.real_server import as_demo, capture, server_bodies

from brainworks.arena.bsp.archives import installed_maps
from brainworks.client.protocol import packets
from brainworks.client.protocol.adaptive import adaptive_code
from brainworks.client.protocol.bits import ProtocolError
from brainworks.client.protocol.demos import DemoCutOffError, demo_messages
from brainworks.client.protocol.from_client import ClientMessage, ClientMove
from brainworks.client.protocol.from_server import MessageReader
from brainworks.client.protocol.link import ServerLink
from brainworks.client.protocol.packets import Channel


def numbered(by_text):
    return {int(key): value for key, value in by_text.items()}


def check_server_message(message, record, known):
    assert (message is not None) == ("plain" in record)
    if message is None:
        return
    assert message.command_ack == record["command_ack"]
    assert message.commands == [(n, text) for n, text in record["commands"] if n > known]
    if state := record.get("gamestate"):
        tables = {key: numbered(state[key]) for key in ("config_strings", "baselines")}
        assert message.gamestate._asdict() == state | tables
    if (expected := record.get("snapshot")) and "player" in expected:
        time, flags, player, entities = message.snapshot
        assert (time, flags) == (expected["time"], expected["flags"])
        assert (
            player.fields | {key: list(own) for key, own in player.arrays.items()}
            == expected["player"]
        )
        assert entities == numbered(expected["entities"])
    else:
        assert message.snapshot is None


@pytest.mark.parametrize("name", ["net-match.jsonl.gz", "net-changes.jsonl.gz"])
def test_every_packet_decodes_and_encodes_as_it_was_recorded(name):
    request = capture(name)[2]["text"]
    challenge, qport = (
        int(re.search(rf"{key}\\(-?\d+)", request)[1]) for key in ("challenge", "qport")
    )
    link = ServerLink(Channel(challenge, qport, checksummed=False))
    for record in capture(name):
        packet, ours = bytes.fromhex(record["hex"]), record["from"] == "client"
        if "text" in record:
            assert packet == packets.outside_packet(record["text"])
            assert ours or packets.outside_text(packet) == record["text"]
        elif ours:
            acks = (record[key] for key in ("server_id", "message_ack", "command_ack"))
            moves = [ClientMove(**own) for own in record["moves"]]
            message = ClientMessage(*acks, record["commands"], moves, record["move_op"] == 3)
            assert link.packets_of(message) == [packet]
            assert (link.channel.received, link.command_ack) == message[1:3]
        else:
            known = link.command_ack
            check_server_message(link.receive(packet), record, known)


def test_the_adaptive_code():
    assert adaptive_code(b"abracadabra").hex() == "000b868c701263636203"


@pytest.mark.parametrize("length", [10, 1299, 1300, 3000])
def test_a_checksummed_message_arrives_once_and_whole(length):
    body = random.Random(0).randbytes(length)
    sender = Channel(-77, 5, True)
    receiver = Channel(-77, 5, True)
    sent = [own[:4] + own[6:] for own in sender.packets_of(body)]  # a server sends no qport
    assert sent[0][4:8] == bytes(4)  # -77 xor 1 * -77
    assert [Channel(78, 5, True).body_of(own[:4] + b"1234" + own[8:]) for own in sent] == [
        None
    ] * len(sent)
    assert [receiver.body_of(own) for own in sent * 2] == [None] * (len(sent) - 1) + [body] + [
        None
    ] * len(sent)


def test_a_snapshot_whose_base_was_lost_is_left_out():
    bodies, reader = server_bodies(), MessageReader()
    found = [reader.read(*own).snapshot is not None for own in bodies[1:40] + bodies[41:43]]
    assert found[-3:] == [True, False, False]


@pytest.mark.maps
@pytest.mark.slow
def test_openarenas_own_demo_is_read_to_its_end():
    real_map("aggressor")
    archive = next(
        own.path for own in installed_maps().values() if own.path.name == "pak6-patch088.pk3"
    )
    with zipfile.ZipFile(archive) as pak:
        messages = demo_messages(pak.read("demos/demo088-test1.dm_71"))
    *others, last = (own.snapshot for own in messages if own.snapshot)
    stats = last.player.arrays["stats"]
    assert (1 + len(others), last.time, last.player.fields["origin[2]"]) == (3388, 307200, 408.125)
    assert (stats[0], stats[4]) == (95, 30)


def test_a_demo_that_is_cut_off_or_has_no_gamestate_says_so():
    bodies, read = server_bodies(), []
    with pytest.raises(DemoCutOffError):
        read.extend(demo_messages(as_demo(bodies[1:9])[:-3]))
    assert len(read) == 7
    with pytest.raises(ProtocolError, match="gamestate"):
        list(demo_messages(as_demo(bodies[2:9])))


def test_damage_ends_in_a_protocol_error_or_in_other_values():
    draws, sound, refused = random.Random(0), as_demo(server_bodies()[1:12]) + b"\xff" * 8, 0
    for _ in range(150):
        data = bytearray(sound)
        for _ in range(draws.randint(1, 4)):
            data[draws.randrange(len(data))] = draws.randrange(256)
        try:
            assert len(list(demo_messages(bytes(data)))) <= 11
        except ProtocolError:
            refused += 1
    assert refused > 30
    for _ in range(2000):
        link = ServerLink(Channel(1, 1, draws.random() < 0.5))
        with contextlib.suppress(ProtocolError):
            link.receive(draws.randbytes(draws.choice([0, 3, 5, 9, 40, 1400])))
