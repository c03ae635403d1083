"""All that a picture of one tick needs, as small arrays that do not follow the engine's layout."""

from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.collision.solids import Solids
from brainworks.core.jit.records import F32, I16, I32, U8, Flag, Records, zeros
from brainworks.core.vec import Slot3, xyz

LEAST_HEALTH: Final = -999  # a lethal blow takes more than 16 bits would hold
EFFECT_MS: Final = 1000  # for which a scene's events stay in the picture
MAX_STRIDE: Final = 160.0  # u in a tick; whoever went farther was teleported


class Actor:
    origin: Slot3
    velocity: Slot3  # u/s
    pitch: F32  # degrees, positive down
    yaw: F32  # degrees
    eye: F32  # u above the origin
    score: I32
    health: I16
    armor: I16
    ammo: I16  # for the weapon in hand
    weapon: U8
    powerups: U8  # a bit for each
    holdable: U8
    crouched: Flag
    dead: Flag
    on_ground: Flag
    firing: Flag
    switching: Flag  # weapons


class MoverTurn:
    angles: Slot3  # pitch, yaw and roll
    pivot: Slot3


class Dropped:
    origin: Slot3
    kind: U8


class Projectile:
    origin: Slot3
    velocity: Slot3  # u/s
    weapon: U8
    owner: U8  # a seat


class SceneEvent:
    """An event. `sim/events.py` says what the fields mean for each kind."""

    origin: Slot3
    source: Slot3
    amount: I32
    actor: I16
    target: I16
    kind: U8
    what: U8


class TeamState:
    """A team's score, and in capture the flag its flag."""

    origin: Slot3  # of the flag, or of its carrier
    stand: Slot3
    score: I32
    carrier: I16  # a seat, or NOBODY
    state: U8
    has_flag: Flag


NO_TEAMS: Final = zeros(TeamState, 0)


class Scene(NamedTuple):
    time: int  # ms on the match clock
    time_limit: int  # ms
    players: Records  # of Actor, by seat
    items: Records  # of bool: which of the map's items are there
    movers: Records  # of Slot3: each one's offset from where it was built
    turns: Records  # of MoverTurn, for each mover
    drops: Records  # of Dropped
    missiles: Records  # of Projectile
    events: Records  # of SceneEvent, in the tick that ended at `time`
    teams: Records = NO_TEAMS  # of TeamState: red's and blue's. Red has the first half of the seats


def teams_by_seat(scene: Scene) -> list[int] | None:
    seats = len(scene.players)
    return [int(2 * seat >= seats) for seat in range(seats)] if len(scene.teams) else None


def between(before: Scene, after: Scene, share: float) -> Scene:
    """Return `after`, wound back to `share` (0 to 1) of the way from `before`."""
    back = 1.0 - share
    players, movers, missiles = after.players.copy(), after.movers.copy(), after.missiles.copy()
    step = xyz(after.players["origin"]) - xyz(before.players["origin"])
    respawned = before.players["dead"] & ~after.players["dead"]
    smooth = back * ((np.linalg.norm(step, axis=1) < MAX_STRIDE) & ~respawned)
    _shift(players["origin"], -step * smooth[:, None])
    for name in ("pitch", "eye"):
        players[name] -= (after.players[name] - before.players[name]) * smooth
    players["yaw"] -= ((after.players["yaw"] - before.players["yaw"] + 180) % 360 - 180) * smooth
    _shift(movers, (xyz(before.movers) - xyz(after.movers)) * back)
    turns, turned = after.turns.copy(), xyz(after.turns["angles"]) - xyz(before.turns["angles"])
    _shift(turns["angles"], ((turned + 180) % 360 - 180) * -back)
    elapsed = after.time - before.time
    _shift(missiles["origin"], xyz(missiles["velocity"]) * (-back * elapsed / 1000))
    time = after.time - round(back * elapsed)
    return after._replace(time=time, players=players, movers=movers, turns=turns, missiles=missiles)


def place_movers(solids: Solids, scene: Scene) -> None:
    parts: Records = solids.placement.parts
    parts["offset"][: len(scene.movers)] = scene.movers
    parts["angles"][: len(scene.movers)] = scene.turns["angles"]


def _shift(slots: Records, by: NDArray[Any]) -> None:
    for axis, name in enumerate("xyz"):
        slots[name] += by[:, axis]
