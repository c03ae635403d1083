"""What a bot would do in an agent's seat, put as an action of the agent's own kind."""

import math
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.mind import ATTACKING, Mind
from brainworks.bots.profile import Profile
from brainworks.bots.wrist import Grip, acceleration, fastest_match, turn_that_tracks
from brainworks.core.angles import (
    STEP_DEGREES,
    Angles,
    angles_between,
    angles_of,
    heading,
    right_of,
)
from brainworks.core.clock import DT
from brainworks.core.jit.calls import direct
from brainworks.core.jit.first_run import WarmUp
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import Array, copy_record, zeros
from brainworks.core.vec import Vec3, along, length, load, scale, store, sub, unit
from brainworks.engine.controller import (
    CONTROL_COUNT,
    FIRE,
    FORWARD,
    PITCH,
    RIGHT,
    SAY,
    UP,
    USE,
    WEAPON,
    YAW,
    Controller,
)
from brainworks.engine.seat_view import SeatView
from brainworks.engine.workers import NO_WORLDS, Indices
from brainworks.envs.spaces.interface import AgentInterface
from brainworks.nav.steering import bearing_nearest, bearing_of
from brainworks.senses.percept import Percept
from brainworks.sim.command import FULL, KEEP_WEAPON, Command
from brainworks.sim.physics.body import eye_of, view_of
from brainworks.sim.physics.movement import velocity_after
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import top_speed

NEXT_STEP_WEIGHT: Final = 0.5  # of the misses that a turn would leave for the step after it
FEW_TURNS: Final = 32  # with more to choose from, one step's foresight is enough


class Turns(NamedTuple):
    """The turns that an action can ask for, and for how long one holds."""

    yaws: Array[float]
    pitches: Array[float]
    ticks: int
    eight_ways: bool  # the keys are either pressed or not
    exact: bool  # it is fine enough, and often enough, to be the bot's own


class Course(NamedTuple):
    """What a bot's wrist is following, on one axis, and how hard it and the agent's can turn."""

    gap: float  # degrees from the believed view
    speed: float  # °/s
    bot_limit: float  # °/s²
    agent_limit: float


class Swing(NamedTuple):
    """One axis of a wrist that makes no errors."""

    angle: float  # degrees turned so far
    speed: float  # °/s


def expert_actions(
    view: SeatView, seats: range, world_ids: Indices, bot: Profile, interface: AgentInterface
) -> NDArray[Any]:
    """Return the action that a bot would take in each of the seats, world after world."""
    view.query_expert(seats, world_ids, bot, interface.ticks_per_step)
    controls = np.zeros((len(world_ids), len(seats), CONTROL_COUNT))
    records = view.minds, view.percepts, view.commands, view.controllers
    _write_expert_controls(world_ids, seats.start, *records, _turns_of(interface), controls)
    return interface.action_set.encode(controls.reshape(-1, CONTROL_COUNT))


def expert_warm_ups() -> list[WarmUp]:
    return [WarmUp(_advise_nobody, [write_expert_controls])]


def _advise_nobody() -> None:
    records = [zeros(record, 1, 2) for record in (Mind, Percept, Command, Controller)]
    controls = np.zeros((0, 1, CONTROL_COUNT))
    _write_expert_controls(NO_WORLDS, 0, *records, _turns_of(AgentInterface()), controls)


def _turns_of(interface: AgentInterface) -> Turns:
    actions: Any = interface.action_set
    ticks = interface.ticks_per_step
    exact = actions.is_fine and ticks == 1
    return Turns(actions.yaws, actions.pitches, ticks, actions.eight_ways, exact)


@entry_point
def write_expert_controls(
    world_ids: Array[int],
    first_seat: int,
    minds: Array[Array[Mind]],
    percepts: Array[Array[Percept]],
    commands: Array[Array[Command]],
    controllers: Array[Array[Controller]],
    turns: Turns,
    out: Array[Array[Array[float]]],
) -> None:
    for order, index in enumerate(world_ids):
        for column in range(len(out[order])):
            seat, controls = first_seat + column, out[order][column]
            percept = percepts[index][seat]
            unheard = controllers[index][seat].unheard_weapon
            controls[WEAPON] = unheard - 1 if unheard > 0 else KEEP_WEAPON
            if not percept.me.body.dead and not percept.over:
                mind, command = minds[index][seat], commands[index][seat]
                _put_buttons(controls, mind, command, percept)
                if turns.exact:
                    _copy_bot(controls, mind, command, controllers[index][seat])
                else:
                    _follow_bot(controls, mind, percept, command, controllers[index][seat], turns)


_write_expert_controls = direct(write_expert_controls)


@kernel
def _copy_bot(controls: Array[float], mind: Mind, command: Command, controller: Controller) -> None:
    aim, turn = mind.aim, Angles(mind.aim.pitch.named, mind.aim.yaw.named)
    if not mind.traits.agent_wrist:
        grip = Grip(controller.aim_speed, controller.aim_accuracy, controller.reaction)
        gap, speed = Angles(aim.pitch.gap, aim.yaw.gap), Angles(aim.pitch.speed, aim.yaw.speed)
        turn = turn_that_tracks(grip, gap, speed, 0.0)
    controls[FORWARD], controls[RIGHT] = command.forward / FULL, command.right / FULL
    controls[PITCH], controls[YAW] = turn.pitch, turn.yaw


@kernel
def _follow_bot(
    controls: Array[float],
    mind: Mind,
    percept: Percept,
    command: Command,
    controller: Controller,
    turns: Turns,
) -> None:
    """A bot decides anew at every tick, and an action has to serve for a whole step."""
    aim, wrist, fighting = mind.aim, controller.wrist, mind.aim.reason == ATTACKING
    limit, own = (
        acceleration(mind.traits.aim_speed if fighting else 1.0),
        acceleration(controller.aim_speed),
    )
    yaw, pitch = (
        Course(aim.yaw.gap, aim.yaw.speed, limit, own),
        Course(aim.pitch.gap, aim.pitch.speed, limit, own),
    )
    view = _mean_turn(yaw, wrist.yaw.speed, turns.ticks)
    push = _put_keys(
        controls, command, 0.0 if mind.hop.active else view - command.yaw_turn * STEP_DEGREES
    )
    if fighting:
        push = (
            scale(bearing_of(bearing_nearest(push)), 1.0 * (length(push) > 0.0))
            if turns.eight_ways
            else push
        )
        first, second = _aim_errors(
            mind, percept, controller, _turned(push, view_of(percept.me.body).yaw + view)
        )
        yaw, pitch = _mended(yaw, first.yaw, second.yaw), _mended(pitch, first.pitch, second.pitch)
    controls[YAW] = best_turn(turns.yaws, turns.ticks, yaw, wrist.yaw.speed)
    controls[PITCH] = best_turn(turns.pitches, turns.ticks, pitch, wrist.pitch.speed)


@kernel
def _put_buttons(controls: Array[float], mind: Mind, command: Command, percept: Percept) -> None:
    about_to = mind.trigger.wished and mind.trigger.down_at <= percept.time + 1000.0 * mind.lag
    controls[UP], controls[SAY] = round(command.up / FULL), command.say
    controls[FIRE], controls[USE] = command.fire or about_to, command.use
    if command.weapon != percept.me.selected:
        controls[WEAPON] = command.weapon


@kernel
def _turned(v: Vec3, degrees: float) -> Vec3:
    ahead = heading(degrees)
    return along(scale(ahead, v.x), right_of(ahead), -v.y)


@kernel
def _put_keys(controls: Array[float], command: Command, further: float) -> Vec3:
    """Keys go by the view, which turns further while they are held. Return their push in it."""
    keys = Vec3(command.forward / FULL, -command.right / FULL, 0.0)
    push = scale(unit(_turned(keys, -further)), max(abs(keys.x), abs(keys.y)))
    gain = length(push) / max(abs(push.x), abs(push.y), 1e-9)
    controls[FORWARD], controls[RIGHT] = gain * push.x, -gain * push.y
    return push


@kernel
def _mean_turn(course: Course, speed: float, ticks: int) -> float:
    swing, total = Swing(0.0, speed), 0.0
    for tick in range(ticks):
        swing = _followed(swing, course, tick)
        total += swing.angle
    return total / ticks


@kernel
def _aim_errors(
    mind: Mind, percept: Percept, controller: Controller, push: Vec3
) -> tuple[Angles, Angles]:
    """Return how the target's bearing will differ from the bot's plan, after one tick and two."""
    body, aim, ghost = percept.me.body, mind.aim, controller.ghost
    wish, point = scale(push, top_speed(percept.me, rules_of(percept).run_speed)), load(aim.point)
    copy_record(ghost, body)
    store(ghost.velocity, velocity_after(body, wish))
    eye = along(eye_of(body), load(ghost.velocity), DT)
    planned, first = angles_of(sub(point, load(aim.eye))), angles_of(sub(point, eye))
    later = sub(along(point, load(aim.velocity), DT), along(eye, velocity_after(ghost, wish), DT))
    then = Angles(planned.pitch + aim.pitch.speed * DT, planned.yaw + aim.yaw.speed * DT)
    return angles_between(planned, first), angles_between(then, angles_of(later))


@kernel
def _mended(course: Course, first: float, second: float) -> Course:
    gap, speed = course.gap + 2.0 * first - second, course.speed + (second - first) / DT
    return Course(gap, speed, course.bot_limit, course.agent_limit)


@kernel
def best_turn(choices: Array[float], ticks: int, course: Course, speed: float) -> float:
    """Return the turn with which the agent's wrist would best follow the bot's own wrist.

    A bot tracks a moving point, and an action names a fixed one.
    """
    start, best = Swing(0.0, speed), choices[0]
    for turn in choices:  # a good first guess spares most of the others a look ahead
        best = turn if abs(turn - course.gap) < abs(best - course.gap) else best
    least = _cost_of(choices, best, ticks, course, start, math.inf)
    for turn in choices:
        miss = least if turn == best else _cost_of(choices, turn, ticks, course, start, least)
        if miss < least or (miss == least and abs(turn - course.gap) < abs(best - course.gap)):
            best, least = turn, miss
    return best


@kernel
def _cost_of(
    choices: Array[float], turn: float, ticks: int, course: Course, start: Swing, enough: float
) -> float:
    """Return a turn's misses, with the next step's unless its own are more than enough."""
    bot, agent, miss = _missed(start, start, course, turn, 0, ticks)
    if miss > enough or len(choices) > FEW_TURNS:
        return miss
    later = math.inf
    for second in choices:
        later = min(later, _missed(bot, agent, course, agent.angle + second, ticks, ticks)[2])
    return miss + NEXT_STEP_WEIGHT * later


@kernel
def _missed(
    bot: Swing, agent: Swing, course: Course, turn: float, first: int, ticks: int
) -> tuple[Swing, Swing, float]:
    """Play a step of both wrists. Return them, and the sum of the squares of their gaps."""
    miss = 0.0
    for tick in range(first, first + ticks):
        bot, agent = (
            _followed(bot, course, tick),
            _swung(agent, turn, 0.0, course.agent_limit),
        )
        miss += (agent.angle - bot.angle) ** 2
    return bot, agent, miss


@kernel
def _followed(swing: Swing, course: Course, tick: int) -> Swing:
    return _swung(swing, course.gap + course.speed * DT * tick, course.speed, course.bot_limit)


@kernel
def _swung(swing: Swing, aim: float, aim_speed: float, limit: float) -> Swing:
    pushed, gained = fastest_match(aim - swing.angle, aim_speed - swing.speed, limit)
    return Swing(swing.angle + swing.speed * DT + pushed, swing.speed + gained)
