"""Finding and reading maps, sound and damaged."""

import os
import re
import struct
import warnings
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.bsp_writer import BOT_CLIP, FLOOR, SPAWNS, WATER, bsp_bytes, thing, write_pk3

from brainworks import ArenaWarning, InputError, load_arena
from brainworks.arena import level
from brainworks.arena.bsp import archives
from brainworks.arena.bsp.blueprint import read_blueprint
from brainworks.arena.bsp.entities import read_entities
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.library import BUILTIN
from brainworks.arena.model import Arena
from brainworks.arena.packing import pack
from brainworks.engine.engine import Engine
from brainworks.engine.match_config import MatchConfig

HILL = [[(x, y, 128 * (x == 0)) for x in (-128, 0, 128)] for y in (-128, 0, 128)]
BUSY = bsp_bytes(
    [
        thing("weapon_railgun", origin="200 0 30", target="relay", wait=3, count=4),
        thing("target_relay", targetname="relay", target="late"),
        thing("target_delay", targetname="late", target="door", wait=1),
        thing("func_door", box=((0, 150, 0), (16, 250, 96)), targetname="door", angle=-1),
        thing("func_button", box=((90, 150, 0), (98, 182, 48)), target="door"),
        thing("func_plat", box=((-250, 150, 56), (-150, 250, 64)), height=56),
        thing("func_bobbing", box=((150, -250, 60), (250, -150, 70)), speed=2),
        thing("trigger_push", box=((-200, -200, 0), (-150, -150, 8)), target="top"),
        thing("trigger_teleport", box=((200, 200, 0), (250, 250, 64)), target="top"),
        thing("trigger_hurt", box=((-256, 0, 0), (-230, 40, 64)), dmg=7),
        thing("target_position", targetname="top", origin="0 0 200"),
    ],
    [((-256, -256, -64), (256, 256, 0)), ((100, -100, 0), (250, -30, 80), WATER)],
    [HILL],
    [thing("info_player_start", origin=f"{x} -220 24") for x in (-60, 60)],
)


@pytest.fixture
def read(tmp_path):
    def load(data):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.bsp"
        path.write_bytes(data)
        return load_arena(path)

    return load


def kinds_in(arena):
    return [KIND_NAMES[kind] for kind in arena.entities.items["kind"][: arena.entities.item_count]]


def test_a_curve_is_solid_from_the_front_alone(read):
    arena = read(bsp_bytes(patches=[HILL]))
    # The curve peaks at half its control point's height, and flattens to four strips.
    assert arena.trace((0, 5, 164), (0, 5, 4)).fraction == pytest.approx(100 / 160, abs=0.002)
    assert arena.trace((96, 5, 164), (96, 5, 4)).normal == pytest.approx((0.6, 0, 0.8), 1e-3)
    assert arena.trace((0, 5, 4), (0, 5, 164)).fraction == 1
    boxed = arena.trace((0, 0, 188), (0, 0, 28), player_box=True)
    assert boxed.fraction == pytest.approx(100 / 160, abs=0.002)


def test_bot_clip_and_water_block_nobody_and_gravity_is_the_maps(read):
    blocks = [((0, -99, 0), (9, 99, 99), BOT_CLIP), ((50, -99, 0), (59, 99, 99), WATER)]
    arena = read(bsp_bytes(world=[FLOOR, *blocks], gravity=400))
    assert arena.trace((-99, 0, 30), (99, 0, 30), player_box=True).fraction == 1
    assert arena.entities.gravity == 400


def test_entities_of_other_game_types_are_dropped(read):
    things = [
        {"ClassName": "Weapon_Railgun", "Origin": "-1.4033e-014 12abc 30"},
        thing("weapon_bfg", origin="0 0 30", notfree=1),
        thing("item_quad", origin="0 0 30", gametype="ctf team"),
        thing("item_haste", origin="0 0 30", gametype="FFA, ctf"),
        thing("item_regen", origin="0 0 30", not_gametype="duel,FFA"),
        thing("item_invis", origin="0 0 30", not_gametype="3 0"),
        thing("item_flight", origin="0 0 30", not_gametype="10 ca"),
    ]
    arena = read(bsp_bytes(things))
    assert kinds_in(arena) == ["railgun", "haste", "flight"]
    assert arena.entities.items[0].origin.tolist() == pytest.approx((0, 12, 15.125))


def test_whatever_is_buried_is_dropped_and_named_with_its_place(read):
    spots = [*SPAWNS, thing("info_player_start", origin="7 8 -40")]
    data = bsp_bytes([thing("item_regen", origin="1 2 -30")], spawns=spots)
    with pytest.warns(ArenaWarning, match="regeneration at 1 2 -30, spawn spot at 7 8 -40$"):
        arena = read(data)
    assert (kinds_in(arena), arena.entities.spawn_count) == ([], 2)


def test_quake_lives_version_is_the_same_map(read):
    header = np.frombuffer(marked(300), "<i4", 34, 8).reshape(17, 2) + np.array([8, 0], "<i4")
    live = b"IBSP" + struct.pack("<i", 47) + header.tobytes() + bytes(8) + marked(300)[144:]
    assert read(live).digest == read(marked(300)).digest


def spot(x, kind="info_player_deathmatch", **keys):
    return thing(kind, origin=f"{x} 0 24", **keys)


@pytest.mark.parametrize(
    ("spots", "used"),
    [
        ([spot(1), spot(2, "team_CTF_redspawn")], [1]),
        ([spot(1, "team_CTF_blueplayer", notfree=1), spot(2, "team_CTF_redspawn")], [1, 2]),
        ([spot(1, gametype="duel"), spot(2, gametype="duel")], [1, 2]),
        ([spot(1, nobots=1), spot(2, nohumans=1), spot(3, nobots=0)], [3]),
        ([spot(1, nobots=1), spot(2, nohumans=1)], [2]),
        ([spot(1, nobots=1)], [1]),
        ([spot(x) for x in range(300)], range(300)),
    ],
)
def test_which_spawn_spots_are_used(read, spots, used):
    entities = read(bsp_bytes(spawns=spots)).entities
    assert entities.spawns["origin"]["x"][: entities.spawn_count].tolist() == list(used)


def test_rotators_past_the_limit_stand_still_and_leave_room_for_the_doors(read):
    cube = ((0, 0, 0), (9, 9, 9))
    things = [thing("func_rotating", box=cube)] * 70 + [thing("func_door", box=cube)]
    with pytest.warns(ArenaWarning, match="standing still: func_rotating past the limits"):
        entities = read(bsp_bytes(things)).entities
    assert entities.movers["kind"].tolist() == [level.ROTATOR] * 62 + [level.DOOR]


def test_a_maps_source_is_told_to_be_compiled():
    with pytest.raises(InputError, match="Compile it first"):
        load_arena("mine.MAP")


def test_one_warning_names_all_that_is_not_modelled_from_the_cache_too(read):
    strange = [thing("weapon_nailgun"), thing("weapon_nailgun"), thing("light"), thing("Func_Fan")]
    data = bsp_bytes([*strange, thing("func_train", box=((0, 0, 0), (9, 9, 9)))])
    for _ in range(2):
        with pytest.warns(ArenaWarning) as caught:
            read(data)
        (warning,) = caught
        assert re.search(
            r"out: func_fan, weapon_nailgun; .*: func_train whose", str(warning.message)
        )


def test_the_first_of_two_values_of_a_key_counts_and_comments_are_skipped():
    (world,) = read_entities('// a "note" {\r\n{ "classname" "worldspawn" "a" "{" "A" "2" }')
    assert world.text("a") == "{"


def marked(gravity):
    return bsp_bytes(gravity=gravity)


def test_a_later_archive_and_an_earlier_folder_win(tmp_path, monkeypatch):
    first, second = tmp_path / "first", tmp_path / "second"
    (second / "maps").mkdir(parents=True)
    first.mkdir()
    write_pk3(first / "Z.PK3", {"MAPS/One.BSP": marked(101)})
    write_pk3(first / "a.pk3", {"maps/one.bsp": marked(102), "maps/two.bsp": marked(103)})
    write_pk3(second / "zz.pk3", {"maps/two.bsp": marked(104), "maps/box.bsp": marked(105)})
    (second / "maps" / "Three.bsp").write_bytes(marked(106))
    monkeypatch.setenv("BRAINWORKS_MAP_PATH", os.pathsep.join(map(str, [first, "", second])))
    names = "ONE", "two", "three", "box", f"{first / 'a.pk3'}:One", first / "Z.PK3"
    assert [load_arena(name).entities.gravity for name in names] == [101, 103, 106, 800, 102, 101]
    with pytest.raises(InputError, match="Did you mean 'three'"):
        load_arena("thre")
    with pytest.raises(InputError, match=r"several maps.*one, two"):
        load_arena(first / "a.pk3")
    with pytest.raises(InputError, match="Did you mean 'two'"):
        load_arena(f"{first / 'a.pk3'}:twoo")
    (first / "broken.pk3").write_bytes(b"PK")
    with pytest.warns(ArenaWarning, match="broken.pk3"):
        assert load_arena("two").entities.gravity == 103


def test_a_pk3dir_is_an_archive_and_loose_files_beat_archives(tmp_path, monkeypatch):
    base = tmp_path / ".local/share/Quake3/baseq3"
    for folder in ("m.PK3dir/Maps", "maps"):
        (base / folder).mkdir(parents=True)
    write_pk3(base / "a.pk3", {"maps/one.bsp": marked(101)})
    write_pk3(base / "z.pk3", {"maps/two.bsp": marked(102), "maps/three.bsp": marked(103)})
    (base / "m.PK3dir/Maps/one.bsp").write_bytes(marked(104))
    (base / "m.PK3dir/Maps/two.bsp").write_bytes(marked(105))
    (base / "maps/three.bsp").write_bytes(marked(106))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    names = "one", "two", "three", f"{base / 'm.PK3dir'}:two"
    assert [load_arena(name).entities.gravity for name in names] == [104, 102, 106, 105]


def test_a_map_that_changes_on_disk_is_read_again(tmp_path):
    for gravity in (100, 1000):
        (tmp_path / "m.bsp").write_bytes(marked(gravity))
        assert load_arena(tmp_path / "m.bsp").entities.gravity == gravity


def patched(data, lump, offset, form, *values):
    start = struct.unpack_from("<i", data, 8 + 8 * lump)[0]
    changed = bytearray(data)
    struct.pack_into(form, changed, start + offset, *values)
    return bytes(changed)


WIDE = [[(x * 4000, y * 4000, 90000 * ((x + y) % 2)) for x in range(31)] for y in range(31)]
MISTAKES = {
    "a Quake 2 map": b"IBSP" + struct.pack("<i", 38) + bytes(200),
    "a Source engine map": b"VBSP" + struct.pack("<i", 20) + bytes(200),
    "a Quake 1 map": struct.pack("<i", 29) + bytes(200),
    "not a Quake 3 map": b"",
    "IBSP version 99": b"IBSP" + struct.pack("<i", 99) + bytes(200),
    "cut off in its header": BUSY[:100],
    "may be cut off": BUSY[:-50],
    "a brush's sides lie outside": patched(BUSY, 8, 4, "<i", 2**31 - 1),
    "a model's brushes lie outside": patched(BUSY, 7, 32, "<i", -1),
    "a side's plane does not exist": patched(BUSY, 9, 0, "<i", 10**6),
    "a plane is not a number": patched(BUSY, 2, 12, "<f", np.nan),
    "a curve's point is not a number": patched(BUSY, 10, 0, "<f", np.inf),
    "in a grid of 1000001 by 3": patched(BUSY, 13, 96, "<i", 1000001),
    "a curved surface needs over the limit": bsp_bytes(patches=[WIDE]),
    "the model '*7', which does not exist": bsp_bytes([thing("func_door", model="*7")]),
    "entities are cut off": bsp_bytes(text='{ "classname" "worldspawn"'),
    "first entity is not the world": bsp_bytes(text="{ }"),
    "from 1 to 1024 spawns, and this has none": bsp_bytes(spawns=[]),
    "from 1 to 1024 spawns, and this has more": bsp_bytes(spawns=SPAWNS * 513),
    "every spawn is inside a brush": bsp_bytes(world=[((-999, -999, 0), (999, 999, 99))]),
    "its gravity must be a number from 50": bsp_bytes(gravity=-5),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_bad_map_is_refused_with_its_name_and_the_cause(read, message):
    with pytest.raises(InputError, match=r"0\.bsp: .*" + re.escape(message)):
        read(MISTAKES[message])


def test_wiring_that_loops_or_doubles_at_every_step_ends(read):
    loop = [
        thing("target_relay", targetname="a", target="a"),
        thing("item_quad", origin="0 0 30", target="a"),
    ]
    read(bsp_bytes(loop))
    chain = [thing("target_relay", targetname=n, target=n + 1) for n in range(30)] * 2
    ends = [thing("target_kill", targetname=30), thing("item_quad", origin="0 0 30", target="0")]
    with pytest.raises(InputError, match="wired actions"):
        read(bsp_bytes(chain + ends))
    long = [thing("target_relay", targetname=n, target=n + 1) for n in range(40)]
    with pytest.raises(InputError, match="32 relays in a chain"):
        read(bsp_bytes(long + ends))
    with pytest.raises(InputError, match="32 delays"):
        read(bsp_bytes([link | {"classname": "target_delay"} for link in chain] + ends))


def test_a_pad_that_leads_nowhere_is_named(read):
    with pytest.warns(ArenaWarning, match="trigger_push with no usable target"):
        read(bsp_bytes([thing("trigger_push", box=((0, 0, 0), (9, 9, 9)), target="gone")]))


def test_a_zip_bomb_is_refused_without_being_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 2**20)
    path = write_pk3(tmp_path / "bomb.pk3", {"maps/bomb.bsp": bytes(2**25)})
    unpacked, read = [], zipfile.ZipExtFile._read1

    def counted(file, size):
        unpacked.append(read(file, size))
        return unpacked[-1]

    monkeypatch.setattr(zipfile.ZipExtFile, "_read1", counted)
    with pytest.raises(InputError, match="larger than the limit of 1 MiB"):
        load_arena(path)
    assert 0 < sum(map(len, unpacked)) < 2**21


WORDS = [
    0,
    1,
    -1,
    2,
    3,
    7,
    2**31 - 1,
    -(2**31),
    10**6,
    0x7FC00000,
    0x7F800000,
    0x7F7FFFFF,
    0x47C00000,
]


def damage(data, draw):
    broken = bytearray(data)
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(broken) - 4))
        if draw(st.booleans()):
            struct.pack_into("<i", broken, at, draw(st.sampled_from(WORDS)))
        else:
            broken[at] = draw(st.sampled_from(b'{}"*-9e. \0\xff'))
    return bytes(broken[: draw(st.sampled_from([None] * 9 + [at]))])


def fuzz(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@pytest.mark.slow
def test_a_damaged_map_is_refused_or_can_be_played():
    outcomes = []

    @fuzz(400)
    @given(st.data())
    def attempt(data):
        try:
            arena = Arena("fuzzed", pack(read_blueprint(damage(BUSY, data.draw))[0]))
            if len(outcomes) % 8 == 0:
                engine = Engine(1)
                engine.reset(engine.all_worlds, [MatchConfig(arena, (5, 5), 0)])
                engine.step(200)
                assert np.isfinite(engine.state.players[0, 0].status.body.origin.tolist()).all()
            outcomes.append("loaded")
        except InputError:
            outcomes.append("refused")

    attempt()
    assert min(outcomes.count("loaded"), outcomes.count("refused")) > 40


@pytest.mark.parametrize("suffix", [".pk3", ".toml"])
def test_a_damaged_archive_or_arena_file_never_raises_anything_else(tmp_path, suffix):
    sound = write_pk3(tmp_path / "sound.pk3", {"maps/m.bsp": bsp_bytes()}).read_bytes()
    sound = sound if suffix == ".pk3" else (BUILTIN / "box.toml").read_bytes()
    refused = []

    @fuzz(300)
    @given(st.data())
    def attempt(data):
        path = tmp_path / f"{len(refused)}{suffix}"
        path.write_bytes(damage(sound, data.draw))
        refused.append(None)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", ArenaWarning)
                load_arena(path)
        except InputError as error:
            refused[-1] = path.name in str(error)

    attempt()
    assert refused.count(True) > 100
    assert False not in refused
