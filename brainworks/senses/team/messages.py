"""Messages within a team. They come late, and a player can send only one in a while.

A player says only what kind of message to send. What it holds is taken from that player's Percept.
"""

from brainworks.arena.kinds import BIG_ITEMS, KINDS, POWERUP, WEAPON
from brainworks.arena.level import MapEntities
from brainworks.arena.modes import TEAM_DEATHMATCH
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import Array, copy_record, widen
from brainworks.core.vec import load
from brainworks.senses.awareness import Observer, identify, is_in_sight
from brainworks.senses.hearing import place_hidden
from brainworks.senses.percept import UNKNOWN, Percept
from brainworks.senses.team.flag_beliefs import place_flag
from brainworks.senses.team.state import (
    MESSAGE_DELAY_MS,
    MESSAGE_INTERVAL_MS,
    OURS,
    Message,
    lies_in_known_place,
)
from brainworks.sim.command import ATTACK, ENEMY_SEEN, FLAG_SEEN, ITEM_TAKEN, NOTHING
from brainworks.sim.ruleset import rules_of
from brainworks.sim.status import DROPPED


@kernel
def note_timed_item(percept: Percept, entities: MapEntities) -> None:
    """Remember a pickup that is worth telling of."""
    slow_weapons = rules_of(percept).mode == TEAM_DEATHMATCH
    for index in range(entities.item_count * (percept.pickup_noticed_at == percept.time)):
        kind = entities.items[index].kind
        family = KINDS[kind].family
        big = kind in BIG_ITEMS or family == POWERUP or (family == WEAPON and slow_weapons)
        if big and percept.items[index].fresh:
            percept.team.timed_item = 1 + index


@kernel
def send(percept: Percept, said: int, outbox: Message) -> None:
    """With nothing to tell of that kind, nothing is sent."""
    if said == NOTHING or percept.time < percept.team.may_speak_at:
        return
    if (
        said >= ATTACK
        or (said == ENEMY_SEEN and _tell_of_enemy(percept, outbox))
        or (said == FLAG_SEEN and _tell_of_flag(percept, outbox))
        or (said == ITEM_TAKEN and _tell_of_item(percept, outbox))
    ):
        outbox.said, outbox.arrives_at = said, percept.time + MESSAGE_DELAY_MS
        percept.team.may_speak_at = percept.time + MESSAGE_INTERVAL_MS


@kernel
def _tell_of_enemy(percept: Percept, outbox: Message) -> bool:
    """Choose the flag's carrier, or else the first that has been seen."""
    found = False
    for enemy in percept.enemies[: percept.enemy_count]:
        if enemy.who != UNKNOWN and (
            not found or enemy.who == percept.team.flag_beliefs[OURS].carrier
        ):
            found, outbox.subject, outbox.moment = True, enemy.who, enemy.noticed_at
            copy_record(outbox.origin, enemy.origin)
    return found


@kernel
def _tell_of_flag(percept: Percept, outbox: Message) -> bool:
    for which in range(len(percept.team.flag_beliefs)):
        flag = percept.team.flag_beliefs[which]
        if flag.state == DROPPED and lies_in_known_place(flag):
            outbox.subject, outbox.moment = which, flag.noticed_at
            copy_record(outbox.origin, flag.origin)
            return True
    return False


@kernel
def _tell_of_item(percept: Percept, outbox: Message) -> bool:
    outbox.subject = max(percept.team.timed_item - 1, 0)
    belief = percept.items[outbox.subject]
    outbox.moment = belief.due
    return percept.team.timed_item > 0 and belief.timed and belief.due > percept.time


@kernel
def receive(observer: Observer, outboxes: Array[Message]) -> None:
    """`outboxes` has every seat's latest message."""
    percept, team = observer.percept, observer.percept.team
    for mate in team.teammates[: team.teammate_count]:
        message = outboxes[mate.who]
        if message.said == NOTHING or message.arrives_at != percept.time:
            continue
        mate.said, mate.said_at = message.said, percept.time
        if message.said == ENEMY_SEEN:
            _hear_of_enemy(observer, message)
        elif message.said == FLAG_SEEN:
            flag = team.flag_beliefs[message.subject]
            if flag.state == DROPPED and message.moment >= flag.changed_at:
                place_flag(flag, load(message.origin), widen(message.moment))
        elif message.said == ITEM_TAKEN:
            belief = percept.items[message.subject]
            belief.due, belief.timed = message.moment, True
        else:
            mate.role, mate.role_at = message.said, percept.time


@kernel
def _hear_of_enemy(observer: Observer, message: Message) -> None:
    awareness, who, origin = observer.awareness, widen(message.subject), load(message.origin)
    if not is_in_sight(awareness, who) and message.moment > awareness.died_at[who]:
        enemy = awareness.tracks[identify(observer, who, origin)].enemy
        if message.moment > enemy.noticed_at:
            place_hidden(enemy, origin, widen(message.moment))
