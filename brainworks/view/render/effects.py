"""Works out the fire, smoke, beams, flashes and shadows of one picture."""

import math
from typing import Any, Final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.arena import kinds
from brainworks.arena.collision.solids import SOLID
from brainworks.arena.collision.trace import POINT, trace_shape
from brainworks.arena.model import Arena
from brainworks.core.angles import Angles, direction_of
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.records import Records, table
from brainworks.core.vec import Vec3, along, lerp, load, raised
from brainworks.sim import events
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.view.geometry.models import MUZZLE
from brainworks.view.palette import POWERUP_COLOURS, WEAPON_COLOURS
from brainworks.view.render.drawing import hand_of
from brainworks.view.render.lighting import Lamp
from brainworks.view.render.projection import Pose, placed
from brainworks.view.render.sprites import PUFF_SIZE
from brainworks.view.scene.recent_events import RecentEvent, Ticks
from brainworks.view.scene.scene import EFFECT_MS, Scene, place_movers

MAX_LAMPS: Final = 8
MAX_TRAIL: Final = 4096.0  # u
BEAM_PROBES: Final = 24  # points of a beam, of which the eye must see one
FLASH_MS, SPARK_MS, BLOOD_MS, BLAST_MS, ARRIVAL_MS = 70, 220, 380, 650, 600
FIRE: Final = np.array([255.0, 140.0, 40.0])
WHITE_HOT: Final = np.array([255.0, 240.0, 200.0])
SMOKE: Final = np.array([150.0, 148.0, 146.0])

DRAWS: Final = 256
SCATTER: Final = np.random.default_rng(0).standard_normal((2 * DRAWS, 3))

OUT_OF_SIGHT = -1e7  # u

Numbers = NDArray[np.float64]


class Effects:
    """Whatever has a source that the eye cannot see is left out, lest its glow give it away."""

    def __init__(self, arena: Arena, scene: Scene, seat: int, eye: Vec3, hand: Pose) -> None:
        self.scene, self.seat, self.eye, self.hand = scene, seat, eye, hand
        self.solids = arena.own_solids()
        place_movers(self.solids, scene)
        self._puffs: list[Numbers] = [np.empty((0, PUFF_SIZE))]
        self._lamps: list[tuple[Any, ...]] = []

    def gather(self, ticks: Ticks, news: list[RecentEvent]) -> tuple[Numbers, Records]:
        """Return the puffs and the lamps."""
        for past, age in ticks:
            self._add_smoke(past, age)
        for event in news:
            self._add_event(event)
        for missile in self.scene.missiles:
            self._add_missile(missile)
        for seat, actor in enumerate(self.scene.players):
            if not actor.dead:
                self._add_player(seat, actor)
        nearest = sorted(self._lamps, key=lambda lamp: math.dist(lamp[0], self.eye))
        return np.concatenate(self._puffs), table(Lamp, nearest[:MAX_LAMPS])

    def _reach(self, start: Vec3, end: Vec3) -> float:
        return trace_shape(self.solids, POINT, start, end, SOLID).fraction

    def without_hidden_corpses(self) -> Scene:
        """A corpse is longer than its box, and would poke through a thin wall."""
        players = self.scene.players.copy()
        for seat in np.flatnonzero(players["dead"]):
            if not self._sees(load(players[seat].origin)):
                players[seat].origin.z = OUT_OF_SIGHT
        return self.scene._replace(players=players)

    def _sees(self, point: Vec3) -> bool:
        return (1.0 - self._reach(self.eye, point)) * math.dist(self.eye, point) < 2.0

    def _sees_shot(self, actor: Any, end: Vec3) -> bool:
        path = (lerp(load(actor.origin), end, share) for share in np.linspace(0, 1, BEAM_PROBES))
        return any(map(self._sees, path))

    def _puff(
        self, places: ArrayLike, radius: ArrayLike, colour: ArrayLike, hides: float = 0.0
    ) -> None:
        points = np.reshape(places, (-1, 3))
        rows = np.empty((len(points), PUFF_SIZE))
        rows[:, :3], rows[:, 3], rows[:, 4:7], rows[:, 7] = points, radius, colour, hides
        self._puffs.append(rows)

    def _lamp(self, place: Vec3, colour: ArrayLike, reach: float) -> None:
        self._lamps.append((tuple(place), tuple(np.divide(colour, 255.0)), reach))

    def _muzzle(self, seat: int, actor: Any) -> Vec3:
        return placed(
            self.hand if seat == self.seat else hand_of(actor), Vec3(MUZZLE + 2, 0.0, 0.0)
        )

    def _target(self, actor: Any, reach: float) -> Vec3:
        eye = raised(load(actor.origin), float(actor.eye))
        end = along(eye, direction_of(Angles(float(actor.pitch), float(actor.yaw))), reach)
        return lerp(eye, end, self._reach(eye, end))

    def _add_event(self, event: RecentEvent) -> None:
        past, age, place, amount, actor, target, kind, what = event
        chance = _chance(past.time // TICK_MS * 7 + actor)
        arrives = kind in (events.SPAWN, events.TELEPORT) and actor != self.seat
        if kind == events.FIRE and (age < SPARK_MS or what == kinds.RAILGUN):
            self._add_shot(past, actor, what, age, chance)
        elif kind == events.EXPLOSION and age < BLAST_MS and self._sees(place):
            self._add_blast(place, what, age / BLAST_MS, chance)
        elif kind == events.DAMAGE and age < BLOOD_MS and target != self.seat and self._sees(place):
            spent, count = age / BLOOD_MS, min(4 + amount // 4, 24)
            drops = raised(place, 10 - 24 * spent**2) + chance[:count] * (5 + 14 * spent)
            self._puff(drops, 1.6, np.multiply((200, 20, 14), 1 - spent), 1 - spent)
        elif arrives and age < ARRIVAL_MS and self._sees(place):
            spent = age / ARRIVAL_MS
            sparks = raised(place, 30 * spent) + chance[:48] * (9, 9, 16)
            self._puff(sparks, 2.5, np.multiply((150, 200, 255), 1 - spent))

    def _add_shot(self, past: Scene, seat: int, weapon: int, age: int, chance: Numbers) -> None:
        actor, colour = past.players[seat], np.array(WEAPON_COLOURS[weapon])
        if age < FLASH_MS and weapon != kinds.GAUNTLET:
            muzzle = self._muzzle(seat, self.scene.players[seat])
            if seat == self.seat or self._sees(muzzle):
                self._puff(muzzle + chance[:4], 4.0, 0.35 * colour + 0.1 * WHITE_HOT)
                self._lamp(muzzle, 0.3 * colour + 0.2 * WHITE_HOT, 170.0)
        if weapon == kinds.RAILGUN:
            start = placed(hand_of(actor), Vec3(MUZZLE + 8, 0.0, 0.0))
            if self._sees_shot(actor, end := self._target(actor, MAX_TRAIL)):
                self._add_rail(start, end, age / EFFECT_MS)
        elif weapon in (kinds.MACHINEGUN, kinds.SHOTGUN):
            end, spent, gun = self._target(actor, MAX_TRAIL), age / SPARK_MS, WEAPONS[weapon]
            flown = math.dist(end, load(actor.origin))
            if flown < 0.9 * MAX_TRAIL and self._sees(end):
                holes = end + chance[: gun.pellets] * (0.3 * flown * gun.spread / gun.reach)
                sparks = holes[:, None] + chance[20:25] * (1 + 7 * spent)
                self._puff(sparks, 1.8, (0.5 * FIRE + 0.5 * WHITE_HOT) * (1 - spent))

    def _along(self, start: Vec3, end: Vec3, spacing: float) -> tuple[Numbers, Numbers]:
        """Return points on a line, and how far along it each is."""
        size = max(math.dist(start, end), spacing)
        gone = np.arange(0.0, size, spacing)[:, None]
        return start + np.subtract(end, start) * gone / size, gone

    def _add_rail(self, start: Vec3, end: Vec3, spent: float) -> None:
        points, gone = self._along(start, end, 1.5)
        colour, fade = np.array(WEAPON_COLOURS[kinds.RAILGUN]), (1 - spent) ** 2
        self._puff(points, 2.0, (0.5 * colour + 70) * fade, 0.3 * fade)
        way = np.subtract(end, start) / max(math.dist(start, end), 1.0)
        side = np.cross(way, (0.01, 0.0, 1.0))
        coil = np.cos(gone / 5) * side + np.sin(gone / 5) * np.cross(way, side)
        self._puff(points + coil * (2.5 + 4 * spent), 1.3, colour * fade, 0.6 * fade)

    def _add_lightning(self, start: Vec3, end: Vec3) -> None:
        points, gone = self._along(start, end, 1.5)
        knots = _chance(self.scene.time // 25 * 11)
        bends = np.column_stack(
            [np.interp(gone[:, 0] / 22, range(DRAWS), axis) for axis in knots.T]
        )
        points += bends * np.minimum(gone / 30, 3.0)
        width = np.minimum(0.5 + gone[:, 0] / 120, 1.5)  # thin at first, so as not to blind
        self._puff(points[::3], 4.0 * width[::3], (10, 24, 80))
        self._puff(points, 1.2 * width, (150, 185, 255))
        if self._sees(end):
            self._puff(end, 16.0, (130, 170, 255))

    def _add_blast(self, place: Vec3, weapon: int, spent: float, chance: Numbers) -> None:
        size, heat = 0.6 * WEAPONS[weapon].radius, max(1 - 1.5 * spent, 0.0)
        colour = (
            FIRE if weapon in (kinds.ROCKET, kinds.GRENADE) else np.array(WEAPON_COLOURS[weapon])
        )
        if weapon == kinds.PLASMA:
            self._puff(place, 10 + 20 * spent, (colour + 50) * heat**3)
            return
        growth = 0.45 + 0.75 * math.sqrt(spent)
        billows = raised(place, 20 * spent) + chance[:6] * (0.3 * size * growth)
        self._puff(billows, 0.75 * size * growth, 0.2 * SMOKE * (1 - spent), 0.7 * (1 - spent))
        if heat > 0.0:
            self._puff(billows, 0.6 * size * growth, 0.8 * colour * heat, 0.25 * heat)
            self._puff(place, size * growth, WHITE_HOT * heat**3)
            self._lamp(lerp(place, self.eye, 0.04), 1.6 * colour * heat, 4.5 * size)
        self._puff(place + chance[8:36] * (size * (0.2 + spent)), 2.0, (colour + 70) * (1 - spent))

    def _add_smoke(self, past: Scene, age: int) -> None:
        spent, thickness = age / EFFECT_MS, 0.34 * (1 - age / EFFECT_MS) ** 2
        for missile in past.missiles[past.missiles["weapon"] == kinds.ROCKET]:
            place = load(missile.origin)
            if age > 0 and math.dist(place, self.eye) > 90.0 and self._sees(place):
                trail = [along(place, load(missile.velocity), -back) for back in (0, 0.017, 0.033)]
                self._puff(
                    np.add(trail, (0, 0, 10 * spent)), 7 + 14 * spent, SMOKE * thickness, thickness
                )

    def _add_missile(self, missile: Any) -> None:
        place, colour = load(missile.origin), np.array(WEAPON_COLOURS[missile.weapon])
        if missile.weapon == kinds.GRENADE or not self._sees(place):
            return
        if missile.weapon == kinds.ROCKET:
            place, colour = along(place, load(missile.velocity), -0.014), FIRE
        self._puff(place, 16.0, 0.9 * colour)
        self._puff(place, 8.0, 0.7 * WHITE_HOT)
        self._lamp(place, 0.7 * colour, 90.0 if missile.weapon == kinds.PLASMA else 170.0)

    def _add_player(self, seat: int, actor: Any) -> None:
        origin = load(actor.origin)
        if actor.firing and actor.weapon == kinds.LIGHTNING and not actor.switching:
            end = self._target(actor, WEAPONS[kinds.LIGHTNING].reach)
            if self._sees_shot(actor, end):
                self._add_lightning(self._muzzle(seat, actor), end)
        if seat == self.seat or actor.powerups >> kinds.INVISIBILITY & 1 or not self._sees(origin):
            return
        self._lamp(raised(origin, -8.0), (-230, -230, -230), 36.0)
        for powerup, colour in enumerate(POWERUP_COLOURS):
            if actor.powerups >> powerup & 1:
                self._puff(raised(origin, 6.0), 42.0, np.multiply(colour, 0.55))
                self._lamp(origin, colour, 150.0)


def _chance(key: int) -> Numbers:
    """Return normal deviates that follow from a key, so that a picture repeats."""
    return SCATTER[key % DRAWS :][:DRAWS]
