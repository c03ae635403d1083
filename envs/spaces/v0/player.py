"""The parts of an observation that describe the player itself, and the ground around it."""

from typing import Final

from brainworks.arena import kinds
from brainworks.core.jit.kernels import kernel
from brainworks.core.vec import clamp, load
from brainworks.engine.controller import FIRE, FORWARD, PITCH, RIGHT, UP, YAW, Controller
from brainworks.envs.spaces.v0.frame import (
    FINE_ANGLE,
    SPEED,
    TURN_SPEED,
    Frame,
    put_vector,
    squash,
)
from brainworks.envs.spaces.v0.layout import LastAction, MatchSlot, PlayerSlot
from brainworks.senses.percept import MAX_ENEMIES, Percept
from brainworks.sim.combat.weapons import is_switching
from brainworks.sim.status import BREATH_MS, Status

MOST_HEALTH: Final = 200.0  # and armour
LONGEST_WAIT_MS: Final = 1500.0
FLASH_MS: Final = 400.0  # for which a hit, given or taken, shows
POWERUP_MS: Final = 30_000.0
CLOCK_MS: Final = 300_000.0
LEAD: Final = 5.0  # frags


@kernel
def put_me(out: PlayerSlot, frame: Frame, percept: Percept, controller: Controller) -> None:
    me, body = percept.me, percept.me.body
    out.alive = not body.dead
    out.health = clamp(me.health / MOST_HEALTH, 0.0, 1.0)
    out.armor = min(me.armor / MOST_HEALTH, 1.0)
    put_vector(out.velocity, frame, load(body.velocity), SPEED)
    out.on_ground, out.crouched = body.on_ground, body.crouched
    out.water_level = body.water_level / 3.0
    out.breath_spent = clamp(1.0 - (me.breath_ends - percept.time) / BREATH_MS, 0.0, 1.0)
    out.pitch = clamp(frame.aim.pitch / 90.0, -1.0, 1.0)
    out.yaw_speed = squash(controller.wrist.yaw.speed, TURN_SPEED)
    out.pitch_speed = squash(controller.wrist.pitch.speed, TURN_SPEED)
    out.hurt = max(0.0, 1.0 - (percept.time - percept.hurt_at) / FLASH_MS)
    out.hit = max(0.0, 1.0 - (percept.time - percept.beeped_at) / FLASH_MS)
    out.medkit, out.teleporter = me.holdable == kinds.MEDKIT, me.holdable == kinds.TELEPORTER
    for powerup in range(kinds.POWERUP_COUNT):
        left = me.powerup_ends[powerup] - percept.time
        out.powerups[powerup] = clamp(left / POWERUP_MS, 0.0, 1.0)
    _put_weapons(out, me)


@kernel
def _put_weapons(out: PlayerSlot, me: Status) -> None:
    out.reloading = clamp(me.weapon_wait / LONGEST_WAIT_MS, 0.0, 1.0)
    out.switching = is_switching(me)
    out.weapon[me.selected] = 1.0
    out.held_ammo = _supply(me, me.selected)
    for weapon in range(kinds.WEAPON_COUNT):
        out.arsenal[weapon] = _supply(me, weapon) * me.owns[weapon]


@kernel
def _supply(me: Status, weapon: int) -> float:
    """Return the ammunition on a scale where a pickup of the weapon is one half."""
    if weapon == kinds.GAUNTLET:
        return 1.0
    return squash(1.0 * me.ammo[weapon], 1.0 * kinds.KINDS[weapon].amount)


@kernel
def put_match(out: MatchSlot, percept: Percept) -> None:
    out.time_left = clamp(percept.time_left / CLOCK_MS, 0.0, 1.0)
    # Clipped, so that a full match shows nothing that short training episodes never did.
    out.lead = clamp(percept.lead / LEAD, -1.0, 1.0)
    out.opponents = (percept.opponents - 1) / (MAX_ENEMIES - 1)


@kernel
def put_last_action(out: LastAction, controller: Controller) -> None:
    controls = controller.controls
    out.forward, out.right, out.up = controls[FORWARD], controls[RIGHT], controls[UP]
    out.yaw = squash(controls[YAW], FINE_ANGLE)
    out.pitch = squash(controls[PITCH], FINE_ANGLE)
    out.fire = controls[FIRE]
