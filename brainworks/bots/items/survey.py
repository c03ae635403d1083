"""What every bot knows of an arena's items beforehand. `clusters` works it out."""

from typing import Annotated, Final

from brainworks.arena.level import MAX_ITEMS
from brainworks.core.jit.records import F64, I32, I64, Array
from brainworks.nav.graph import MAX_GOALS

MAX_CLUSTERS: Final = 128
NO_CLUSTER: Final = -1
MAX_MAJORS: Final = 32
MINOR: Final = -1


class Cluster:
    """Items so close together that they are fetched in one visit."""

    first_item: I64
    goal: I64  # of navigation, at its central item
    surplus: F64  # points by which it is better than the arena's average
    respawn: I64  # ms; the longest of its items'


class SurveyedItem:
    cluster: I64  # NO_CLUSTER if no route or rocket jump leads to it
    next_item: I64  # in the same cluster, weapons first
    major: I64  # its place among the major items, or MINOR
    worth: F64  # points that it adds to a typical life
    value: F64  # the same, less the share that comes back sooner than anyone needs it


class Survey:
    cluster_count: I64
    average_value: F64
    total_surplus: F64
    jump_stack: F64  # health and armour that only rocket jumps reach
    major_count: I64
    majors: Annotated[Array[I32], MAX_MAJORS]  # powerups, big armour and health, and guns
    clusters: Annotated[Array[Cluster], MAX_CLUSTERS]
    items: Annotated[Array[SurveyedItem], MAX_ITEMS]
    territory: Annotated[Array[I32], MAX_GOALS]  # the cluster nearest to each navigation goal
