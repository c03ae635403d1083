"""Runs the policies that play seats: in envs, matches and datasets alike."""

import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from brainworks.core import rng
from brainworks.core.clock import TICK_MS
from brainworks.core.errors import USER_CODE_ERRORS
from brainworks.engine.controller import idle_controls
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.policies.base import Policy, PolicyAgent, PolicyContext
from brainworks.envs.spaces.frame_stack import FrameStack
from brainworks.view.camera_sense import EngineCamera


class SeatedAgent(NamedTuple):
    agent: PolicyAgent
    seat: int


# Is told of a policy's failure in one world. If it returns, the policy stands idle there for good.
OnError = Callable[[SeatedAgent, int, BaseException], object]


class PolicyRunner:
    """Queries the policies that control seats, and passes their actions to the engine.

    Calls are batched: one for each policy and seat, covering every world that is due. With no
    `on_error`, a policy's failure is raised as it is.
    """

    def __init__(self, on_error: OnError | None = None) -> None:
        self._on_error = on_error
        self._worlds: dict[SeatedAgent, Indices] = {}
        self._running: dict[SeatedAgent, Policy] = {}
        self._frames: dict[SeatedAgent, FrameStack] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_running": {}, "_frames": {}}  # a copy starts its policies afresh

    def __len__(self) -> int:
        return len(self._worlds)

    def assign(self, players: Iterable[Sequence[object]], first_seat: int, restart: bool) -> None:
        """Say who sits in each world, from a seat on. Any that is no PolicyAgent is passed over.

        With `restart`, every policy starts again from its seed.
        """
        worlds: dict[SeatedAgent, list[int]] = defaultdict(list)
        for world, own in enumerate(players):
            for seat, player in enumerate(own, first_seat):
                if isinstance(player, PolicyAgent):
                    worlds[SeatedAgent(player, seat)].append(world)
        self._worlds = {seated: np.array(own, np.int64) for seated, own in worlds.items()}
        kept = () if restart else self._running.keys() & self._worlds.keys()
        self._running = {seated: self._running[seated] for seated in kept}
        self._frames = {seated: own for seated, own in self._frames.items() if seated in kept}

    def stride(self, ticks: int) -> int:
        """Return how many of a step's ticks can be played with no policy due."""
        return math.gcd(ticks, *(agent.interface.ticks_per_step for agent, _ in self._worlds))

    def act(self, engine: Engine, world_ids: Indices | None) -> None:
        """Let each policy act where its step begins: in these worlds, or in all still playing."""
        worlds_now = engine.state.worlds
        playing = ~worlds_now["over"]
        if world_ids is not None:
            playing[:], playing[world_ids] = False, True
        played = _ticks_played(engine)
        for seated, worlds in self._worlds.items():
            step_begins = played[worlds] % seated.agent.interface.ticks_per_step == 0
            if len(due := worlds[playing[worlds] & step_begins]):
                self._play(engine, seated, due, fresh=played[due] == 0)

    def query(
        self,
        engine: Engine,
        seated: SeatedAgent,
        world_ids: Indices,
        fresh: NDArray[np.bool_] | None = None,
    ) -> ArrayLike:
        """Return a policy's actions. It is started on its first call, by the first world's seed.

        `fresh` says which of the worlds have just begun a match. On a first call, all count as so.
        """
        agent, seat = seated
        fresh = _ticks_played(engine)[world_ids] == 0 if fresh is None else fresh
        if seated not in self._running:
            seed = int(engine.state.worlds["rules"]["seed"][world_ids[0]])
            self._running[seated], fresh[:] = agent.start(rng.player_key(seed, seat)), True
        forfeit = functools.partial(self._forfeit, seated) if self._on_error else None
        view, camera = engine.seat_view(), EngineCamera(engine)
        context = PolicyContext(view, camera, seat, world_ids, fresh, agent.interface, forfeit)
        if agent.interface.frame_stack > 1:
            if seated not in self._frames:
                self._frames[seated] = FrameStack(agent.interface, len(engine.all_worlds))
            self._frames[seated].push(world_ids, context.observations(), fresh)
            context = context._replace(frames=self._frames[seated])
        return self._running[seated](context)

    def _play(
        self, engine: Engine, seated: SeatedAgent, world_ids: Indices, fresh: NDArray[np.bool_]
    ) -> None:
        before = self._worlds[seated]
        try:
            actions = self.query(engine, seated, world_ids, fresh)
            controls = seated.agent.interface.action_set.decode(actions, len(world_ids))
            engine.set_controls(seated.seat, controls, world_ids)
        except USER_CODE_ERRORS as error:  # it may be anyone's code
            if self._on_error is None:
                raise
            for world in world_ids.tolist():
                self._forfeit(seated, world, error)
        if self._worlds[seated] is not before:
            dropped = np.setdiff1d(before, self._worlds[seated])
            engine.set_controls(seated.seat, idle_controls(len(dropped)), dropped)

    def _forfeit(self, seated: SeatedAgent, world: int, error: BaseException) -> None:
        assert self._on_error
        self._on_error(seated, world, error)
        self._worlds[seated] = self._worlds[seated][self._worlds[seated] != world]


def _ticks_played(engine: Engine) -> NDArray[np.int64]:
    worlds = engine.state.worlds
    ticks: NDArray[np.int64] = (worlds["time"] - worlds["rules"]["start_time"]) // TICK_MS
    return ticks
