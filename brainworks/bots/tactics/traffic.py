"""Encounter rates: how often this bot has, and has not, seen others while in each region."""

from typing import Annotated, Final

import numpy as np

from brainworks.bots.items.survey import MAX_CLUSTERS
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, Array
from brainworks.senses.percept import Percept

PRIOR_CHANCES: Final = 100.0  # ticks' worth of belief in the prior
PRIOR_REGIONS_IN_VIEW: Final = 5.0


class Counts:
    chances: F32  # a tick here, for each opponent
    sightings: F32


class Traffic:
    regions: Annotated[Array[Counts], MAX_CLUSTERS]


@kernel
def count_traffic(traffic: Traffic, region: int, percept: Percept) -> None:
    counts = traffic.regions[region]
    counts.chances += percept.opponents
    for enemy in percept.enemies[: percept.enemy_count]:
        counts.sightings += enemy.in_sight


@kernel
def encounter_rate(traffic: Traffic, region: int, regions: int, opponents: int) -> float:
    """Return the share of the time in a region for which some opponent will be in sight."""
    counts = traffic.regions[region]
    prior = PRIOR_CHANCES * min(1.0, PRIOR_REGIONS_IN_VIEW / max(regions, 1))
    each = (prior + np.float64(counts.sightings)) / (PRIOR_CHANCES + np.float64(counts.chances))
    return float(1.0 - (1.0 - each) ** opponents)
