"""A cut-off replay plays up to the cut. Any other fault is a clear error, and never a crash."""

import io
import os
import struct
import zlib

import numpy as np
import pytest
from support.films import record

from brainworks import InputError
from brainworks.view.output.frames import Frames, FrameSettings
from brainworks.view.replay import ReplayWarning, blocks, load_replay
from brainworks.view.replay.columns import decode, encode
from brainworks.view.replay.layout import ARENA_TABLES, TICK_TABLES

ROUNDS = int(os.environ.get("BRAINWORKS_FUZZ_ROUNDS", "60"))


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "whole"
    record(path, "bot:5", "bot:5", "bot:4", arena="box", seconds=9)
    return path.read_bytes()


@pytest.fixture
def opened(tmp_path):
    def load(data):
        (tmp_path / "a").write_bytes(data)
        return load_replay(tmp_path / "a")

    return load


def parts_of(data):
    return [[tag, blocks.unpack(packed)] for tag, packed in blocks.read_blocks(data)]


def sealed(parts):
    """Put blocks together with true checksums, as someone hostile would."""
    file = io.BytesIO()
    blocks.write_opening(file)
    for tag, content in parts:
        blocks.write_block(file, tag, content)
    return file.getvalue()


def altered(data, block, name, column, value, rows=slice(None)):
    """Store any value in one column, past the writer's own limits."""
    parts, in_ticks = parts_of(data), block > 1
    stream = io.BytesIO(parts[block][1])
    pieces = [stream.read(2 * in_ticks)]
    ticks = int.from_bytes(pieces[0], "little")
    for key, table in (TICK_TABLES if in_ticks else ARENA_TABLES).items():
        pieces.append(stream.read(2 * ticks))
        columns = {k: v.astype(float) for k, v in decode(stream, key, table, 10**6).items()}
        if key == name:
            columns[column][rows] = value
        lax = tuple(c._replace(low=-np.inf, high=np.inf) for c in table.columns)
        pieces.append(encode(columns, table._replace(columns=lax)))
    parts[block][1] = b"".join(pieces)
    return sealed(parts)


@pytest.mark.slow
def test_a_cut_anywhere_plays_up_to_the_cut(whole, opened):
    full, lengths = opened(whole).players["origin"], set()
    first_tick = len(sealed(parts_of(whole)[:3]))
    for cut in [*range(0, len(whole), 211), first_tick - 1, first_tick, len(whole) - 1]:
        if cut < first_tick:
            with pytest.raises(InputError, match=r"not a replay|cut off before"):
                opened(whole[:cut])
            continue
        with pytest.warns(ReplayWarning, match="cut off"):
            replay = opened(whole[:cut])
        assert not replay.complete
        assert np.array_equal(replay.players["origin"], full[: len(replay)])
        lengths.add(len(replay))
    assert lengths == {40, 80, 120, 160, 181}


def test_any_changed_byte_is_noticed(whole, opened):
    for at in [*range(80), *range(80, len(whole), 97), *range(len(whole) - 24, len(whole))]:
        with pytest.raises(InputError, match=r"damaged|not a replay|format"):
            opened(whole[:at] + bytes([whole[at] ^ 0x11]) + whole[at + 1 :])


@pytest.mark.parametrize(
    ("block", "table", "column", "value", "message"),
    [
        (1, "brushes", "plane_count", 7, "do not match"),
        (1, "brushes", "group", 3, "has no brushes"),
        (1, "brushes", "low.x", 2e5, "no solid"),
        (1, "planes", "normal.z", 0.5, "no plane"),
        (1, "planes", "offset", np.inf, "out of range"),
        (1, "items", "carrier", 0, "no mover"),
        (1, "items", "kind", 32, "out of range"),
        (2, "players", "weapon", 9, "out of range"),
        (2, "players", "origin.x", 1e30, "out of range"),
        (2, "events", "actor", 3, "not there"),
        (2, "events", "actor", -1, "nobody"),
        (2, "events", "target", 200, "not there"),
        (2, "events", "what", 200, "unknown thing"),
        (2, "thoughts", "aim", 99, "unknown goal or aim"),
        (2, "options", "length", 4, "out of range"),
    ],
)
def test_values_that_would_mislead_a_kernel_are_refused(
    whole, opened, block, table, column, value, message
):
    with pytest.raises(InputError, match=f"damaged: .*{message}"):
        opened(altered(whole, block, table, column, value))


def test_sizes_and_order_are_limited(whole, opened, tmp_path):
    head, arena, *ticks, end = parts_of(whole)
    faults = {
        "unpacks to more": [head, [blocks.ARENA, bytes(blocks.MAX_BLOCK_BYTES + 1)], *ticks],
        "more brushes than": [head, [blocks.ARENA, struct.pack("<II", 2**32 - 1, 1)], *ticks],
        "heading": [[blocks.HEAD, b"[" * 100_000], arena, *ticks],
        "out of order": [head, arena, ticks[0], end, ticks[1]],
        "lacks some ticks": [head, arena, ticks[-1], ticks[0], end],
        "longer than the limit": [head, arena, *[[blocks.TICKS, b""]] * 4000],
    }
    for message, parts in faults.items():
        with pytest.raises(InputError, match=message):
            opened(sealed(parts))
    with pytest.raises(InputError, match=r"has format 4.*Upgrade"):
        opened(blocks.OPENING.pack(blocks.SIGNATURE, 4) + zlib.compress(b"anything"))
    os.truncate(tmp_path / "a", blocks.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="256 MiB"):
        load_replay(tmp_path / "a")


def mutant(data, np_random):
    """Change some bytes, or set part of a column to one of its limits or to zero."""
    block = int(np_random.choice([1, 2, 3, 4, 5]))
    if np_random.random() < 0.3:
        parts = parts_of(data)
        content = np.frombuffer(parts[block][1], np.uint8).copy()
        content[np_random.integers(len(content), size=2)] = np_random.integers(256, size=2)
        parts[block][1] = content.tobytes()
        return sealed(parts), block
    tables = TICK_TABLES if block > 1 else ARENA_TABLES
    name = np_random.choice(list(tables))
    column = tables[name].columns[np_random.integers(len(tables[name].columns))]
    rows = slice(None, None, int(np_random.choice([1, 2, 7])))
    value = np_random.choice([column.low, column.high, 0, 1])
    return altered(data, block, name, column.name, value, rows), block


@pytest.mark.slow
def test_whatever_opens_can_be_read_and_drawn(whole, opened):
    """For a longer hunt, set BRAINWORKS_FUZZ_ROUNDS, with NUMBA_BOUNDSCHECK=1."""
    np_random, drawn, sound = np.random.default_rng(0), 0, Frames(opened(whole))
    for _ in range(ROUNDS):
        data, block = mutant(whole, np_random)
        try:
            replay = opened(data)
        except InputError:
            continue
        assert replay.events()
        assert len(replay.players["origin"]) == len(replay.items["present"])
        frames = sound if block > 1 else Frames(replay)  # the same arena need not be made again
        frames.timeline = replay
        for seat in range(3):
            tick = max(block - 2, 0) * 40 + np_random.uniform(0, 40)
            frames.draw(tick, FrameSettings(seat, "both", (320, 160)))
        drawn += 1
    assert ROUNDS / 3 < drawn < ROUNDS
