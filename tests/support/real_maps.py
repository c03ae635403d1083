"""OpenArena's maps, where they are installed."""

import csv
import warnings

import brainworks
from brainworks.arena.bsp.archives import installed_maps
from support.paths import DATA
from support.system import missing

CENSUS = list(csv.DictReader((DATA / "map-census.csv").read_text().splitlines()))
PACKAGES = "openarena-081-maps openarena-085-data openarena-088-data openarena-oacmp1"


def real_map(name):
    if name.lower() not in installed_maps():
        missing(f"{name} is missing. Run: apt install {PACKAGES}, or set BRAINWORKS_MAP_PATH")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", brainworks.ArenaWarning)
        return brainworks.load_arena(name)
