"""The players' side of a batch. Observations, rewards, scripts and the expert get this alone."""

from typing import NamedTuple

import numpy as np

from brainworks.bots.profile import Profile, traits_of
from brainworks.bots.think import think_in_worlds
from brainworks.bots.traits import Traits
from brainworks.core.clock import DT
from brainworks.core.jit.calls import direct
from brainworks.core.jit.records import Records, size_of
from brainworks.engine.arena_tables import ArenaTables
from brainworks.engine.workers import Indices, Workers

_think = direct(think_in_worlds)
_TRAIT_BYTES = np.dtype(f"S{size_of(Traits)}")


class SeatView(NamedTuple):
    """What each seat perceives and intends, with the static arenas. It holds no World.

    The arrays are the engine's own, and a reset may replace them, so a view is not for keeping.

    Attributes:
        percepts: Records of Percept.       (n_worlds, n_seats)
        controllers: Records of Controller. (n_worlds, n_seats)
        minds: Records of Mind.             (n_worlds, n_seats)
        commands: Records of Command.       (n_worlds, n_seats)
        tables: The arenas, with their routes.
        workers: The engine's threads.
        all_worlds: Every world's index.    (n_worlds,)
    """

    percepts: Records
    controllers: Records
    minds: Records
    commands: Records
    tables: ArenaTables
    workers: Workers
    all_worlds: Indices

    def query_expert(self, seats: range, world_ids: Indices, bot: Profile, ticks: int) -> None:
        """Leave in these seats' commands what a bot would do now. It thinks along from then on.

        `ticks` is how long its advice will be held for.
        """
        traits, place = traits_of(bot), (world_ids, slice(seats.start, seats.stop))
        # As bytes, since NumPy would compare records field by field.
        known = self.controllers["has_expert"][place] & (
            self.minds["traits"].view(_TRAIT_BYTES)[place] == traits.view(_TRAIT_BYTES)
        )
        for row, column in np.argwhere(~known).tolist():
            index = world_ids[row], seats[column]
            mind, controller = self.minds[index], self.controllers[index]
            mind["traits"], mind["awake"], mind["thought_until"] = traits[0], True, 0
            mind["wrist"], mind["lag"] = controller["wrist"], DT * (ticks - 1)
            controller["has_expert"] = True
        self.workers.run(self._think, world_ids)

    def _think(self, world_ids: Indices) -> None:
        arenas = self.tables.levels, self.tables.navs, self.tables.surveys
        _think(world_ids, self.minds, self.percepts, self.commands, *arenas)
