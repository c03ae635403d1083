"""Traces and moves on real maps, against the real engine's.

Every map with files in tests/data is tried, or in the folder that BRAINWORKS_GOLDEN_DIR names.
"""

import csv
import gzip
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from support.real_maps import DATA, real_map

from brainworks.arena.collision.space import Box, Space
from brainworks.arena.collision.trace import CROUCHED, POINT, STANDING, trace_shape
from brainworks.arena.model import NO_PARTS
from brainworks.core.jit.kernels import entry_point
from brainworks.core.jit.records import new, zeros
from brainworks.core.vec import Vec3, load
from brainworks.sim.command import Command
from brainworks.sim.physics.body import Body
from brainworks.sim.physics.movement import ON_METAL, Physics, move

FOLDER = Path(os.environ.get("BRAINWORKS_GOLDEN_DIR") or DATA)
SHAPES = {"ray": POINT, "stand": STANDING, "crouch": CROUCHED}
STATE = {
    "ground": "on_ground",
    "ducked": "crouched",
    "jump_held": "jump_held",
    "timer_ms": "timer",
    "t_land": "landed_hard",
    "t_knockback": "knocked_back",
    "t_waterjump": "water_jumping",
    "bob": "stride",
}
BAR = 0.99


def maps_with(kind):
    names = sorted(p.name[len(kind) + 1 : -len(".csv.gz")] for p in FOLDER.glob(f"{kind}-*.csv.gz"))
    return pytest.mark.parametrize("name", names)


def rows_of(kind, name):
    with gzip.open(FOLDER / f"{kind}-{name}.csv.gz", "rt") as file:
        return list(csv.DictReader(file))


def point(row, *columns):
    return Vec3(*(float(np.float32(row[column])) for column in columns))


def check_rates(verdicts):
    """The whole file must meet the bar, and so, nearly, must its patches and its water."""
    tried, agreed = Counter(), Counter()
    for groups, agrees in verdicts:
        tried.update(groups)
        agreed.update(groups if agrees else ())
    print({group: f"{agreed[group]}/{count}" for group, count in tried.items()})
    assert agreed["all"] >= BAR * tried["all"] > 0
    assert all(agreed[group] >= 0.97 * count - 2 for group, count in tried.items())


def test_the_folder_holds_golden_data():
    assert list(FOLDER.glob("traces-*.csv.gz")) + list(FOLDER.glob("moves-*.csv.gz"))


@maps_with("traces")
def test_traces(name):
    solids, verdicts = real_map(name).solids._replace(placement=NO_PARTS), []
    for row in rows_of("traces", name):
        start, end = point(row, "x0", "y0", "z0"), point(row, "x1", "y1", "z1")
        hit = trace_shape(solids, SHAPES[row["shape"]], start, end, int(row["mask"]))
        fraction = float(row["fraction"])
        turn = np.abs(np.subtract(hit.normal, point(row, "nx", "ny", "nz"))).max()
        agrees = (
            abs(hit.fraction - fraction) * np.linalg.norm(np.subtract(end, start)) <= 0.05
            and (hit.start_solid, hit.all_solid) == (int(row["startsolid"]), int(row["allsolid"]))
            and (turn <= 0.001 or not 0 < fraction < 1)
        )
        verdicts.append((["all"] + ["patch"] * int(row["patch"]), agrees))
    check_rates(verdicts)


@entry_point
def move_once(body, command, space):
    return move(body, command, space, Physics(800.0, 320.0, False, 1.0))


@maps_with("moves")
def test_moves(name):
    space = Space(real_map(name).solids._replace(placement=NO_PARTS), zeros(Box, 0), 0)
    verdicts = []
    for row in rows_of("moves", name):
        body = new(Body, origin=point(row, *"xyz"), velocity=point(row, "vx", "vy", "vz"))
        for column, field in (STATE | {"pitch": "pitch", "yaw": "yaw"}).items():
            body[field] = int(row[column])
        keys = {key: int(row[key]) for key in ("forward", "right", "up", "walk")}
        happened = move_once(body, new(Command, **keys), space) & ~ON_METAL
        miss = np.subtract(load(body.origin), point(row, "out_x", "out_y", "out_z"))
        slip = np.subtract(load(body.velocity), point(row, "out_vx", "out_vy", "out_vz"))
        agrees = (
            np.linalg.norm(miss) <= 0.05
            and np.abs(slip).max() <= 1
            and all(body[field] == int(row[f"out_{column}"]) for column, field in STATE.items())
            and (body.water_level, body.liquid) == (int(row["out_water"]), int(row["out_liquid"]))
            and happened == int(row["events"])
        )
        wet = row["water"] != "0" or row["out_water"] != "0"
        verdicts.append((["all"] + ["patch"] * int(row["patch"]) + ["wet"] * wet, agrees))
    check_rates(verdicts)


@pytest.mark.maps
def test_a_player_who_slides_into_a_crease_between_steep_rocks_is_not_left_inside_one():
    arena = real_map("islandctf")
    space = Space(arena.solids._replace(placement=NO_PARTS), zeros(Box, 0), 0)
    start = Vec3(-6473.63134765625, 278.6258544921875, 443.46099853515625)
    body = new(Body, origin=start, velocity=Vec3(19.0, -203.0, -72.0), yaw=57425)
    move_once(body, new(Command, forward=127, up=127), space)
    origin = load(body.origin)
    assert origin == pytest.approx((-6471.6, 269.6, 440.0), abs=0.3)
    assert not arena.trace(origin, origin, player_box=True).start_solid
