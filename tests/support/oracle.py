"""Decides, slowly and with none of the senses' code, whether a player could tell two worlds apart.

It errs towards yes: it grants the sharpest senses, and looks at far more points than they do.
"""

import itertools

import numpy as np

from brainworks.arena import kinds
from brainworks.sim import events
from brainworks.sim.status import DROPPED

HALF_ANGLE = np.radians(45.5)
TOUCH = 110.0  # u between origins, within which two players may have collided during a tick
EARSHOT = {events.FOOTSTEP: 256, events.METAL_FOOTSTEP: 1024, events.PAIN: 1024}
EARSHOT |= dict.fromkeys(
    (events.PICKUP, events.ITEM_RESPAWN, events.WEAPON_CHANGE, events.USE), 1024
)
EARSHOT |= {events.EXPLOSION: 0, events.DAMAGE: 0}
MISSILES = kinds.GRENADE, kinds.ROCKET, kinds.PLASMA, kinds.BFG
LOUDEST = 2048
GRID = np.array(list(itertools.product(np.linspace(0, 1, 5), repeat=3)))


def xyz(slot):
    return np.array([slot["x"], slot["y"], slot["z"]], float).T


def looks_of(thing):
    """A missile or drop shows its place, motion and kind, but not its past or its contents."""
    kind = thing["weapon" if "weapon" in thing.dtype.names else "kind"]
    return thing.origin.tolist(), thing.velocity.tolist(), kind


class Oracle:
    def __init__(self, arena, seat):
        self.seat, self.entities = seat, arena.entities
        nodes, planes, _ = arena.tables
        self.firsts = np.sort(nodes["first_plane"][nodes["plane_count"] > 0])
        self.normals, self.offsets = xyz(planes["normal"]), planes["offset"].astype(float)

    def sees_any(self, state, world, points):
        body = state.players[world, self.seat].status.body
        height = -16 if body.dead else 12 if body.crouched else 26
        eye = xyz(body.origin) + np.array([0, 0, height])
        pitch, yaw = np.array([body.pitch, body.yaw]) * 2 * np.pi / 65536
        ahead = np.array([np.cos(pitch) * np.cos(yaw), np.cos(pitch) * np.sin(yaw), -np.sin(pitch)])
        rays = np.reshape(points, (-1, 3)) - eye
        rays = rays[rays @ ahead >= np.linalg.norm(rays, axis=1) * np.cos(HALF_ANGLE)]
        # Each brush is shrunk by a unit, and blocks a ray that is ever behind all of its planes.
        start, slope = self.normals @ eye - self.offsets + 1.0, rays @ self.normals.T
        crossing = -start / np.where(slope == 0, 1e-30, slope)
        enter = np.maximum.reduceat(np.where(slope < 0, crossing, 0.0), self.firsts, axis=1)
        leave = np.minimum.reduceat(np.where(slope >= 0, crossing, 1.0), self.firsts, axis=1)
        return bool((np.maximum(enter, 0) >= np.minimum(leave, 1)).all(axis=1).any())

    def notices_player(self, state, world, other):
        body = state.players[world, other].status.body
        origin, own = xyz(body.origin), xyz(state.players[world, self.seat].status.body.origin)
        box = origin + (-15, -15, -24) + GRID * (30, 30, 40 if body.crouched else 56)
        return np.linalg.norm(origin - own) < TOUCH or self.sees_any(state, world, box)

    def can_tell_apart(self, state):
        """Compare worlds 0 and 1 as they are after a tick."""
        return (
            self._perceivable_events(state, 0) != self._perceivable_events(state, 1)
            or self._things_in_view(state, 0) != self._things_in_view(state, 1)
            or self._players_differ(state)
            or self._items_differ(state)
        )

    def _players_differ(self, state):
        def looks(world, seat):
            status = state.players[world, seat].status
            glow = (status.powerup_ends > 0).tolist()
            return status.body.tolist(), status.weapon, status.firing, glow

        for other in range(state.seats):
            differs = other != self.seat and looks(0, other) != looks(1, other)
            if differs and any(self.notices_player(state, world, other) for world in (0, 1)):
                return True
            # Where a player reappears depends on which spawn spots are taken.
            if differs and self._has_just_reappeared(state):
                return True
        return False

    def _has_just_reappeared(self, state):
        happened = state.worlds[0].events[: state.worlds[0].event_count]
        return any(e.actor == self.seat and e.kind in (events.SPAWN, events.USE) for e in happened)

    def _items_differ(self, state):
        count = self.entities.item_count
        present = state.worlds["item_due"][:, :count] <= state.worlds["time"][:, None]
        places = xyz(self.entities.items["origin"][:count])[present[0] != present[1]]
        own = xyz(state.players[0, self.seat].status.body.origin)
        return (np.abs(places - own).max(axis=1) <= 51).any() or self.sees_any(state, 0, places)

    def _things_in_view(self, state, world):
        found = []
        for seat, player in enumerate(state.players[world]):
            things = list(player.drops[player.drops["vanishes_at"] > state.worlds[world].time])
            things += list(player.missiles[: player.missile_count]) * (seat != self.seat)
            found += [looks_of(t) for t in things if self.sees_any(state, world, xyz(t.origin))]
        return found

    def _perceivable_events(self, state, world):
        body = state.players[world, self.seat].status.body
        own, found = xyz(body.origin), []
        for event in state.worlds[world].events[: state.worlds[world].event_count]:
            origin = xyz(event.origin)
            about_item = event.kind in (events.PICKUP, events.ITEM_RESPAWN)
            if (
                event.kind == events.DEATH
                or (event.kind == events.DAMAGE and self.seat in (event.actor, event.target))
                or np.linalg.norm(origin - own) < EARSHOT.get(event.kind, LOUDEST) + 30
                or (about_item and kinds.KINDS[event.what].family == kinds.POWERUP)
                or (about_item and self.sees_any(state, world, origin))
            ):
                instant = event.kind == events.DAMAGE and event.what not in MISSILES
                untold = () if instant else ("source", "splash")
                found.append(
                    [event[key].tolist() for key in event.dtype.names if key not in untold]
                )
            if event.kind == events.DAMAGE and event.target == self.seat:
                found.append(body.tolist())  # a hit's push tells its exact direction
        return found


class TeamOracle(Oracle):
    """It also grants the flags' states, the overlay, and the messages of the team's other seats."""

    def can_tell_apart(self, state):
        return super().can_tell_apart(state) or self._team_news(state, 0) != self._team_news(
            state, 1
        )

    def _team_news(self, state, world):
        now, flags = state.worlds[world].time, state.worlds[world].team_flags
        news = [
            flags[["state", "carrier", "captures"]].tolist(),
            state.players[world]["score"].tolist(),
        ]
        for flag in flags[flags["state"] == DROPPED]:
            if self.sees_any(state, world, xyz(flag.drop.origin)):
                news.append(flag.drop.origin.tolist())
        for seat in range(1, state.seats // 2):
            status, message = state.players[world, seat].status, state.awareness[world, seat].outbox
            if now % 1050 == 0:
                glow = (status.powerup_ends > now).tolist()
                news.append(
                    (status.body.tolist(), status.health, status.armor, status.weapon, glow)
                )
            if message.arrives_at == now:
                news.append(message.tolist())
        return news
