"""Writes the players: all of the one whose snapshot it is, and what it shows of the others."""

from typing import Final, NamedTuple

from brainworks.arena.kinds import GAUNTLET, NO_HOLDABLE, POWERUP_COUNT, WEAPON_COUNT
from brainworks.client.mirror.fields import ELSEWHERE, bounded, vector, whole, within
from brainworks.client.protocol import numbers
from brainworks.client.protocol.from_server import NO_ENTITY
from brainworks.client.protocol.states import Fields, PlayerState
from brainworks.client.server_state import OverlayRow
from brainworks.core.angles import FULL_TURN, STEP_DEGREES, wrap
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import Records
from brainworks.core.vec import ZERO, Vec3
from brainworks.sim.physics.body import MAX_PITCH
from brainworks.view.scene.scene import LEAST_HEALTH

MOST: Final = 999  # health, armour or rounds
MOST_WAIT: Final = 10_000  # ms


class Vitals(NamedTuple):
    health: int
    holdable: int
    weapons: int  # a bit for each of the game's numbers
    armor: int


def vitals_of(player: PlayerState) -> Vitals:
    """OpenArena has a slot more than Quake 3, which moves the most health to the eighth."""
    stats = player.arrays["stats"]
    weapons, armor = stats[3:5] if stats[7] else stats[2:4]
    holdable = numbers.HOLDABLES.get(stats[1], NO_HOLDABLE)
    return Vitals(within(stats[0], LEAST_HEALTH, MOST), holdable, weapons, within(armor, 0, MOST))


def is_in_play(player: PlayerState) -> bool:
    """Tell whether it is neither a spectator's camera nor that of the closing scoreboard."""
    return whole(player.fields, "pm_type") in (0, numbers.DEAD)


def write_own(status: Records, player: PlayerState, clock_gap: int) -> None:
    """`clock_gap` is the ms by which the server's clock is ahead of the match's."""
    fields, vitals, body = player.fields, vitals_of(player), status["body"]
    bits = whole(fields, "pm_flags")
    body["origin"], body["velocity"] = vector(fields, "origin"), vector(fields, "velocity")
    _write_view(body, vector(fields, "viewangles"))
    for name, bit in numbers.BODY_FLAGS.items():
        body[name] = bits & bit
    body["timer"] = within(whole(fields, "pm_time"), 0, MOST_WAIT)
    body["stride"] = whole(fields, "bobCycle")
    body["on_ground"] = whole(fields, "groundEntityNum") != NO_ENTITY
    body["dead"] = vitals.health <= 0
    status["health"], status["holdable"], _, status["armor"] = vitals
    status["weapon"] = status["selected"] = numbers.weapon_of(whole(fields, "weapon"))
    status["weapon_phase"] = numbers.WEAPON_PHASES[whole(fields, "weaponstate") % 4]
    status["weapon_wait"] = within(whole(fields, "weaponTime"), -MOST_WAIT, MOST_WAIT)
    status["owns"] = [vitals.weapons >> 1 + weapon & 1 for weapon in range(WEAPON_COUNT)]
    rounds = player.arrays["ammo"][1 : 1 + WEAPON_COUNT]
    status["ammo"] = [MOST if own < 0 else min(own, MOST) for own in rounds]
    status["ammo"][GAUNTLET] = 0
    ends = player.arrays["powerups"][1 : 1 + POWERUP_COUNT]
    status["powerup_ends"] = [within(end - clock_gap, 1, NEVER) if end else 0 for end in ends]
    status["firing"] = whole(fields, "eFlags") & numbers.FIRING
    status["must_release"] = bits & numbers.MUST_RELEASE
    status["use_held"] = bits & numbers.USE_HELD


def write_other(status: Records, entity: Fields, seconds: float) -> None:
    """Put it where it would be so many seconds after the snapshot."""
    body, bits = status["body"], whole(entity, "eFlags")
    origin, velocity = vector(entity, "pos.trBase"), vector(entity, "pos.trDelta")
    moved = (at + speed * seconds for at, speed in zip(origin, velocity, strict=True))
    body["origin"], body["velocity"] = bounded(*moved), velocity
    _write_view(body, vector(entity, "apos.trBase"))
    body["on_ground"] = whole(entity, "groundEntityNum") != NO_ENTITY
    body["crouched"] = whole(entity, "solid") >> 16 == numbers.CROUCHED_TOP
    body["dead"], status["firing"] = bits & numbers.IS_DEAD, bits & numbers.FIRING
    _write_kit(status, whole(entity, "weapon"), whole(entity, "powerups"))


def write_absent(status: Records) -> None:
    """The senses pass over the dead, and learn of a death only from its event."""
    body = status["body"]
    body["origin"], body["velocity"], body["dead"] = ELSEWHERE, ZERO, True
    status["firing"], status["health"] = False, LEAST_HEALTH


def write_from_overlay(status: Records, row: OverlayRow, place: Vec3 | None) -> None:
    """Give a teammate what the overlay tells. `place` is for one that the snapshot lacks."""
    status["health"], status["armor"] = within(row.health, 0, MOST), within(row.armor, 0, MOST)
    if place is not None:
        status["body"]["origin"], status["body"]["dead"] = place, row.health <= 0
        _write_kit(status, row.weapon, row.powerups)


def _write_kit(status: Records, weapon: int, powerups: int) -> None:
    status["weapon"] = numbers.weapon_of(weapon)
    status["powerup_ends"] = [NEVER * (powerups >> 1 + own & 1) for own in range(POWERUP_COUNT)]


def _write_view(body: Records, angles: Vec3) -> None:
    body["pitch"] = within(round(wrap(angles.x) / STEP_DEGREES), -MAX_PITCH, MAX_PITCH)
    body["yaw"] = round(angles.y / STEP_DEGREES) % FULL_TURN
