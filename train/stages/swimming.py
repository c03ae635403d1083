"""A rule for swimming that reads only the vector observation, so that a network can copy it.

An observation's routes are level, so whether to dive has to be judged from where an item lies.
A swimmer can climb only a bank that it faces.
"""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import SHOTGUN, WEAPON_COUNT
from brainworks.engine.controller import CONTROL_COUNT, FORWARD, PITCH, RIGHT, UP, YAW, Controls
from brainworks.envs.spaces.v0.frame import DISTANCE, DURATION, HEADROOM
from brainworks.envs.spaces.v0.items import WAIT
from brainworks.envs.spaces.v0.layout import ITEM_SLOTS

# s added to the way to each sort of item. The weapons come first, in the order of the arsenal.
RELUCTANCE: Final = {
    "shotgun": 6,
    "grenade_launcher": 12,
    "rocket_launcher": 8,
    "lightning_gun": 0,
    "railgun": 0,
    "plasma_gun": 3,
    "bfg": 6,
    "armor": 2,
    "mega_health": 4,
}
OTHER_ITEMS, NOT_NEEDED = 30.0, 60.0  # s, likewise
WAITING_COST: Final = 3.0  # s of travel that are as bad as one of waiting
FULL_ARMOR: Final = 0.9  # as observed
SWIM_SPEED, SLACK = 100.0, 0.7  # u/s and s: a route that is this quick goes straight there
BELOW: Final = 8.0  # u
OVERHEAD: Final = 80.0  # u to the side, within which it dives without turning
KEY_REACH: Final = 30.0  # u to the side for which it presses a key fully
SHORT_OF_BREATH: Final = 0.6  # as observed
STALLED: Final = 0.15  # as a velocity is observed: about 55 u/s
DIVE_CHANCE, RISE_CHANCE = 0.04, 0.03  # at each step, of a stalled swimmer's trying the other way
TURN_SHARE: Final = 0.5  # of the gap to where it should look, at each step


def swimming_controls(seen: Any, np_random: np.random.Generator) -> Controls:
    """Return the keys and turns that lead to a useful item, for a batch of decoded observations."""
    me, items = seen["me"], seen["items"]
    item = items[np.arange(len(seen)), _costs(seen).argmin(axis=1)]
    way, offset = _level(item["route"]), _offset_of(item)
    breathless = me["breath_spent"] >= SHORT_OF_BREATH
    way[breathless] = _level(items["route"][breathless]).sum(axis=1)  # most routes lead to air
    straight = _seconds_to(item) < np.linalg.norm(offset, axis=1) / SWIM_SPEED + SLACK
    dives = straight & (offset[:, 2] < -BELOW) & ~breathless
    overhead = dives & (np.linalg.norm(offset[:, :2], axis=1) < OVERHEAD)
    dives |= _tries_diving(seen, np_random) & ~breathless

    controls = np.zeros((len(seen), CONTROL_COUNT))
    keys = way / np.maximum(np.linalg.norm(way, axis=1, keepdims=True), HEADROOM)
    keys[overhead] = np.clip(offset[overhead, :2] / KEY_REACH, -1, 1)
    controls[:, [FORWARD, RIGHT]], controls[:, UP] = keys, np.where(dives, -1, 1)
    controls[:, YAW] = TURN_SHARE * np.degrees(np.arctan2(-way[:, 1], way[:, 0])) * ~overhead
    controls[:, PITCH] = TURN_SHARE * -90 * me["pitch"]
    return controls


def _costs(seen: Any) -> NDArray[np.float64]:
    me, items = seen["me"], seen["items"]
    costs = np.tile([RELUCTANCE.get(name, OTHER_ITEMS) for name in ITEM_SLOTS], (len(seen), 1))
    costs[:, : WEAPON_COUNT - SHOTGUN][me["arsenal"][:, SHOTGUN:] > 0] = NOT_NEEDED
    costs[me["armor"] >= FULL_ARMOR, ITEM_SLOTS.index("armor")] = NOT_NEEDED
    costs += _seconds_to(items) + WAITING_COST * items["wait"] * _scale(items["wait"], WAIT)
    return np.where(_level(items["route"]).any(axis=2), costs, np.inf)


def _tries_diving(seen: Any, np_random: np.random.Generator) -> NDArray[np.bool_]:
    """The way on may be under a wall. The last action is all the memory that there is."""
    stalled = np.linalg.norm(_level(seen["me"]["velocity"]), axis=1) < STALLED
    chance = np.where(seen["last_action"]["up"] < 0, 1 - RISE_CHANCE, DIVE_CHANCE)
    tries: NDArray[np.bool_] = stalled & (np_random.random(len(seen)) < chance)
    return tries


def _level(vectors: Any) -> Any:
    return np.stack([vectors["ahead"], vectors["right"]], axis=-1)


def _offset_of(items: Any) -> Any:
    """In u: ahead, right and up."""
    offset = np.column_stack([_level(items["offset"]), items["offset"]["up"]])
    return offset * _scale(np.linalg.norm(offset, axis=1, keepdims=True), DISTANCE)


def _seconds_to(items: Any) -> Any:
    return items["route"]["time"] * _scale(items["route"]["time"], DURATION)


def _scale(squashed: Any, half: float) -> Any:
    """Return the factor that undoes a squash of this size."""
    return half / np.maximum(1 - squashed, HEADROOM)
