"""Generated arenas: their names, their stability, and what every one of them promises."""

import hashlib
import itertools
import json
import math
import re
import tomllib

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from support import routes

from brainworks import InputError, load_arena
from brainworks.agents.match import play_matches
from brainworks.agents.resolve import resolve_agent
from brainworks.arena.generator import TEST_SEEDS, GeneratorSettings, generate, parse_name
from brainworks.arena.generator.draft import Draft
from brainworks.arena.generator.export import to_toml
from brainworks.arena.generator.grid import TileRect
from brainworks.arena.generator.layout import draw_layout
from brainworks.arena.generator.rng import HashRng
from brainworks.nav import graph
from brainworks.nav.build import build_nav

PRIZES = ("red_armor", "mega_health", "quad", "haste", "regeneration", "battle_suit")
NAMES = [
    *(f"random:{seed}" for seed in range(6)),
    *(f"random:{seed}:size=1:difficulty={seed % 3 / 2}" for seed in range(6, 12)),
    "random:12:difficulty=0",
    "random:13:difficulty=1",
    "random:14:size=3:difficulty=0.8",
    "random:15:size=5",
]
# A name means one arena for good. If one of these changes, mend the code and not the digest.
DIGESTS = {
    "random:0": "7d0de375d9c9ea8b",
    "random:7": "bc2c84e52a977799",
    "random:1000000": "0c56cff2af3d05cf",
    "random:4294967295": "75f072c25483a156",
    "random:1:size=1:difficulty=0": "3ece05711b6266c9",
    "random:2:size=3:difficulty=0.8": "fbe73c5b072d58cb",
    "random:3:size=4:difficulty=0.25": "b7379a1a52074ee7",
    "random:4:size=5:difficulty=1": "f9117b5f619f7d7c",
}


def document(name):
    return generate(parse_name(name))


@pytest.mark.parametrize("name", DIGESTS)
def test_a_name_always_gives_the_same_arena(name):
    text = json.dumps(document(name), sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == DIGESTS[name]
    assert not re.search(r"\d\.\d", text.replace(name, ""))  # no floats, which platforms may round


@pytest.mark.slow
def test_many_more_names_always_give_the_same_arenas():
    """The rarer branches of the generator need more seeds than are worth listing."""
    documents = [
        generate(GeneratorSettings(seed, 1 + seed % 3, seed * 37 % 101)) for seed in range(60)
    ]
    text = json.dumps(documents, sort_keys=True)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "5dc2e1ac2f499b51"


def test_the_dice_are_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]  # from the state 0
    rng = HashRng()
    assert [rng.roll(0, 2**63 - 1) for _ in range(2)] == [word >> 1 for word in published[1:]]


@pytest.mark.parametrize(
    ("typed", "settings", "canonical"),
    [
        ("random:7", (7, 2, 50), "random:7"),
        ("RANDOM:007:Size=2:DIFFICULTY=.50", (7, 2, 50), "random:7"),
        ("random:7:difficulty=0.8:size=1", (7, 1, 80), "random:7:size=1:difficulty=0.8"),
        (" random : 0 : difficulty = 1.000 ", (0, 2, 100), "random:0:difficulty=1"),
        ("random:4294967295:difficulty=0", (2**32 - 1, 2, 0), "random:4294967295:difficulty=0"),
        ("random:1:difficulty=0.07", (1, 2, 7), "random:1:difficulty=0.07"),
        ("random:1:Water=080:size=1", (1, 1, 50, False, 80), "random:1:size=1:water=80"),
        ("random:1:water=0", (1, 2, 50), "random:1"),
    ],
)
def test_a_name_has_one_spelling(typed, settings, canonical):
    assert parse_name(typed) == parse_name(canonical) == GeneratorSettings(*settings)
    assert load_arena(typed).name == canonical


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("random", "needs a seed, as in random:7"),
        ("random:", "the seed must be a whole number from 0 to 4294967295, not ''"),
        ("random:-1", "the seed must be"),
        ("random:1.5", "the seed must be"),
        ("random:4294967296", "the seed must be"),
        pytest.param("random:" + "9" * 5000, "the seed must be", id="a huge seed"),
        ("random:size=2", "the seed must be"),
        ("random:1:3", "name=value"),
        ("random:1:", "name=value"),
        ("random:1:sise=3", "Did you mean 'size'?"),
        ("random:1:size=0", "size must be a whole number from 1 to 5, not 0"),
        ("random:1:size=6", "size must be"),
        ("random:1:size=2:SIZE=2", "size is given twice"),
        ("random:1:difficulty=1.01", "difficulty must be a number from 0 to 1 in steps of 0.01"),
        ("random:1:difficulty=0.125", "in steps of 0.01"),
        ("random:1:difficulty=nan", "difficulty must be"),
        ("random:1:difficulty=.", "difficulty must be"),
        ("random:1:difficulty=", "difficulty must be"),
        ("random:1:water=257", "water must be a whole number from 0 to 256, not 257"),
        ("random:1:water=deep", "water must be"),
        ("randon:1", "Did you mean 'random:SEED'?"),
        ("random.toml", "Cannot read"),
    ],
)
def test_a_mistake_in_a_name_is_explained(name, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load_arena(name)


@pytest.mark.parametrize("name", ["random:3", "random:3:flags"])
def test_water_floods_the_same_arena_from_its_lowest_floor(name):
    dry, wet = document(name), document(f"{name}:water=100")
    water, (room,) = wet["box"].pop(), dry["room"]
    assert wet == dry | {"name": wet["name"]}
    top = [*room["max"][:2], room["min"][2] + 100]
    assert water == {"min": room["min"], "max": top, "material": "water"}


def test_the_reserved_seeds_stay_put():
    assert (TEST_SEEDS[0], TEST_SEEDS[-1], len(TEST_SEEDS)) == (10**6, 2 * 10**6 - 1, 10**6)


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_an_arena_is_connected_and_has_an_upstairs(name):
    arena = load_arena(name)
    assert routes.cut_off(arena, without=(graph.CLIMB, graph.LEAP)) == []
    assert (build_nav(arena).routes["time"] != graph.NO_ROUTE).all()  # so nowhere is a trap
    assert (routes.floors_deep(arena) >= 2).sum() >= 60  # cells of 32 u
    assert not build_nav(arena).spots["brink"].any()


def test_no_passage_is_the_only_way_to_a_room():
    layouts = [draw_layout(HashRng(seed), GeneratorSettings(0, 1 + seed % 3)) for seed in range(30)]
    layouts = [layout for layout in layouts if layout]
    assert len(layouts) >= 10
    for layout in layouts:
        pairs = [[layout.rooms.index(d.room) for d in (p.low, p.high)] for p in layout.passages]
        for closed in range(len(pairs)):
            joined = np.zeros((len(layout.rooms),) * 2)
            joined[tuple(np.delete(pairs, closed, axis=0).T)] = 1
            assert connected_components(joined, directed=False)[0] == 1


@pytest.mark.parametrize("name", ["random:8:size=1:difficulty=1", "random:13:difficulty=1"])
def test_a_pad_lands_its_rider_upstairs_from_every_side(name):
    arena = load_arena(name)
    heights = build_nav(arena).spots["origin"]["z"]
    starts, landings = routes.pad_flights(arena)
    assert len(starts) >= 2 * len(document(name)["pad"])
    assert (heights[landings] - heights[starts]).min() > 100


def test_a_draft_with_a_one_way_drop_is_not_connected():
    draft, ledge = Draft(), TileRect(0, 0, 2, 2)
    draft.floor.update(TileRect(0, 0, 4, 4).places(0), ledge.places(160))
    draft.add_drops(ledge, 160, 0)
    assert not draft.is_connected()
    draft.links.append((ledge.middle(0), ledge.middle(160)))
    assert draft.is_connected()


@pytest.mark.parametrize("name", NAMES)
def test_items_and_spawns_keep_their_distance(name):
    arena = load_arena(name)
    spawns = routes.points(routes.spawns_of(arena)["origin"]) - (0, 0, 24)
    items = routes.points(routes.items_of(arena)["origin"]) - (0, 0, 15)
    prizes = items[np.isin(routes.kinds_of(arena), PRIZES)]
    assert len(spawns) >= 8
    assert min(itertools.starmap(math.dist, itertools.combinations(prizes, 2))) > 639
    assert min(itertools.starmap(math.dist, itertools.product(prizes, spawns))) > 383
    assert min(itertools.starmap(math.dist, itertools.combinations(spawns, 2))) > 255
    assert routes.misfit_ammo(arena) == set()


def test_size_sets_the_floor_area():
    atrium = len(build_nav(load_arena("atrium")).spots)
    areas = {size: [] for size in (1, 2, 3, 5)}
    for name in NAMES:
        areas[parse_name(name).size].append(len(build_nav(load_arena(name)).spots) / atrium)
    assert max(areas[1]) < 1 < min(areas[2]) <= max(areas[2]) < 1.5 < areas[3][0] < areas[5][0]


@pytest.mark.slow
def test_difficulty_brings_height_and_short_cuts_and_takes_supplies():
    def measure(percent):
        made = [generate(GeneratorSettings(seed, 2, percent)) for seed in range(12)]
        return (
            np.mean([np.ptp([item["at"][2] for item in d["item"]]) for d in made]),
            np.mean([len(d.get("pad", []) + d.get("teleporter", [])) for d in made]),
            np.mean([sum(item["kind"] == "health" for item in d["item"]) for d in made]),
        )

    (flat, few, plenty), (steep, many, scarce) = measure(0), measure(100)
    assert steep > 1.2 * flat
    assert many > few + 3
    assert scarce < 0.7 * plenty


def test_seeds_give_different_plans():
    plans = {json.dumps(document(f"random:{seed}:size=1")["box"]) for seed in range(20)}
    assert len(plans) == 20


def test_an_exported_arena_is_the_same_arena(tmp_path):
    name = "random:13:difficulty=1"
    text = to_toml(document(name))
    assert tomllib.loads(text) == {"format": 1, **document(name)}
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    assert load_arena(tmp_path / "mine.toml") == load_arena(name)


@pytest.mark.parametrize("name", ["random:0", "random:13:difficulty=1"])
def test_bots_fight_there(name):
    stats = play_matches([resolve_agent("bot:4")] * 4, load_arena(name), 2, time_limit=120).stats
    assert stats["frags"].sum(axis=(0, 2)).min() > 0
    assert stats["suicides"].sum() < 0.25 * stats["deaths"].sum()
