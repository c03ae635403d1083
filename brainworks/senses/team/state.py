"""The team's part of a Percept. It is all zero in a match without teams."""

from typing import Annotated, Final

from brainworks.arena.modes import MAX_TEAM_SIZE
from brainworks.core.jit.kernels import kernel
from brainworks.core.jit.records import F32, I16, I32, U8, Array, Flag
from brainworks.core.vec import Slot3
from brainworks.sim.status import DROPPED, ON_STAND

MAX_TEAMMATES: Final = MAX_TEAM_SIZE - 1
OURS, THEIRS = range(2)  # of the scores and the flags
OVERLAY_MS: Final = 1050
MESSAGE_DELAY_MS: Final = 500
MESSAGE_INTERVAL_MS: Final = 1000  # between one player's; no shorter than their delay

# What is announced to all, and so can be counted for every teammate.
DEED_NAMES: Final = (
    *("frag", "death", "suicide", "team_kill"),
    *("flag_taken", "flag_lost", "flag_returned", "carrier_killed", "capture"),
)
FRAGGED, DIED, KILLED_SELF, KILLED_TEAMMATE = range(4)
TOOK_FLAG, LOST_FLAG, RETURNED_FLAG, KILLED_CARRIER, CAPTURED = range(4, len(DEED_NAMES))


class Teammate:
    origin: Slot3  # as last seen or heard; when that is stale, the overlay's landmark
    velocity: Slot3  # u/s; zero unless in sight
    yaw: F32  # degrees, as last seen
    noticed_at: I32  # ms of the latest news of its place
    said_at: I32  # ms at which its latest message arrived
    role_at: I32  # and the latest that named its role
    health: I16  # these five are the overlay's
    armor: I16
    landmark: I16
    weapon: U8
    powerups: U8
    who: U8  # its line on the scoreboard
    said: U8  # that message
    role: U8
    in_sight: Flag
    heard: Flag  # the latest news was a sound
    dead: Flag


class FlagBelief:
    """Its state and carrier are public. Its place, away from the stand, is not."""

    origin: Slot3  # where it was last known to be
    noticed_at: I32  # ms at which it was there
    changed_at: I32  # ms since which it has been in this state
    state: I16
    carrier: I16  # a line on the scoreboard, or NOBODY
    in_sight: Flag
    missing: Flag  # it is dropped, and a look has shown that it is not at `origin`


class Message:
    """On its way. The senses fill it in from the sender's Percept, so that none can lie."""

    origin: Slot3  # of an enemy or flag
    arrives_at: I32  # ms
    moment: I32  # ms at which that was there, or at which an item is due
    subject: I16  # the enemy's line, OURS or THEIRS, or the item
    said: I16


class TeamKnowledge:
    side: I32  # red or blue
    teammate_count: I32
    may_speak_at: I32  # ms
    hit_teammate_at: I32  # ms; with friendly fire, that has a beep of its own
    timed_item: I32  # 1 + the latest big item whose pickup the player noticed; 0 for none
    scores: Annotated[Array[I32], 2]
    flag_beliefs: Annotated[Array[FlagBelief], 2]
    teammates: Annotated[Array[Teammate], MAX_TEAMMATES]  # in the scoreboard's order
    own_deeds: Annotated[Array[I32], len(DEED_NAMES)]
    teammates_deeds: Annotated[Array[I32], len(DEED_NAMES)]


@kernel
def lies_in_known_place(flag: FlagBelief) -> bool:
    """Tell whether a flag is on its stand, or has been placed since it was dropped."""
    placed = flag.state == DROPPED and flag.noticed_at >= flag.changed_at and not flag.missing
    return flag.state == ON_STAND or placed
