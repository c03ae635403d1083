"""What a bot would do in an agent's seat, put as an action of the agent's own kind."""

import math
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.bots.mind import ATTACKING, Mind, Wish
from brainworks.bots.profile import Profile
from brainworks.bots.wrist import acceleration, fastest_match
from brainworks.core.clock import DT
from brainworks.core.kernels import entry_point, kernel
from brainworks.core.records import Array
from brainworks.engine import hand as parts
from brainworks.engine.batch import Engine
from brainworks.engine.hand import INTENT_SIZE, Hand
from brainworks.engine.workers import Indices
from brainworks.envs.actions import ACTION_KINDS
from brainworks.envs.interface import Interface
from brainworks.senses.percept import Percept
from brainworks.sim.command import FULL, KEEP_WEAPON, Command

SPEED_WEIGHT: Final = 0.5  # ticks for which a wrong speed at the end of a step is taken to last


class Turns(NamedTuple):
    """The turns that an action can ask for, and for how long one holds."""

    yaws: Array[float]
    pitches: Array[float]
    ticks: int


class Swing(NamedTuple):
    """One axis of a wrist that makes no errors."""

    angle: float  # degrees turned so far
    speed: float  # °/s


def advise(
    engine: Engine, seats: range, chosen: Indices, bot: Profile, interface: Interface
) -> NDArray[Any]:
    """Return an action for each of the seats, world after world."""
    engine.consult(seats, chosen, bot, interface.ticks_per_step)
    actions: Any = ACTION_KINDS[interface.actions]
    intents: Any = np.zeros((len(chosen), len(seats), INTENT_SIZE))
    worlds: Any = chosen
    state, turns = engine.state, Turns(actions.yaws, actions.pitches, interface.ticks_per_step)
    advisers = state.minds, state.percepts, state.commands, state.hands
    read_advice(worlds, seats.start, *advisers, turns, intents)
    return ACTION_KINDS[interface.actions].encode(intents.reshape(-1, INTENT_SIZE))


@entry_point("the expert")
def read_advice(
    chosen: Array[int],
    first_seat: int,
    minds: Array[Array[Mind]],
    percepts: Array[Array[Percept]],
    commands: Array[Array[Command]],
    hands: Array[Array[Hand]],
    turns: Turns,
    out: Array[Array[Array[float]]],
) -> None:
    for order, index in enumerate(chosen):
        for column in range(len(out[order])):
            seat, intent = first_seat + column, out[order][column]
            percept = percepts[index][seat]
            unheard = hands[index][seat].unheard_weapon
            intent[parts.WEAPON] = unheard - 1 if unheard > 0 else KEEP_WEAPON
            if not percept.me.body.dead and not percept.over:
                _put_buttons(intent, commands[index][seat], percept)
                _put_turns(intent, minds[index][seat], hands[index][seat], turns)


@kernel
def _put_buttons(intent: Array[float], command: Command, percept: Percept) -> None:
    intent[parts.FORWARD], intent[parts.RIGHT] = command.forward / FULL, command.right / FULL
    intent[parts.UP] = round(command.up / FULL)
    intent[parts.FIRE], intent[parts.USE] = command.fire, command.use
    if command.weapon != percept.me.selected:
        intent[parts.WEAPON] = command.weapon


@kernel
def _put_turns(intent: Array[float], mind: Mind, hand: Hand, turns: Turns) -> None:
    aim, wrist = mind.aim, hand.wrist
    limits = (
        acceleration(mind.traits.aim_speed if aim.reason == ATTACKING else 1.0),
        acceleration(hand.aim_speed),
    )
    intent[parts.YAW] = best_turn(turns.yaws, turns.ticks, aim.yaw, wrist.yaw.speed, limits)
    intent[parts.PITCH] = best_turn(
        turns.pitches, turns.ticks, aim.pitch, wrist.pitch.speed, limits
    )


@kernel
def best_turn(
    choices: Array[float], ticks: int, wish: Wish, speed: float, limits: tuple[float, float]
) -> float:
    """Return the turn with which the hand would best follow the bot's own wrist for a step.

    A bot tracks a moving point, and an action names a fixed one. `limits` are their accelerations.
    """
    best, least = 0.0, math.inf
    for turn in choices:
        bot, hand, miss = Swing(0.0, speed), Swing(0.0, speed), 0.0
        for tick in range(ticks):
            bot = _swung(bot, wish.gap + wish.speed * DT * tick, wish.speed, limits[0])
            hand = _swung(hand, turn, 0.0, limits[1])
            miss += (hand.angle - bot.angle) ** 2
        miss += ((hand.speed - bot.speed) * DT * SPEED_WEIGHT) ** 2
        if miss < least or (miss == least and abs(turn - wish.gap) < abs(best - wish.gap)):
            best, least = turn, miss
    return best


@kernel
def _swung(swing: Swing, aim: float, aim_speed: float, limit: float) -> Swing:
    pushed, gained = fastest_match(aim - swing.angle, aim_speed - swing.speed, limit)
    return Swing(swing.angle + swing.speed * DT + pushed, swing.speed + gained)
