"""An agent's hand: it turns an action into Commands, through the same wrist as a top bot's."""

from typing import Annotated, Final

from brainworks.bots.mind import Mind, draws
from brainworks.bots.wrist import Grip, Wrist, turn_view
from brainworks.core import rng
from brainworks.core.angles import Angles
from brainworks.core.jit.kernels import entry_point, kernel
from brainworks.core.jit.records import F64, I64, Array, Flag, clear_record, copy_record
from brainworks.senses.percept import Percept
from brainworks.sim.command import FULL, KEEP_WEAPON, Command
from brainworks.sim.physics.body import Body

# The parts of an intent. Keys run from -1 to 1, turns are degrees from the believed view (left
# and down are positive), buttons are 0 or 1, and the weapon is its number or KEEP_WEAPON.
FORWARD, RIGHT, UP, YAW, PITCH, FIRE, USE, WEAPON = range(8)
INTENT_SIZE: Final = WEAPON + 1


class Hand:
    in_use: Flag
    advised: Flag  # the seat's mind thinks along, and its commands are advice
    ticks_held: I64  # of the present intent
    unheard_weapon: I64  # 1 + one that the mind chose in mid-step, when nobody could ask it
    goal: I64  # 1 + the item that a task sends the player to; 0 for none
    aim_speed: F64
    aim_accuracy: F64
    reaction: F64  # s
    intent: Annotated[Array[F64], INTENT_SIZE]
    turned_pitch: F64  # degrees of the intent's turn that have been made
    turned_yaw: F64
    wrist: Wrist
    ghost: Body  # room for the expert to think ahead in


@entry_point("the agents' intents")
def take_intents(
    chosen: Array[int], first_seat: int, intents: Array[Array[float]], hands: Array[Array[Hand]]
) -> None:
    """Each chosen world has the same number of rows, which go to its seats from the first on."""
    seats = len(intents) // max(len(chosen), 1)
    for order, index in enumerate(chosen):
        for offset in range(seats):
            hand = hands[index][first_seat + offset]
            for part in range(INTENT_SIZE):
                hand.intent[part] = intents[order * seats + offset][part]
            hand.turned_pitch = hand.turned_yaw = 0.0
            hand.ticks_held = hand.unheard_weapon = 0


@entry_point("the agents' hands")
def act_in_worlds(
    chosen: Array[int],
    hands: Array[Array[Hand]],
    percepts: Array[Array[Percept]],
    commands: Array[Array[Command]],
    minds: Array[Array[Mind]],
) -> None:
    for index in chosen:
        for seat in range(len(hands[index])):
            hand = hands[index][seat]
            if hand.in_use and not percepts[index][seat].over:
                if hand.advised:
                    _note_advice(hand, percepts[index][seat], commands[index][seat])
                act(hand, percepts[index][seat], commands[index][seat])
                hand.ticks_held += 1
                if hand.advised:  # the adviser goes on from where the view really went
                    copy_record(minds[index][seat].wrist, hand.wrist)


@kernel
def _note_advice(hand: Hand, percept: Percept, advice: Command) -> None:
    if hand.ticks_held > 0 and advice.weapon != percept.me.selected:
        hand.unheard_weapon = 1 + advice.weapon


@kernel
def act(hand: Hand, percept: Percept, command: Command) -> None:
    intent, me = hand.intent, percept.me
    clear_record(command)
    if me.body.dead:
        clear_record(hand.wrist)
        hand.turned_pitch, hand.turned_yaw = intent[PITCH], intent[YAW]
        command.fire, command.weapon = True, KEEP_WEAPON  # respawn as soon as the rules allow
        return
    command.forward = round(FULL * intent[FORWARD])
    command.right = round(FULL * intent[RIGHT])
    command.up = round(FULL * intent[UP])
    command.walk = True  # the rules ignore this unless the keys are gentle enough
    command.weapon = round(intent[WEAPON])
    command.fire = intent[FIRE] > 0.0 and not me.must_release
    command.use = intent[USE] > 0.0 and not me.must_release
    gap = Angles(intent[PITCH] - hand.turned_pitch, intent[YAW] - hand.turned_yaw)
    grip = Grip(hand.aim_speed, hand.aim_accuracy, hand.reaction)
    moved = turn_view(hand.wrist, grip, gap, Angles(0.0, 0.0), draws(percept, rng.WRIST), command)
    hand.turned_pitch += moved.pitch
    hand.turned_yaw += moved.yaw
