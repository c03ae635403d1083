"""What each player knows and intends at one tick, as small arrays. Places are in whole units."""

from typing import Annotated, Final, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.model import Arena
from brainworks.core.jit.records import F32, I32, U8, Array, Flag, Records
from brainworks.core.vec import Slot3
from brainworks.view.scene.scene import Scene

SEEN, HEARD, REMEMBERED = range(3)
MAX_WAYPOINTS: Final = 48  # of a route
MAX_OPTIONS: Final = 4  # the best of a bot's pickup plans
MAX_OPTION_STOPS: Final = 3
ERROR_STEPS: Final = 100  # to a degree


class Thought:
    """All zero unless the player is a bot."""

    is_bot: Flag
    scouting: Flag
    attacking: Flag
    goal: U8  # an index into the MatchInfo's `goals`
    aim: U8  # and into its `aims`
    goal_item: I32  # an index into the map's items, or -1
    stops_done: U8  # of its best plan
    pitch_error: I32  # true less believed, in ERROR_STEPS
    yaw_error: I32
    aim_point: Slot3
    scouted_from: Slot3  # the eye, when it last cast its scouting rays


class KnownEnemy:
    """An enemy, where a player last noticed it."""

    seat: U8  # who noticed it
    who: I32  # its seat, or UNKNOWN
    how: U8
    noticed_at: I32  # ms
    health: I32  # an estimate
    origin: Slot3


class KnownDrop:
    """A dropped item, where a player last saw it."""

    seat: U8
    kind: U8
    origin: Slot3


class RoutePoint:
    seat: U8
    origin: Slot3


class OptionStop:
    kind: U8  # of its first item
    others: U8  # items that lie with it
    dropped: Flag
    origin: Slot3


class PlanOption:
    """A pickup plan that a bot has weighed."""

    seat: U8
    length: U8
    merit: F32  # points a second
    stops: Annotated[Array[OptionStop], MAX_OPTION_STOPS]


class KnownRival:
    """What a bot that chooses its fights makes of the enemy that matters most."""

    seat: U8
    pressing: Flag
    weapon: U8  # the best that it probably has
    health: I32
    armor: I32
    odds: I32  # %, that the bot would win


class Guess:
    """A place where a bot's hidden rival may be."""

    seat: U8
    origin: Slot3


class KnownFlag:
    """A flag that is away from its stand, where a player last knew it to be."""

    seat: U8
    team: U8
    origin: Slot3


class Knowledge(NamedTuple):
    thoughts: Records  # of Thought, by seat
    expected: Records  # of int32 [seats * items]: the ms from which each counts on each item
    suspects: Records  # of KnownEnemy
    finds: Records  # of KnownDrop
    routes: Records  # of RoutePoint
    options: Records  # of PlanOption, each bot's best first
    rivals: Records  # of KnownRival
    guesses: Records  # of Guess
    known_flags: Records  # of KnownFlag

    def expected_by(self, seat: int) -> NDArray[np.int32]:
        times: NDArray[np.int32] = self.expected.reshape(len(self.thoughts), -1)[seat]
        return times


class MatchFrame(NamedTuple):
    scene: Scene
    knowledge: Knowledge


class MatchInfo(NamedTuple):
    """What stays the same throughout a match."""

    arena: Arena
    spots: NDArray[np.float64]  # [n, 3]: origins, a stride apart, of wherever a player can stand
    names: tuple[str, ...]
    seed: int
    goals: tuple[str, ...]  # the words for a bot's kinds of goal
    aims: tuple[str, ...]  # and for its reasons to look somewhere
    mode: str = "ffa"


class MatchTimeline(Protocol):
    """A match that can be shown, whether recorded or live."""

    @property
    def match_info(self) -> MatchInfo: ...
    def __len__(self) -> int: ...
    def frame_at(self, tick: int) -> MatchFrame:
        """Return the state after some ticks of play."""


def of_seat(rows: Records, seat: int) -> Records:
    return rows[rows["seat"] == seat]
