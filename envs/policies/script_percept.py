"""A scripted agent's percept: plain Python values in game units, built only when they are read."""

import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from brainworks.arena.kinds import KIND_NAMES, POWERUP_NAMES, WEAPON_NAMES
from brainworks.arena.level import NO_MOVER, item_origin
from brainworks.arena.library import load_arena
from brainworks.bots.wrist import believed_view
from brainworks.core.angles import Angles, angles_between, angles_of
from brainworks.core.clock import NEVER
from brainworks.core.errors import InputError
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp
from brainworks.core.jit.kernels import entry_point
from brainworks.core.jit.records import Array, Records, raw_bytes, zeros
from brainworks.core.vec import Vec3, load, sub
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.controller import Controller
from brainworks.engine.seat_view import SeatView
from brainworks.engine.workers import Indices
from brainworks.envs.policies.script_team import TeamInfo, team_info
from brainworks.nav.graph import CLIMB, LEAP, NOWHERE, UNREACHABLE, Navs, locate, nav_at, region_at
from brainworks.nav.steering import at_take_off, next_waypoint
from brainworks.senses import percept as sensed
from brainworks.sim import events
from brainworks.sim.physics.body import eye_of

Point = tuple[float, float, float]
MAX_COORDINATE = 1e6  # u


class PlayerInfo(NamedTuple):
    alive: bool
    origin: Point
    velocity: Point
    eye: Point
    yaw: float
    pitch: float
    on_ground: bool
    health: int
    armor: int
    weapon: str
    ammo: dict[str, int]  # of the weapons that are owned
    powerups: dict[str, float]  # seconds left


class EnemyInfo(NamedTuple):
    tag: int
    origin: Point
    velocity: Point
    target: Point  # the middle of what can be seen of it
    in_sight: bool
    age: float
    health: float
    weapon: str | None


class LooksInfo(NamedTuple):
    yaw: float
    on_ground: bool
    crouched: bool
    firing: bool
    powerups: tuple[str, ...]


class MissileInfo(NamedTuple):
    origin: Point
    velocity: Point
    weapon: str


class SoundInfo(NamedTuple):
    kind: str
    origin: Point  # blurred
    age: float
    what: str | int | None  # a weapon, an item, or the least health that a cry allows


class ItemInfo(NamedTuple):
    kind: str
    origin: Point
    wait: float  # 0 if it is believed to be there


class RouteInfo(NamedTuple):
    waypoint: Point
    seconds: float
    jump: bool


@entry_point
def find_eyes(
    percepts: Array[sensed.Percept], controllers: Array[Controller], out: Array[Array[float]]
) -> None:
    for row in range(len(out)):
        body = percepts[row].me.body
        view, eye = believed_view(controllers[row].wrist, body), eye_of(body)
        out[row][0], out[row][1], out[row][2] = view.yaw, view.pitch, eye.z


@entry_point
def find_route(
    navs: Navs, arena: int, start: Point, end: Point
) -> tuple[float, float, float, float, bool]:
    nav, origin, place = nav_at(navs, arena), Vec3(*start), Vec3(*end)
    spot = locate(nav, origin)
    way, jump = next_waypoint(nav, spot, region_at(nav, place), place), False
    if way.link != NOWHERE:
        kind, edge = nav.spots[spot].links[way.link].kind, load(nav.spots[spot].origin)
        jump = kind == CLIMB or (kind == LEAP and at_take_off(origin, edge, way.link))
    return way.point.x, way.point.y, way.point.z, way.time, jump


_find_eyes, _find_route = direct(find_eyes), direct(find_route)


def script_warm_ups() -> list[WarmUp]:
    return [WarmUp(_serve_no_script, [find_eyes, find_route])]


def _serve_no_script() -> None:
    _find_eyes(zeros(sensed.Percept, 0), zeros(Controller, 0), np.empty((0, 3)))
    _find_route(ArenaTables([load_arena("box")]).navs, 0, (0.0, 0.0, 0.0), (0.0, 0.0, 0.0))


class PerceptBatch:
    """A copy of what one seat perceives in some worlds. NumPy reads a field for all at once."""

    def __init__(self, view: SeatView, seat: int, world_ids: Indices) -> None:
        self.tables = view.tables
        self.percepts = _copied(view.percepts, world_ids, seat)
        self._controllers = _copied(view.controllers, world_ids, seat)
        self.clocks = self.percepts[["arena", "time", "time_left", "score", "lead"]]
        self.clocks = self.clocks.tolist()

    @cached_property
    def players(self) -> list[PlayerInfo]:
        me, eyes = self.percepts["me"], np.empty((len(self.percepts), 3))
        _find_eyes(self.percepts, self._controllers, eyes)
        columns = (
            me["body"][["dead", "origin", "velocity", "on_ground"]].tolist(),
            eyes.tolist(),
            me[["health", "armor", "selected"]].tolist(),
            np.where(me["owns"] > 0, np.maximum(me["ammo"], 0), -1).tolist(),
            (me["powerup_ends"] - self.percepts["time"][:, None]).tolist(),
        )
        return list(map(_me, *columns))

    @cached_property
    def enemies(self) -> list[list[EnemyInfo]]:
        keys = "tag", "origin", "velocity", "exposed", "in_sight", "noticed_at", "health", "weapon"
        return [
            [_enemy(clock[1], *enemy) for enemy in own]
            for clock, own in zip(self.clocks, self._slots("enemies", "enemy", keys), strict=True)
        ]

    @cached_property
    def looks(self) -> list[list[LooksInfo]]:
        keys = "yaw", "on_ground", "crouched", "firing", "powerups"
        return [[_looks(*enemy) for enemy in own] for own in self._slots("enemies", "enemy", keys)]

    @cached_property
    def missiles(self) -> list[list[MissileInfo]]:
        slots = self._slots("missiles", "missile", ("origin", "velocity", "weapon"))
        return [
            [MissileInfo(at, v, WEAPON_NAMES[weapon]) for at, v, weapon in own] for own in slots
        ]

    def items(self, row: int) -> list[ItemInfo]:
        percept, (arena, time, *_) = self.percepts[row], self.clocks[row]
        entities: Records = self.tables.levels.map_entities[arena]
        fixed, drops = (
            entities["items"][: entities.item_count],
            percept["drops"][: percept.drop_count],
        )
        places = fixed["origin"].tolist()
        for index in np.flatnonzero(fixed["carrier"] != NO_MOVER):
            places[index] = tuple(item_origin(fixed[index], entities, percept.placement))
        beliefs = zip(
            fixed["kind"].tolist(), places, percept["items"]["due"].tolist(), strict=False
        )
        return [
            ItemInfo(KIND_NAMES[kind], at, math.inf if due == NEVER else max(0, due - time) / 1000)
            for kind, at, due in beliefs
        ] + [ItemInfo(KIND_NAMES[kind], at, 0.0) for kind, at in drops[["kind", "origin"]].tolist()]

    def sounds(self, row: int) -> list[SoundInfo]:
        percept = self.percepts[row]
        ring, count = (
            percept["sounds"][["kind", "origin", "made_at", "what"]].tolist(),
            int(percept.sound_count),
        )
        latest = (ring[(count - 1 - age) % len(ring)] for age in range(min(count, len(ring))))
        return [_sound(int(percept.time), *sound) for sound in latest]

    def _slots(self, field: str, one: str, keys: tuple[str, ...]) -> list[list[Any]]:
        counts = self.percepts[f"{one}_count"].tolist()
        slots = self.percepts[field][list(keys)][:, : max(counts)].tolist()
        return [own[:count] for own, count in zip(slots, counts, strict=True)]


class Percept:
    """All that a Script's player knows now. `Script.act` is given one.

    Places are (x, y, z) in game units, with z up. Times are seconds, and angles are degrees.

    Attributes:
        time, time_left: On the match clock.
        score, lead: Its own, and by how much that exceeds the best opponent's. In a team,
            the lead is the team's.
        me: `alive`, `origin`, `velocity`, `eye`, `yaw`, `pitch`, `on_ground`, `health`, `armor`,
            `weapon`, the `ammo` of each weapon owned, and `powerups` with their time left.
        enemies: Those in sight first: `tag`, `origin`, `velocity`, `target` (the middle of what
            shows), `in_sight`, the `age` of the news, estimated `health`, and `weapon` or None.
        looks: Of each of those, as last seen: `yaw`, `on_ground`, `crouched`, `firing`, `powerups`.
        missiles: Those in view: `origin`, `velocity`, `weapon`.
        items: `kind`, `origin`, and the `wait` until it is believed to be there.
        sounds: The last eight that others made, the latest first: `kind`, a blurred `origin`,
            `age`, and `what`: the weapon or item, or the least health that a cry of pain allows.
        deaths: How often each seat has died.
        team: None without teams, or else its `name`, the player's `seat`, `score`, `other_score`,
            `has_flag`, `teammates`, `our_flag` and `their_flag`. `docs/teams.md` has their fields.

    Example:
        >>> import gymnasium as gym
        >>> from brainworks.agents import Action, Script
        >>> class Runner(Script):
        ...     def act(self, percept):
        ...         print(percept.me.health, percept.me.weapon)
        ...         route = percept.route_to(percept.items[0].origin)
        ...         return Action(*percept.keys_to(route.waypoint), jump=route.jump)
        >>> env = gym.make("BrainWorks/Duel-v0", opponent=Runner)
        >>> observation, info = env.reset(seed=0)
        >>> result = env.step(env.action_space.sample())
        125 machinegun
    """

    def __init__(self, batch: PerceptBatch, row: int) -> None:
        self._batch, self._row = batch, row
        self._arena, time, left, self.score, self.lead = batch.clocks[row]
        self.time, self.time_left = time / 1000, left / 1000

    @property
    def me(self) -> PlayerInfo:
        return self._batch.players[self._row]

    @property
    def enemies(self) -> list[EnemyInfo]:
        return self._batch.enemies[self._row]

    @property
    def looks(self) -> list[LooksInfo]:
        return self._batch.looks[self._row]

    @property
    def missiles(self) -> list[MissileInfo]:
        return self._batch.missiles[self._row]

    @cached_property
    def items(self) -> list[ItemInfo]:
        return self._batch.items(self._row)

    @cached_property
    def sounds(self) -> list[SoundInfo]:
        return self._batch.sounds(self._row)

    @property
    def deaths(self) -> list[int]:
        percept = self._batch.percepts[self._row]
        counts: list[int] = percept["deaths"][: percept.players].tolist()
        return counts

    @cached_property
    def team(self) -> TeamInfo | None:
        entities = self._batch.tables.levels.map_entities[self._arena]
        return team_info(self._batch.percepts[self._row], entities)

    def route_to(self, place: Point) -> RouteInfo | None:
        """Return the next `waypoint`, the `seconds` left and whether to `jump`; or None."""
        navs = self._batch.tables.navs
        x, y, z, seconds, jump = _find_route(navs, self._arena, self.me.origin, _point(place))
        return RouteInfo((x, y, z), seconds, jump) if seconds < UNREACHABLE else None

    def turn_to(self, place: Point) -> tuple[float, float]:
        """Return the yaw and pitch of the turn that would aim at a place."""
        me = self.me
        bearing = angles_of(sub(Vec3(*_point(place)), Vec3(*me.eye)))
        turn = angles_between(Angles(me.pitch, me.yaw), bearing)
        return turn.yaw, turn.pitch

    def keys_to(self, place: Point) -> tuple[float, float]:
        """Return the forward and right keys that run at a place, whichever way the view faces."""
        me, (x, y, _) = self.me, _point(place)
        left = math.atan2(y - me.origin[1], x - me.origin[0]) - math.radians(me.yaw)
        forward, right = math.cos(left), -math.sin(left)
        most = max(abs(forward), abs(right))
        return forward / most, right / most


def _me(body: Any, eyes: Any, status: Any, rounds: list[int], left_ms: list[int]) -> PlayerInfo:
    (dead, at, velocity, grounded), (yaw, pitch, eye), (health, armor, weapon) = body, eyes, status
    ammo = {name: count for name, count in zip(WEAPON_NAMES, rounds, strict=True) if count >= 0}
    powerups = {name: ms / 1000 for name, ms in zip(POWERUP_NAMES, left_ms, strict=True) if ms > 0}
    stance = not dead, at, velocity, (at[0], at[1], eye), yaw, pitch, grounded
    return PlayerInfo(*stance, health, armor, WEAPON_NAMES[weapon], ammo, powerups)


def _enemy(now: int, tag: int, at: Point, velocity: Point, exposed: Point, *rest: Any) -> EnemyInfo:
    in_sight, noticed_at, health, weapon = rest
    target = at[0] + exposed[0], at[1] + exposed[1], at[2] + exposed[2]
    name = None if weapon == sensed.UNKNOWN else WEAPON_NAMES[weapon]
    return EnemyInfo(tag, at, velocity, target, in_sight, (now - noticed_at) / 1000, health, name)


def _looks(yaw: float, on_ground: bool, crouched: bool, firing: bool, bits: int) -> LooksInfo:
    powerups = tuple(name for bit, name in enumerate(POWERUP_NAMES) if bits >> bit & 1)
    return LooksInfo(yaw, on_ground, crouched, firing, powerups)


def _sound(now: int, kind: int, at: Point, made_at: int, what: int) -> SoundInfo:
    told: str | int | None = what if kind == events.PAIN else None
    if kind in (events.FIRE, events.WEAPON_CHANGE, events.PICKUP):
        told = KIND_NAMES[what]  # a weapon's kind is its own number
    return SoundInfo(events.EVENT_NAMES[kind], at, (now - made_at) / 1000, told)


def _point(place: Point) -> Point:
    try:
        x, y, z = map(float, place)
    except (TypeError, ValueError):
        x = y = z = math.nan
    if not abs(x) + abs(y) + abs(z) < MAX_COORDINATE:
        raise InputError(f"A place is three finite numbers, not {place!r:.80}.")
    return x, y, z


def _copied(records: Records, world_ids: Indices, seat: int) -> Records:
    """As bytes, since NumPy would copy records field by field."""
    size = records.dtype.itemsize
    own = raw_bytes(records)[world_ids, seat * size : (seat + 1) * size]
    return np.ascontiguousarray(own).view(records.dtype)[:, 0]
