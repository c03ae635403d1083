"""Draws the map for one player at one moment."""

import itertools
import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.solids import Solids
from brainworks.arena.level import NO_MOVER, PAD, PORTAL
from brainworks.bots.tactics import scouting
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import Records
from brainworks.core.vec import Vec3, xyz
from brainworks.senses.drop_beliefs import SAME_DROP
from brainworks.senses.percept import SIGHT_RANGE, VIEW_CONE
from brainworks.sim import events
from brainworks.sim.combat.weapons import WEAPONS
from brainworks.view.mind import symbols
from brainworks.view.mind.canvas import MapCanvas, Point, faded, towards
from brainworks.view.mind.floor_traces import cast_rays
from brainworks.view.mind.floors import Floors
from brainworks.view.mind.knowledge import ERROR_STEPS, HEARD, REMEMBERED, SEEN, MatchFrame, of_seat
from brainworks.view.palette import TEAM_COLOURS, WEAPON_COLOURS, seat_colours
from brainworks.view.scene.scene import Scene

CONE_RAYS: Final = 91
CONE_BANDS: Final = (1.0, 0.7, 0.5, 0.36, 0.25, 0.16, 0.09)  # of the range; they add up near by
OTHER_STOREY: Final = 0.45  # the opacity of what is above or below the floor that shows
FRESH_SOUND_MS: Final = 1500  # after which a sound is shown as a memory
FADE_MS: Final = 8000  # over which a memory fades
FLASH_MS: Final = 300  # for which a hit or a blast shows
LONGEST_WALK: Final = 260.0  # u between waypoints; a longer leg is a flight or a teleport
MARGIN: Final = 14.0  # points from the edge, for a player who is off the map
NAME_ROOM: Final = 110.0  # points


class MapLayers:
    """`corner` is the place at the canvas's top left, and `zoom` is points to a unit."""

    def __init__(
        self, canvas: MapCanvas, floors: Floors, cut: float, corner: Point, zoom: float, seat: int
    ) -> None:
        self.canvas, self.floors, self.cut = canvas, floors, cut
        self.corner, self.zoom, self.seat = corner, zoom, seat

    def draw_fittings(self, entities: Records, solids: Solids) -> None:
        """Doors, lifts, pads and teleporters."""
        parts: Records = solids.placement.parts
        for part in parts[: entities.mover_count]:
            node: Records = solids.nodes[part.root]
            low, high = (xyz(end) + xyz(part.offset) for end in (node.low, node.high))
            ink = faded(symbols.GREY, 0.8 if low[2] < self.cut else 0.25)
            self.canvas.box(self._at(low), self._at(high), faded(ink, 0.35), ink)
        for trigger in entities.triggers[: entities.trigger_count]:
            if trigger.kind in (PAD, PORTAL):
                middle = (xyz(trigger.low) + xyz(trigger.high)) / 2
                draw = symbols.pad if trigger.kind == PAD else symbols.portal
                draw(self.canvas, self._at(middle), faded(symbols.LAUNCH, self._strength(middle)))

    def draw_sight(self, match_frame: MatchFrame, solids: Solids) -> None:
        me, thought = (
            match_frame.scene.players[self.seat],
            match_frame.knowledge.thoughts[self.seat],
        )
        eye, half = np.add(me.origin.item(), (0, 0, me.eye)), math.degrees(math.acos(VIEW_CONE))
        yaws = me.yaw + np.linspace(-half, half, CONE_RAYS)
        lengths, at = _lengths(solids, eye, yaws, SIGHT_RANGE), self._at(eye)
        for band in CONE_BANDS:
            symbols.cone(
                self.canvas, [at, *self._ends(at, yaws, lengths.clip(0, band * SIGHT_RANGE))]
            )
        if thought.scouting:
            start, around = xyz(thought.scouted_from), np.arange(0, 360, 360 / scouting.RAYS)
            reaches = _lengths(solids, start, around, scouting.RAY_LENGTH)
            for end in self._ends(self._at(start), around, reaches):
                symbols.scouting_ray(self.canvas, self._at(start), end)
        reach = lengths[CONE_RAYS // 2] * self.zoom
        if thought.attacking:
            reach = math.dist(at, self._at(thought.aim_point.item()))
        if thought.is_bot:
            believed = me.yaw - thought.yaw_error / ERROR_STEPS
            symbols.true_aim(self.canvas, at, towards(at, me.yaw, reach))
            symbols.believed_aim(self.canvas, at, towards(at, believed, reach))
        if thought.attacking or thought.scouting:
            symbols.aim_point(self.canvas, self._at(thought.aim_point.item()))

    def draw_route(self, match_frame: MatchFrame) -> None:
        waypoints = of_seat(match_frame.knowledge.routes, self.seat)["origin"].tolist()
        if waypoints:
            start = match_frame.scene.players[self.seat].origin.item()
            for leg in itertools.pairwise([start, *waypoints]):
                flown = math.dist(*leg) > LONGEST_WALK
                symbols.route(self.canvas, self._at(leg[0]), self._at(leg[1]), flown)
            self.canvas.disc(self._at(waypoints[-1]), 3.0, symbols.ROUTE)

    def draw_items(self, match_frame: MatchFrame, entities: Records) -> None:
        """Those on other storeys come first, so that they cover nothing."""
        scene, expected = match_frame.scene, match_frame.knowledge.expected_by(self.seat).tolist()
        spots = entities.items[: entities.item_count]
        places, carried = xyz(spots["origin"]), spots["carrier"] != NO_MOVER
        moved = xyz(scene.movers) - xyz(entities.placement.parts["offset"][: len(scene.movers)])
        places[carried] += moved[spots["carrier"][carried]]
        columns = places.tolist(), spots["kind"].tolist(), scene.items.tolist(), expected
        rows = [(self._strength(row[0]), *row) for row in zip(*columns, strict=True)]
        for strength, place, kind, there, due in sorted(rows):
            symbols.item(self.canvas, self._at(place), kind, there, due <= scene.time, strength)
        for _, place, kind, _, due in rows:
            if scene.time < due < NEVER and symbols.is_large(kind):
                symbols.countdown(
                    self.canvas, self._at(place), math.ceil((due - scene.time) / 1000)
                )

    def draw_drops(self, match_frame: MatchFrame) -> None:
        finds = of_seat(match_frame.knowledge.finds, self.seat)[["origin", "kind"]].tolist()
        for place, kind in match_frame.scene.drops[["origin", "kind"]].tolist():
            same = [
                find for find in finds if find[1] == kind and math.dist(find[0], place) < SAME_DROP
            ]
            finds = [find for find in finds if find not in same]
            symbols.item(
                self.canvas, self._at(place), kind, True, bool(same), self._strength(place)
            )
        for place, kind in finds:
            symbols.item(self.canvas, self._at(place), kind, False, True, self._strength(place))

    def draw_plan(self, match_frame: MatchFrame) -> None:
        done = match_frame.knowledge.thoughts[self.seat].stops_done
        for best in of_seat(match_frame.knowledge.options, self.seat)[:1]:
            for number, stop in enumerate(best.stops[: best.length], 1):
                if number > done and not stop.dropped:
                    symbols.stop(self.canvas, self._at(stop.origin.item()), number)

    def draw_fire(self, scene: Scene, recent: Sequence[Scene]) -> None:
        hurt = {}  # how long ago each seat was, as a share of the flash
        for past in recent:
            age = max(scene.time - past.time, 0) / FLASH_MS
            for event in past.events if age < 1 else ():
                if event.kind == events.EXPLOSION:
                    ink, at = WEAPON_COLOURS[event.what], self._at(event.origin.item())
                    radius = WEAPONS[int(event.what)].radius * self.zoom * (0.4 + 0.6 * age)
                    self.canvas.disc(at, radius, faded(ink, 0.45 * (1 - age)))
                elif event.kind == events.DAMAGE:
                    hurt[event.target] = age
        for seat, age in hurt.items():
            at = self._at(scene.players[seat].origin.item())
            self.canvas.disc(at, 15 + 6 * age, faded(symbols.WRONG, 0.45 * (1 - age)))
        for missile in scene.missiles:
            place, ink = xyz(missile.origin), WEAPON_COLOURS[missile.weapon]
            tail = place - xyz(missile.velocity) * 0.05
            self.canvas.line([self._at(tail), self._at(place)], faded(ink, 0.5), 2.0)
            self.canvas.disc(self._at(place), 2.5, ink)

    def draw_players(self, scene: Scene, names: Sequence[str]) -> None:
        for seat in sorted(range(len(names)), key=lambda seat: seat == self.seat):
            actor, ink = scene.players[seat], seat_colours(scene)[seat]
            place = actor.origin.item()
            at = self._clamped(self._at(place), MARGIN)
            if actor.dead:
                symbols.cross(self.canvas, at, symbols.PLAYER_RADIUS, ink, 2.5)
                continue
            shown = seat == self.seat or (at == self._at(place) and self._strength(place) == 1.0)
            symbols.player(self.canvas, at, actor.yaw, faded(ink, 1.0 if shown else 0.6))
            name = self.canvas.shortened(names[seat], 13, NAME_ROOM)
            self._label((at[0], at[1] + 23), name, ink)

    def draw_flags(self, match_frame: MatchFrame) -> None:
        teams = match_frame.scene.teams
        for team in np.flatnonzero(teams["has_flag"]):
            stand, place = (self._at(teams[team][key].item()) for key in ("stand", "origin"))
            self.canvas.ring(stand, 9.0, TEAM_COLOURS[team], 2.0)
            symbols.flag(self.canvas, self._clamped(place, 2 * MARGIN), TEAM_COLOURS[team])
        for known in of_seat(match_frame.knowledge.known_flags, self.seat):
            if math.dist(known.origin.item(), teams[known.team].origin.item()) > SAME_DROP:
                at = self._clamped(self._at(known.origin.item()), 2 * MARGIN)
                symbols.flag(self.canvas, at, TEAM_COLOURS[known.team], believed=True)

    def draw_suspects(self, match_frame: MatchFrame) -> None:
        scene = match_frame.scene
        for place in of_seat(match_frame.knowledge.guesses, self.seat)["origin"].tolist():
            symbols.guess(self.canvas, self._at(place))
        for suspect in of_seat(match_frame.knowledge.suspects, self.seat):
            age, at = max(scene.time - int(suspect.noticed_at), 0), self._at(suspect.origin.item())
            at = self._clamped(at, MARGIN)
            how = REMEMBERED if suspect.how == HEARD and age > FRESH_SOUND_MS else suspect.how
            ink = symbols.SOUND if how == HEARD else symbols.MEMORY
            # A sound has no name on it, but in a duel there is only one enemy.
            who = 1 - self.seat if len(scene.players) == 2 else suspect.who
            if how != SEEN and who >= 0 and not scene.players[who].dead:
                truth = self._clamped(self._at(scene.players[who].origin.item()), MARGIN)
                self.canvas.dashes(at, truth, faded(ink, 0.6), 1.0, 2.0)
            symbols.suspect(self.canvas, at, how, max(1 - age / FADE_MS, 0.5))
            if how == REMEMBERED and age >= 1000:
                self._label((at[0], at[1] - 22), f"{age / 1000:.0f} s ago", ink)

    def _label(self, at: Point, words: str, ink: tuple[int, ...]) -> None:
        half = self.canvas.text_width(words, 13) / 2 + 3
        x, y = min(max(at[0], half), self.canvas.width - half), self._clamped(at, 8)[1]
        self.canvas.box((x - half, y - 7.5), (x + half, y + 7.5), faded(symbols.BACKGROUND, 0.6))
        self.canvas.text((x, y), words, ink, 13, 0.5)

    def _at(self, place: Any) -> Point:
        return (place[0] - self.corner[0]) * self.zoom, (self.corner[1] - place[1]) * self.zoom

    def _clamped(self, at: Point, margin: float) -> Point:
        right, bottom = self.canvas.width - margin, self.canvas.height - margin
        return min(max(at[0], margin), right), min(max(at[1], margin), bottom)

    def _ends(self, at: Point, yaws: Any, lengths: Any) -> list[Point]:
        pairs = zip(yaws.tolist(), lengths.tolist(), strict=True)
        return [towards(at, yaw, length * self.zoom) for yaw, length in pairs]

    def _strength(self, place: Any) -> float:
        return OTHER_STOREY if self.floors.hides(place, self.cut) else 1.0


def _lengths(solids: Solids, eye: NDArray[np.float64], yaws: Any, reach: float) -> Any:
    lengths: Any = np.empty(len(yaws))
    cast_rays(solids, Vec3(*eye.tolist()), yaws, reach, lengths)
    return lengths
