"""Groups an arena's items into clusters, and values them by resource prediction."""

import functools
from collections import Counter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena import kinds
from brainworks.arena.kinds import KINDS, MACHINEGUN
from brainworks.arena.level import NO_ITEM
from brainworks.arena.model import Arena
from brainworks.bots.combat.accuracy import History
from brainworks.bots.items import resources
from brainworks.bots.items.experience import expect_weapons
from brainworks.bots.items.resources import Outlook, PredictedSegment, Resources
from brainworks.bots.items.survey import MAX_CLUSTERS, MAX_MAJORS, MINOR, NO_CLUSTER, Survey
from brainworks.core.io.cache import cached
from brainworks.core.jit.records import Records, dtype_of, new, zeros
from brainworks.core.vec import load
from brainworks.nav.build import build_nav, nav_digest
from brainworks.nav.graph import JUMPS_A_GOAL, NO_ROUTE, NOWHERE, ROUTE_TIME_UNIT
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.sim.ruleset import STANDARD_RULESET

CLUSTER_GAP = 160.0  # u between neighbours; grown if the clusters would be too many
MAX_DETOUR = 1 / 160  # s of travel for each unit of that gap: a wall keeps two items apart
LIFE = 600.0  # s, which no model player survives
CONTACT = 0.3
SHORTEST_DEMAND = 5.0  # s
LEAST_CENTRE_WEIGHT = 0.1  # of the largest

Mask = NDArray[np.bool_]


class ModelPlayer(NamedTuple):
    weight: float
    health: float
    armor: float
    weapon_pickups: float
    ammo_boxes: float


MODEL_PLAYERS = (
    ModelPlayer(0.2, 125, 0, 0, 0),  # just spawned
    ModelPlayer(0.3, 100, 100, 6, 6),  # strong
    ModelPlayer(0.1, 60, 0, 4, 0),  # hurt
    ModelPlayer(0.4, 100, 25, 2, 5),  # typical
)


@functools.lru_cache(maxsize=64)
def survey_arena(arena: Arena) -> Records:
    """Return an array of one Survey."""
    key = nav_digest(arena)  # it rests on the routes
    return cached(__name__, key, [dtype_of(Survey)], lambda: [_survey(arena)])[0]


def _survey(arena: Arena) -> Records:
    tables, entities, surveys = build_nav(arena), arena.entities, zeros(Survey, 1)
    header, survey, spots = tables.headers[0], surveys[0], entities.items[: entities.item_count]
    survey.items["cluster"], survey.items["major"] = NO_CLUSTER, MINOR
    routes = tables.routes.reshape(header.spot_count, header.goal_count)
    walked, jumped = _ways_to(header, routes, entities)
    usable = np.flatnonzero(walked | jumped)
    if len(usable) == 0:
        return surveys
    survey.jump_stack = spots["amount"][jumped & np.isin(spots["kind"], kinds.BIG_ITEMS)].sum()
    spots, goals = spots[usable], header.item_goals[usable]
    _list_majors(survey, usable, spots["kind"])
    times = routes["time"][header.goal_spots[: header.goal_count]] * ROUTE_TIME_UNIT
    origins = np.array([load(spot.origin) for spot in spots])
    labels = _group(origins, times[np.ix_(goals, goals)])
    worth, demand = _worth(spots), np.array([_demand_period(spot) for spot in spots])
    value = worth * np.where(spots["respawn"] > 0, spots["respawn"] / 1000 / demand, 1.0)
    value *= walked[usable]  # most bots could never have the others
    totals = np.bincount(labels, value)
    shares = value / np.maximum(totals[labels], 1e-9)
    survey.average_value = (value / demand).sum() / max((shares / demand).sum(), 1e-9)
    survey.items["cluster"][usable], survey.cluster_count = labels, len(totals)
    survey.items["worth"][usable], survey.items["value"][usable] = worth, value
    for label, cluster in enumerate(survey.clusters[: len(totals)]):
        members = np.flatnonzero(labels == label)
        chain = usable[members[np.argsort(spots["kind"][members], kind="stable")]]
        cluster.first_item, survey.items["next_item"][chain] = chain[0], [*chain[1:], NO_ITEM]
        cluster.goal = goals[members[_central(origins[members], value[members])]]
        cluster.surplus = max(0.0, totals[label] - survey.average_value)
        cluster.respawn = spots["respawn"][members].max()
    survey.total_surplus = survey.clusters["surplus"].sum()
    centres = survey.clusters["goal"][: len(totals)]
    survey.territory[: header.goal_count] = times[:, centres].argmin(axis=1)
    return surveys


def _ways_to(header: Records, routes: Records, entities: Records) -> tuple[Mask, Mask]:
    """Return which items a route from some spawn leads to, and which only a rocket jump does."""
    goals, spawns = (
        header.item_goals[: entities.item_count],
        header.spawn_spots[: entities.spawn_count],
    )
    routed = (routes["time"][spawns[spawns != NOWHERE]] < NO_ROUTE).any(axis=0)
    walked = (goals != NOWHERE) & routed[goals]
    return walked, (goals != NOWHERE) & ~walked & (header.goal_jumps[goals * JUMPS_A_GOAL] > 0)


def _list_majors(survey: Records, items: NDArray[np.int64], item_kinds: NDArray[np.int64]) -> None:
    """Where there are too many, it is guns that are left out."""
    table: Records = KINDS
    families = table["family"][item_kinds]
    timed = np.isin(item_kinds, kinds.BIG_ITEMS) | (families == kinds.POWERUP)
    guns = (families == kinds.WEAPON) & (item_kinds > MACHINEGUN)
    majors = np.concatenate([items[timed], items[guns]])[:MAX_MAJORS]
    survey.major_count, survey.majors[: len(majors)] = len(majors), majors
    survey.items["major"][majors] = np.arange(len(majors))


def _group(origins: NDArray[np.float64], times: NDArray[np.float64]) -> NDArray[np.int32]:
    from scipy.sparse.csgraph import connected_components  # slow to import

    gaps = np.linalg.norm(origins[:, None] - origins, axis=-1)
    apart = np.maximum(gaps, np.maximum(times, times.T) / MAX_DETOUR)
    gap = CLUSTER_GAP
    while (found := connected_components(apart <= gap, directed=False))[0] > MAX_CLUSTERS:
        gap *= 1.25
    return found[1]


def _central(origins: NDArray[np.float64], values: NDArray[np.float64]) -> int:
    weights = np.maximum(values, LEAST_CENTRE_WEIGHT * values.max()) + 1e-9
    middle = np.average(origins, axis=0, weights=weights)
    return int(np.linalg.norm(origins - middle, axis=1).argmin())


def _demand_period(spot: Records) -> float:
    """Return the seconds after which a player could use this item again."""
    kind = KINDS[spot.kind]
    firing = spot.amount * WEAPONS[kind.which].reload / 1000 if kind.family <= kinds.AMMO else 0.0
    return float(max(SHORTEST_DEMAND, spot.respawn / 1000, firing / CONTACT))


def _worth(spots: Records) -> NDArray[np.float64]:
    """Return the points that each item adds to the lives of the model players."""
    stock = tuple(sorted(Counter(k for k in spots["kind"].tolist() if _is_arms(k)).items()))
    return np.array([_gain(int(spot.kind), int(spot.amount), stock) for spot in spots])


def _is_arms(kind: int) -> bool:
    return KINDS[kind].family <= kinds.AMMO


@functools.lru_cache(maxsize=4096)
def _gain(kind: int, amount: int, stock: tuple[tuple[int, int], ...]) -> float:
    if KINDS[kind].family == kinds.HOLDABLE:
        return 0.0
    total = 0.0
    for model in MODEL_PLAYERS:
        state = _equipped(model, stock)
        resources.acquire(state, kind, amount, False)
        total += model.weight * max(0.0, _lifetime_score(state) - _plain_score(model, stock))
    return total


@functools.lru_cache(maxsize=256)
def _plain_score(model: ModelPlayer, stock: tuple[tuple[int, int], ...]) -> float:
    return _lifetime_score(_equipped(model, stock))


def _equipped(model: ModelPlayer, stock: tuple[tuple[int, int], ...]) -> Resources:
    """Share a model player's pickups out by how common each kind is in the arena."""
    state = new(Resources, health=model.health, armor=model.armor, owned=1 | 1 << MACHINEGUN)
    state.ammo[MACHINEGUN] = 100 * (model.weapon_pickups / 6 or 1.0)
    for family, pickups in ((kinds.WEAPON, model.weapon_pickups), (kinds.AMMO, model.ammo_boxes)):
        found = {kind: count for kind, count in stock if KINDS[kind].family == family}
        for kind, count in found.items() if pickups else ():
            rounds = KINDS[kind].amount * pickups * count / sum(found.values())
            resources.acquire(state, kind, rounds, True)
    return state


def _lifetime_score(state: Resources) -> float:
    outlook = _model_outlook()
    resources.predict(state, outlook, LIFE, CONTACT, zeros(PredictedSegment, 0))
    return resources.score(state, outlook)


@functools.cache
def _model_outlook() -> Outlook:
    outlook = new(Outlook, damage_per_kill=150, damage_per_death=150, damage_taken=10, opponents=1)
    expect_weapons(outlook, new(History), STANDARD_RULESET[0])
    return outlook
