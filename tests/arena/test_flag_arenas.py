"""Arenas with flags: files, their symmetry, generated ones and Quake 3 maps."""

import csv

import numpy as np
import pytest
from support.paths import DATA
from support.real_maps import real_map

from brainworks import InputError, load_arena
from brainworks.arena.library import FLAG_ARENAS, arena_in_mode, has_flags
from brainworks.arena.modes import CAPTURE_THE_FLAG, FIRST_SPAWNS, RESPAWNS
from brainworks.core.vec import xyz
from brainworks.diagnostics.arenas.capturing import first_captures

pytestmark = pytest.mark.filterwarnings("ignore::brainworks.ArenaWarning")
CENSUS = list(csv.DictReader((DATA / "ctf-census.csv").read_text().splitlines()))
ROOM = "format = 1\nroom = [{ min = [-512, -512, 0], max = [512, 512, 256] }]\n"
HALF = """
ramp = [{ min = [-300, 100, 0], max = [-200, 200, 50], rises = "+y" }]
spawn = [{ at = [-400, 50, 0], yaw = 30, team = "RED" }]
flag = [{ team = "red", at = [-450, -100, 0] }]
item = [{ kind = "railgun", at = [0, 0, 0] }, { kind = "slugs", at = [0, 300, 0] }]
"""


def written(tmp_path, text):
    (tmp_path / "mine.toml").write_text(ROOM + text)
    return load_arena(tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("symmetry", "y", "yaw", "items"), [("mirror", 1, 150, 2), ("turn", -1, 210, 3)]
)
def test_a_half_is_completed(tmp_path, symmetry, y, yaw, items):
    arena = written(tmp_path, f'symmetry = "{symmetry}"{HALF}')
    entities, blue = arena.entities, arena.entities.spawns[1]
    assert xyz(entities.stands)[:, :2].tolist() == [[-450, -100], [450, -100 * y]]
    assert (xyz(blue.origin)[:2].tolist(), blue.yaw) == ([400, 50 * y], yaw)
    assert [bool(blue.uses & use) for use in RESPAWNS] == [False, True]
    assert entities.item_count == items
    near, far = (
        arena.trace((x, own * 180, 200), (x, own * 180, 0)) for x, own in ((-250, 1), (250, y))
    )
    assert near.fraction == pytest.approx(far.fraction) == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HALF, "one red and one blue"),
        ('symmetry = "spiral"' + HALF, "symmetry"),
        ('symmetry = "turn"' + HALF.replace('"red"', '"green"'), "team"),
        (
            'symmetry = "turn"' + HALF.replace("-450, -100, 0", "-520, -100, 0"),
            "red flag is inside",
        ),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        written(tmp_path, text)


@pytest.mark.parametrize("name", [*FLAG_ARENAS, "random:0", "random:1:size=1:difficulty=1"])
def test_both_teams_have_the_same_ground(name):
    arena = arena_in_mode(load_arena(name), CAPTURE_THE_FLAG)
    signs = np.array([-1, -1 if name == "forts" else 1, 1])
    low, high = xyz(arena.solids.nodes[0].low), xyz(arena.solids.nodes[0].high)
    for start, end in np.random.default_rng(0).uniform(low, high, (300, 2, 3)):
        own, image = arena.trace(start, end), arena.trace(start * signs, end * signs)
        assert own.fraction == pytest.approx(image.fraction, abs=1e-3)
    items = arena.entities.items[: arena.entities.item_count]
    kinds, places = items["kind"].tolist(), xyz(items["origin"]).round()
    assert set(zip(kinds, map(tuple, places), strict=True)) == set(
        zip(kinds, map(tuple, places * signs), strict=True)
    )


def test_a_seed_stands_for_another_arena_with_flags():
    assert arena_in_mode(load_arena("random:0"), CAPTURE_THE_FLAG).name == "random:0:flags"
    assert (load_arena("random:0").entities.has_flags, has_flags(load_arena("box"))) == (
        False,
        False,
    )


@pytest.mark.slow
@pytest.mark.parametrize("row", CENSUS[::5], ids=lambda row: row["map"])
def test_a_map_has_the_flags_of_the_census(row):
    arena = real_map(row["map"])
    assert has_flags(arena) == (row["both_flags"] == "1")
    if has_flags(arena):
        entities = arena_in_mode(arena, CAPTURE_THE_FLAG).entities
        red, blue = xyz(entities.stands)
        assert np.linalg.norm(red - blue) == pytest.approx(float(row["flag_distance"]), rel=0.01)
        uses = entities.spawns["uses"][: entities.spawn_count]
        assert np.count_nonzero(uses & FIRST_SPAWNS[0]) == int(row["red_first_spawns"])


@pytest.mark.slow
def test_both_teams_capture_on_a_real_map():
    assert None not in first_captures(real_map("oa_bases3"), 5, 0)
