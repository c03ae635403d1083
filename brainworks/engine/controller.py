"""Where an agent's action becomes a Command.

`envs/spaces/actions.py` decodes an action into controls. A controller holds those for a step, and
writes a Command from them on each tick, turning the view through the same wrist as a bot's.
"""

from dataclasses import dataclass
from typing import Annotated, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import (
    BFG,
    GAUNTLET,
    GRENADE,
    LIGHTNING,
    MACHINEGUN,
    PLASMA,
    RAILGUN,
    ROCKET,
    SHOTGUN,
)
from brainworks.bots.mind import Mind, rng_key
from brainworks.bots.profile import Profile
from brainworks.bots.wrist import MAX_PITCH, Grip, Wrist, believed_view, turn_view
from brainworks.core import rng
from brainworks.core.angles import Angles
from brainworks.core.clock import TICK_MS
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import F64, I64, Array, Flag, clear_record, copy_record
from brainworks.core.vec import clamp
from brainworks.senses.percept import Percept
from brainworks.sim.combat.weapons import is_loaded
from brainworks.sim.command import FULL, KEEP_WEAPON, Command
from brainworks.sim.physics.body import Body
from brainworks.sim.status import Status

# The columns of the controls. Keys run from -1 to 1, turns are degrees from the believed view (left
# and down are positive), buttons are 0 or 1, the weapon is its number or KEEP_WEAPON, and the
# last is a message to the team.
FORWARD, RIGHT, UP, YAW, PITCH, FIRE, USE, WEAPON, SAY = range(9)
CONTROL_COUNT: Final = SAY + 1
# Two controls can leave their value to the controller, which works it out from the Percept.
LEVEL_VIEW: Final = 1000.0  # as a pitch
BEST_WEAPON: Final = -2
PREFERENCE: Final = (BFG, PLASMA, LIGHTNING, RAILGUN, ROCKET, SHOTGUN, MACHINEGUN, GRENADE)
MAX_LATENCY: Final = 10  # ticks

Controls = NDArray[np.float64]  # (n, CONTROL_COUNT)


def idle_controls(rows: int) -> Controls:
    """Return controls that do nothing."""
    controls = np.zeros((rows, CONTROL_COUNT))
    controls[:, WEAPON] = KEEP_WEAPON
    return controls


@dataclass(frozen=True)
class AgentSeat:
    """A seat that a controller plays, with the senses and the wrist of a bot.

    Attributes:
        skill: That bot's.
        overrides: Its traits that are set otherwise, by name.
        latency: The ticks by which the seat's Commands come late.
    """

    skill: float
    overrides: tuple[tuple[str, float], ...] = ()
    latency: int = 0

    @property
    def like(self) -> Profile:
        return Profile(self.skill, self.overrides)


class Controller:
    """An agent's keyboard and mouse: the controls that it holds, and the state of its wrist."""

    in_use: Flag
    has_expert: Flag  # the seat's mind thinks along, and its commands are advice
    ticks_held: I64  # of the present controls
    unheard_weapon: I64  # 1 + one that the expert chose in mid-step, when nobody could ask it
    goal: I64  # 1 + the item that a task sends the player to; 0 for none
    latency: I64  # ticks
    aim_speed: F64
    aim_accuracy: F64
    reaction: F64  # s
    controls: Annotated[Array[F64], CONTROL_COUNT]
    turned_pitch: F64  # degrees of the controls' turn that have been made
    turned_yaw: F64
    wrist: Wrist
    ghost: Body  # room for the expert to think ahead in
    in_transit: Annotated[Array[Command], MAX_LATENCY + 1]  # a ring


@entry_point
def store_controls(
    world_ids: Array[int],
    first_seat: int,
    controls: Array[Array[float]],
    controllers: Array[Array[Controller]],
) -> None:
    """Each world has the same number of rows, which go to its seats from the first on."""
    seats = len(controls) // max(len(world_ids), 1)
    for order, index in enumerate(world_ids):
        for offset in range(seats):
            controller = controllers[index][first_seat + offset]
            for part in range(CONTROL_COUNT):
                controller.controls[part] = controls[order * seats + offset][part]
            controller.turned_pitch = controller.turned_yaw = 0.0
            controller.ticks_held = controller.unheard_weapon = 0


@entry_point
def write_commands(
    world_ids: Array[int],
    controllers: Array[Array[Controller]],
    percepts: Array[Array[Percept]],
    commands: Array[Array[Command]],
    minds: Array[Array[Mind]],
) -> None:
    """The controllers' stage: one tick's Command for each seat that an agent plays."""
    for index in world_ids:
        for seat in range(len(controllers[index])):
            controller = controllers[index][seat]
            percept, command = percepts[index][seat], commands[index][seat]
            if controller.in_use and not percept.over:
                if controller.has_expert:
                    _note_expert_weapon(controller, percept, command)
                write_command(controller, percept, command)
                if controller.latency > 0:
                    _delay(controller, percept.time // TICK_MS, command)
                controller.ticks_held += 1
                if controller.has_expert:  # the expert goes on from where the view really went
                    copy_record(minds[index][seat].wrist, controller.wrist)


@kernel
def _note_expert_weapon(controller: Controller, percept: Percept, advice: Command) -> None:
    if controller.ticks_held > 0 and advice.weapon != percept.me.selected:
        controller.unheard_weapon = 1 + advice.weapon


@kernel
def _delay(controller: Controller, tick: int, command: Command) -> None:
    """Send this tick's Command off, and put the one that arrives now in its place."""
    ring, size = controller.in_transit, controller.latency + 1
    copy_record(ring[tick % size], command)
    copy_record(command, ring[(tick + 1) % size])


@kernel
def fill_in(controls: Array[float], wrist: Wrist, me: Status) -> None:
    if controls[PITCH] == LEVEL_VIEW:
        pitch = believed_view(wrist, me.body).pitch
        controls[PITCH] = clamp(-pitch, -MAX_PITCH, MAX_PITCH)
    if controls[WEAPON] == BEST_WEAPON:
        controls[WEAPON] = _best_weapon(me)


@kernel
def _best_weapon(me: Status) -> int:
    for weapon in PREFERENCE:
        if is_loaded(me, weapon):
            return weapon
    return GAUNTLET


@kernel
def write_command(controller: Controller, percept: Percept, command: Command) -> None:
    """Turn the held controls into this tick's Command."""
    controls, me = controller.controls, percept.me
    clear_record(command)
    fill_in(controls[:], controller.wrist, me)
    command.say = round(controls[SAY])
    if me.body.dead:
        clear_record(controller.wrist)
        controller.turned_pitch, controller.turned_yaw = controls[PITCH], controls[YAW]
        command.fire, command.weapon = True, KEEP_WEAPON  # respawn as soon as the rules allow
        return
    command.forward = round(FULL * controls[FORWARD])
    command.right = round(FULL * controls[RIGHT])
    command.up = round(FULL * controls[UP])
    command.walk = True  # the rules ignore this unless the keys are gentle enough
    command.weapon = round(controls[WEAPON])
    command.fire = controls[FIRE] > 0.0 and not me.must_release
    command.use = controls[USE] > 0.0 and not me.must_release
    gap = Angles(controls[PITCH] - controller.turned_pitch, controls[YAW] - controller.turned_yaw)
    grip = Grip(controller.aim_speed, controller.aim_accuracy, controller.reaction)
    key = rng_key(percept, rng.WRIST)
    moved = turn_view(controller.wrist, grip, gap, Angles(0.0, 0.0), key, command)
    controller.turned_pitch += moved.pitch
    controller.turned_yaw += moved.yaw
