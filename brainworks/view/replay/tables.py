"""A replay as tidy tables: a row for each tick and thing, and a plain array for each column.

Where a column does not apply, a number is -1 and a name is empty.
"""

from collections.abc import Callable, Sequence
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brainworks.arena.kinds import KIND_NAMES, WEAPON_NAMES
from brainworks.arena.modes import TEAM_NAMES
from brainworks.core.clock import NEVER
from brainworks.core.jit.records import Records
from brainworks.sim.events import EVENT_NAMES, WHAT_NAMES
from brainworks.sim.status import FLAG_STATES
from brainworks.view.mind.knowledge import MatchInfo

Table = dict[str, NDArray[Any]]

HOW_NAMES: Final = ("seen", "heard", "remembered")
PLAYER_NUMBERS: Final = ("pitch", "yaw", "health", "armor", "ammo", "score")
PLAYER_FLAGS: Final = ("dead", "on_ground", "crouched", "firing")


class ReplayRows(NamedTuple):
    match_info: MatchInfo
    times: NDArray[np.float64]
    stored: Callable[[str], tuple[Records, NDArray[np.int64]]]  # a table's rows, and their ticks

    def read(self, name: str) -> tuple[Records, Table]:
        rows, ticks = self.stored(name)
        return rows, {"tick": ticks, "time": self.times[ticks]}


def _named(names: Sequence[str], indices: NDArray[Any]) -> NDArray[np.str_]:
    return np.take(np.array(names, str), indices)


def _point(slots: Records, prefix: str = "") -> Table:
    return {prefix + axis: slots[axis].copy() for axis in "xyz"}


def _in_turn(rows: Records, count: int) -> NDArray[np.int64]:
    """Return the index of each row among the so many that every tick has."""
    return np.arange(len(rows)) % max(count, 1)


def _players(replay: ReplayRows) -> Table:
    (rows, table), names = replay.read("players"), replay.match_info.names
    seats = _in_turn(rows, len(names))
    table |= {"seat": seats, "name": _named(names, seats)}
    table |= _point(rows["origin"]) | _point(rows["velocity"], "velocity_")
    table |= {name: rows[name].copy() for name in (*PLAYER_NUMBERS, *PLAYER_FLAGS)}
    return table | {"weapon": _named(WEAPON_NAMES, rows["weapon"])}


def _of_items(replay: ReplayRows, rows: Records) -> Table:
    entities = replay.match_info.arena.entities
    items = _in_turn(rows, entities.item_count)
    return {"item": items, "kind": _named(KIND_NAMES, entities.items["kind"][items])}


def _items(replay: ReplayRows) -> Table:
    rows, table = replay.read("items")
    table |= _of_items(replay, rows)
    origins = replay.match_info.arena.entities.items["origin"][table["item"]]
    return table | _point(origins) | {"present": rows.copy()}


def _missiles(replay: ReplayRows) -> Table:
    rows, table = replay.read("missiles")
    table |= {"owner": rows["owner"].astype(int), "weapon": _named(WEAPON_NAMES, rows["weapon"])}
    return table | _point(rows["origin"]) | _point(rows["velocity"], "velocity_")


def _events(replay: ReplayRows) -> Table:
    rows, table = replay.read("events")
    pairs = zip(rows["kind"].tolist(), rows["what"].tolist(), strict=True)
    whats = [WHAT_NAMES[kind][what] or "" if kind in WHAT_NAMES else "" for kind, what in pairs]
    table["kind"] = _named(EVENT_NAMES, rows["kind"])
    table |= {name: rows[name].astype(int) for name in ("actor", "target")}
    table |= {"what": np.array(whats, str), "amount": rows["amount"].copy()}
    return table | _point(rows["origin"])


def _beliefs(replay: ReplayRows) -> Table:
    rows, table = replay.read("suspects")
    table |= {"seat": rows["seat"].astype(int), "enemy": rows["who"].astype(int)}
    table |= {
        "how": _named(HOW_NAMES, rows["how"]),
        "age": table["time"] - rows["noticed_at"] / 1000,
    }
    return table | _point(rows["origin"]) | {"health": rows["health"].copy()}


def _item_beliefs(replay: ReplayRows) -> Table:
    rows, table = replay.read("expected")
    items, seats = max(replay.match_info.arena.entities.item_count, 1), len(replay.match_info.names)
    waits = np.where(rows == NEVER, np.inf, np.maximum(rows / 1000 - table["time"], 0.0))
    table["seat"] = np.arange(len(rows)) // items % seats
    return table | _of_items(replay, rows) | {"wait": waits}


def _goals(replay: ReplayRows) -> Table:
    (rows, table), info = replay.read("thoughts"), replay.match_info
    table |= {"seat": _in_turn(rows, len(info.names)), "goal": _named(info.goals, rows["goal"])}
    table |= {"item": rows["goal_item"], "aim": _named(info.aims, rows["aim"])}
    table |= _point(rows["aim_point"], "aim_")
    return {name: column[rows["is_bot"]] for name, column in table.items()}


def _teams(replay: ReplayRows) -> Table:
    rows, table = replay.read("teams")
    table |= {
        "team": _named(TEAM_NAMES, _in_turn(rows, len(TEAM_NAMES))),
        "score": rows["score"].copy(),
    }
    table["flag"] = np.where(rows["has_flag"], _named(FLAG_STATES, rows["state"]), "")
    return table | {"carrier": rows["carrier"].astype(int)} | _point(rows["origin"])


TABLES: Final[dict[str, Callable[[ReplayRows], Table]]] = {
    "players": _players,
    "items": _items,
    "missiles": _missiles,
    "events": _events,
    "beliefs": _beliefs,
    "item_beliefs": _item_beliefs,
    "goals": _goals,
    "teams": _teams,
}
