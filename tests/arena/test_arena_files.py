"""The arena file format: what it builds, what it forgives, and how it words mistakes."""

import re

import pytest
from support.duels import origin_of
from support.paths import ROOT
from support.scenes import REST, Sim

from brainworks import InputError, load_arena
from brainworks.arena.collision import solids
from brainworks.arena.collision.trace import POINT, trace
from brainworks.arena.kinds import KIND_NAMES
from brainworks.arena.library import builtin_names
from brainworks.arena.toml_format import MATERIALS
from brainworks.core.io.files import atomic_write
from brainworks.core.vec import Vec3, load
from brainworks.diagnostics.arenas.fetching import FETCHED, fetch_each

DOCS = ROOT / "docs" / "arenas.md"
BASE = """format = 1
room = [{ min = [-512, -512, 0], max = [512, 512, 256] }]
spawn = [{ at = [-400, 0, 0], yaw = 90 }, { at = [400, 0, 0] }]
"""
BLOCK = "min = [-64, -64, 0], max = [64, 64, 64]"
ITEM = 'kind = "slugs", at = [0, 0, 0]'
LONGHAND = """format = 1
name = "café"

[[room]]
min = [-512, -512, 0]
max = [512, 512, 256]
material = "metal"

[[spawn]]
at = [-400, 0, 0]

[[spawn]]
at = [400, 0, 0]  # a comment

[[item]]
kind = "railgun"
at = [0, 0, 0]
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "yard.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_arena(path)

    return read


def one(table, keys):
    return f"{BASE}{table} = [{{ {keys} }}]"


def floor_at(arena, x, y):
    return 200 - 400 * arena.trace((x, y, 200), (x, y, -200)).fraction - 0.125


def test_a_room_encloses_its_box(read):
    arena = read(BASE)
    ends = [(1000, 0, 128), (-1000, 0, 128), (0, 1000, 128), (0, -1000, 128), (0, 0, 1128)]
    gaps = [1000 * arena.trace((0, 0, 128), end).fraction + 0.125 for end in ends]
    assert gaps == pytest.approx([512, 512, 512, 512, 128])
    assert (arena.name, floor_at(arena, 511, 511)) == ("yard", pytest.approx(0))


@pytest.mark.parametrize(
    ("rises", "x", "y"), [("+x", 1, 0), ("-x", -1, 0), ("+y", 0, 1), ("-y", 0, -1)]
)
@pytest.mark.parametrize(
    ("table", "heights"), [("ramp", [8, 24, 40, 56]), ("stairs", [16, 32, 48, 64])]
)
def test_slopes_rise_the_way_they_say(read, table, heights, rises, x, y):
    arena = read(one(table, f'{BLOCK}, rises = "{rises}"'))
    found = [floor_at(arena, x * along, y * along) for along in (-48, -16, 16, 48)]
    assert found == pytest.approx(heights, abs=0.05)


def test_a_hull_wraps_its_points(read):
    base = "[-64, -64, 0], [64, -64, 0], [64, 64, 0], [-64, 64, 0]"
    arena = read(one("hull", f"points = [{base}, [0, 0, 64], [0, 0, 9]]"))
    assert [floor_at(arena, x, 0) for x in (0, 32, 70)] == pytest.approx([64, 32, 0], abs=0.06)


@pytest.mark.parametrize(
    ("material", "surface"),
    [
        ("stone", 0),
        ("metal", solids.METAL),
        ("carpet", solids.SILENT),
        ("ice", solids.SLICK),
        ("cushion", solids.NO_FALL_DAMAGE),
        ("sky", solids.SKY),
        ("clip", 0),
    ],
)
def test_materials(read, material, surface):
    arena = read(one("box", f'{BLOCK}, material = "{material}"'))
    hit = trace(arena.solids, POINT, Vec3(0, 0, 99), Vec3(0, 0, 9), solids.BLOCKS_PLAYERS)
    assert (hit.fraction < 1, hit.surface) == (True, surface)
    assert floor_at(arena, 0, 0) == pytest.approx(0 if material == "clip" else 64)


def test_item_options(read):
    options = 'hanging = true, amount = 3, respawn = 7, jitter = 2, team = "A"'
    other = 'kind = "quad", at = [99, 0, 50], team = "a", respawn = -1'
    entities = read(f"{BASE}item = [{{ {ITEM}, {options} }}, {{ {other} }}]").level.entities
    found = [
        (load(i.origin), i.amount, i.respawn, i.jitter, i.spawn_group) for i in entities.items[:2]
    ]
    assert found == [((0, 0, 16), 3, 7000, 2000, 0), ((99, 0, 15.125), 30, -1, 0, 0)]


@pytest.mark.parametrize("gravity", [400, 800])
def test_a_pad_lifts_the_feet_to_about_its_apex(read, gravity):
    sim = Sim(read(one("pad", "at = [0, 0, 0], apex = [0, 200, 150]") + f"\ngravity = {gravity}"))
    sim.place(0, (0, 0))
    path = []
    for _ in range(25):
        sim.tick()
        path.append(origin_of(sim))
    assert max(path, key=lambda point: point.z) == pytest.approx((0, 200, 150 + REST), abs=12)


def test_spawns_and_teleporters_are_given_at_the_feet(read):
    sim = Sim(read(one("teleporter", "at = [0, 0, 0], to = [0, 300, 0], yaw = 180")))
    sim.place(0, (0, 0))
    sim.tick()
    assert (origin_of(sim), sim.status(0).body.yaw) == ((0, 300, 25), 32768)
    assert load(sim.game.level.entities.spawns[0].origin) == (-400, 0, 24)


@pytest.mark.parametrize(
    "content",
    [
        LONGHAND.encode("utf-8-sig"),
        LONGHAND.encode("utf-16"),
        LONGHAND.replace("\n", "\r\n"),
        LONGHAND.replace("\n", "\r"),
        LONGHAND.replace(" = ", "\xa0=\t"),
        LONGHAND.replace("256", "2.56e2"),
        LONGHAND.upper().replace("CAFÉ", "café"),
        LONGHAND.replace("[[spawn]]", "[[Spawn]]", 1).replace("railgun", " Railgun "),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "spaces", "float", "upper case", "mixed case"],
)
def test_other_ways_of_saving_and_typing_give_the_same_arena(read, content):
    arena = read(content)
    assert (arena.name, arena.digest) == ("café", read(LONGHAND).digest)


MISTAKES = [
    ("", "must state its format version, such as: format = 1"),
    (BASE.replace("= 1", '= "1"'), "format must be a whole number such as 1, not '1'"),
    (BASE.replace("= 1", "= 2"), "has format 2, and this release reads up to 1"),
    (BASE + "gravity 800", "is not valid TOML: Expected '=' after a key"),
    (BASE + "gravity = fast", "line 4"),
    (LONGHAND.encode("cp1252"), "line 2 is not UTF-8"),
    (BASE + "#" * 2**22, "larger than the limit of 4 MiB"),
    (BASE + "box = " + "[" * 5000 + "]" * 5000, "nested"),
    (BASE + "gravity = 800\nGravity = 400", "'gravity' is given twice"),
    (BASE + "gravty = 800", "gravty: unknown key. Did you mean 'gravity'"),
    (BASE + "gravity = 0", "gravity: Input should be greater than or equal to 50"),
    (BASE + "gravity = 5000", "gravity: Input should be less than or equal to 4000"),
    (BASE + "gravity = nan", "gravity: Input should be a finite number"),
    (BASE + "gravity = true", "gravity: Input should be a valid number"),
    (BASE + "[box]\nmin = [0, 0, 0]", "box: this is a list of tables, so write [[box]]"),
    (BASE + "box = [[0, 0, 0]]", "box #1: this must be a table"),
    (one("box", "min = [0, 0, 0]"), "box #1 max: this key is required"),
    (one("box", "min = [0, 0], max = [9, 9, 9]"), "box #1 min: a point is three numbers"),
    (one("box", 'min = "0 0 0", max = [9, 9, 9]'), "box #1 min: a point is three numbers"),
    (one("box", 'min = [0, "0", 0], max = [9, 9, 9]'), "min #2: Input should be a valid number"),
    (one("box", "min = [0, 0, 0], max = [9, 9, 1e5]"), "max #3: Input should be less than"),
    (one("box", "min = [0, 9, 0], max = [9, 0, 9]"), "box #1: max must exceed min"),
    (one("box", f'{BLOCK}, material = "mettal"'), "Did you mean 'metal'?"),
    (one("ramp", f'{BLOCK}, rises = "north"'), "ramp #1 rises: Unknown direction 'north'"),
    (one("hull", "points = [[0,0,0], [9,0,0], [0,9,0], [9,9,0]]"), "hull #1: the points lie in"),
    (one("hull", "points = [[0, 0, 0]]"), "hull #1 points: List should have at least 4"),
    (one("item", 'kind = "rail gun", at = [0, 0, 0]'), "Did you mean 'railgun'?"),
    (one("item", 'kind = "slugs", at = [500, 0, 0]'), "item #1 (slugs) is inside a brush"),
    (one("item", 'kind = "slugs", at = [900, 0, 0]'), "item #1 (slugs) has no floor below it"),
    (one("item", f"{ITEM}, respawn = 0"), "item #1: respawn must be at least 1 second"),
    (one("item", f"{ITEM}, jitter = -1"), "item #1 jitter: Input should be greater"),
    (one("item", f"{ITEM}, amount = 0"), "item #1 amount: Input should be greater"),
    (one("item", 'kind = "red_armor", at = [0, 0, 0], amount = 5'), "red_armor cannot be changed"),
    (one("pad", "at = [0, 0, 0], apex = [99, 0, 0]"), "pad #1: apex must be more than 8 u above"),
    (one("teleporter", "at = [0, 0, 0], to = [510, 0, 0]"), "exit of teleporter #1 has no room"),
    (BASE.replace("[400,", "[500,"), "spawn #2 has no room for a player"),
    (BASE.replace("[400,", "[900,"), "spawn #2 has no floor below it"),
    (BASE.partition("spawn")[0], "from 1 to 1024 spawns, and this has none"),
    ("format = 1", "from 1 to 20000 brushes, and this has none"),
    (BASE + "item = [" + f"{{ {ITEM} }}," * 257 + "]", "from 0 to 256 items, and this has more"),
]


@pytest.mark.parametrize(("content", "message"), MISTAKES, ids=[said for _, said in MISTAKES])
def test_a_mistake_is_named_with_its_file_and_place(read, content, message):
    with pytest.raises(InputError, match=r"yard\.toml.*" + re.escape(message)):
        read(content)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("atruim", "Did you mean 'atrium'?"),
        ("missing.toml", "Cannot read missing.toml"),
        ("~missing.toml", "Cannot read"),
        ("folder.toml", "Cannot read folder.toml"),
        (None, ".toml, .bsp or .pk3 file, not None"),
    ],
)
def test_an_arena_that_cannot_be_found(name, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.toml").mkdir()
    with pytest.raises(InputError, match=re.escape(message)):
        load_arena(name)


@pytest.mark.parametrize("name", builtin_names())
def test_a_builtin_arena_seats_eight(name):
    arena = load_arena(name.upper())
    assert (arena.name, load_arena(arena)) == (name, arena)
    assert not Sim(arena, players=8).players["status"]["body"]["dead"].any()


def test_the_documented_example_loads_and_every_name_is_documented(read):
    page = DOCS.read_text(encoding="utf-8")
    assert read(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1]).level.entities.item_count == 2
    assert [name for name in (*KIND_NAMES, *MATERIALS) if f"`{name}`" not in page] == []


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    def write(content, interrupted):
        with atomic_write(tmp_path / "file") as file:
            file.write(content)
            if interrupted:
                raise KeyboardInterrupt

    write(b"old", interrupted=False)
    with pytest.raises(KeyboardInterrupt):
        write(b"new", interrupted=True)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


def test_a_door_a_lift_and_a_pool_can_be_got_past(read):
    arena = read(
        """format = 1
        room = [{ min = [-512, -256, 0], max = [512, 256, 400] }]
        box = [
            { min = [0, -256, 0], max = [16, -64, 400] },
            { min = [0, 64, 0], max = [16, 256, 400] },
            { min = [0, -64, 128], max = [16, 64, 400] },
            { min = [384, -256, 0], max = [512, 256, 200] },
            { min = [-300, -256, 0], max = [-100, 256, 80], material = "water" },
        ]
        door = [{ min = [0, -64, 0], max = [16, 64, 128], slides = [0, 0, 120] }]
        lift = [{ min = [256, -64, 0], max = [384, 64, 8], rises = 192 }]
        spawn = [{ at = [-450, -200, 0] }, { at = [-450, 200, 0] }]
        item = [{ kind = "railgun", at = [450, 0, 200] }, { kind = "slugs", at = [-450, 0, 0] }]
        """
    )
    assert fetch_each(arena, 3, 0, lambda share: None) == [FETCHED] * 2
    assert arena.entities.movers["travel"][:2].tolist() == [300, 960]
