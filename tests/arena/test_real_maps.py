"""OpenArena's maps load as an independent census counted them, and bots can play them."""

import numpy as np
import pytest
from support.real_maps import CENSUS, real_map

from brainworks.arena import level
from brainworks.arena.bsp.archives import installed_maps
from brainworks.arena.collision import solids
from brainworks.diagnostics.arenas.audit import audit
from brainworks.diagnostics.arenas.fetching import FETCHED, fetch_each
from brainworks.nav.build import build_nav

# Items that start inside a brush, eight in all, and those that are only patterns for gifts.
BURIED = {"ce1m7": 3, "oa_dm7": 2, "oacmpdm5": 2, "sleekgrinder": 1}
PATTERNS = {"oa_koth1": 1, "oa_shouse": 1, "oacmpdm7": 1}


@pytest.mark.maps
@pytest.mark.parametrize("row", CENSUS, ids=lambda row: row["map"])
def test_a_map_holds_what_the_census_counted(row):
    name, arena = row["map"], real_map(row["map"])
    entities, world = arena.entities, arena.solids.nodes[: arena.solids.nodes[0].skip]
    leaves = world["contents"][world["plane_count"] > 0]
    brushes = leaves[leaves & solids.FACET == 0]
    triggers = np.bincount(entities.triggers["kind"][: entities.trigger_count], minlength=4)
    movers = np.bincount(entities.movers["kind"][: entities.mover_count], minlength=4)
    found = {
        "gravity": entities.gravity,
        "spawns": entities.spawn_count,
        "items": entities.item_count + BURIED.get(name, 0) + PATTERNS.get(name, 0),
        "pads": triggers[level.PAD],
        "teleporters": triggers[level.PORTAL],
        "hurt_triggers": triggers[level.HURT],
        "platforms": movers[level.LIFT],
        "solid_brushes": np.count_nonzero(brushes & solids.SOLID),
        "water_brushes": np.count_nonzero(brushes & solids.WATER),
        "lava_brushes": np.count_nonzero(brushes & solids.LAVA),
    }
    assert found == {key: int(row[key]) for key in found}
    assert len(leaves) - len(brushes) == pytest.approx(int(row["patch_facets"]), rel=0.01)
    assert installed_maps()[name].path.name == row["pk3"]


@pytest.mark.maps
@pytest.mark.parametrize("name", ["aggressor", "ce1m7", "wrackdm17", "oa_rpg3dm2", "oa_shine"])
def test_bots_play_a_real_map(name):
    arena = real_map(name)
    assert audit(arena, 10, 0, lambda share: None).faults == []
    assert sum(table.nbytes for table in (*arena.tables, *build_nav(arena))) < 100e6


@pytest.mark.maps
@pytest.mark.parametrize(
    ("name", "most_deadly", "least_fetched"),
    [
        ("cbctf1", 0.2, 32),  # long drops onto pads
        ("ps37ctf", 0.05, 50),  # narrow tunnels under water
        ("czest3ctf", 0.05, 161),  # ledges beside stairs
        ("oa_dm2", 0.1, 32),  # a train
    ],
)
def test_bots_play_an_awkward_map(name, most_deadly, least_fetched):
    found = audit(real_map(name), 10, 0, lambda share: None)
    assert found.stuck_share < 0.005
    assert found.map_death_share < most_deadly
    assert found.fetched >= least_fetched


@pytest.mark.maps
@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("oa_koth2", 30),  # beyond a rocket jump onto a narrow beam
        ("oa_dm3", 25),  # the shortest way has a leap whose run may end before the jump
        ("oa_dm7", 14),  # and here a long leap down, which may graze a corner
    ],
)
def test_the_top_skill_fetches_an_awkward_item(name, index):
    assert fetch_each(real_map(name), 10, 0, lambda share: None)[index] == FETCHED
