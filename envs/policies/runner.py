"""The frozen policies that play opponents' seats in a batch of episodes."""

import math
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from brainworks.core import rng
from brainworks.core.clock import TICK_MS
from brainworks.engine.engine import Engine
from brainworks.engine.workers import Indices
from brainworks.envs.batch.episode_state import EpisodeState
from brainworks.envs.policies.base import Policy, PolicyAgent, PolicyContext

Post = tuple[PolicyAgent, int]  # and its seat


class PolicyRunner:
    """Each policy is asked once a step for all the worlds in which it holds a seat."""

    def __init__(self) -> None:
        self.posts: dict[Post, Indices] = {}
        self._running: dict[Post, Policy] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return PolicyRunner, (), {"posts": self.posts}  # a copy starts its policies afresh

    def seat(self, episode_state: EpisodeState, learners: int, afresh: bool) -> None:
        """Follow a change of opponents. With `afresh`, every policy starts again from its seed."""
        worlds: dict[Post, list[int]] = defaultdict(list)
        for world, opponents in enumerate(episode_state.seated):
            for seat, opponent in enumerate(opponents, learners):
                if isinstance(opponent, PolicyAgent):
                    worlds[opponent, seat].append(world)
        self.posts = {post: np.array(own, np.int64) for post, own in worlds.items()}
        kept = () if afresh else self._running.keys() & self.posts.keys()
        self._running = {post: self._running[post] for post in kept}

    def stride(self, ticks: int) -> int:
        """Return how many of a step's ticks can be played with no policy due."""
        return math.gcd(ticks, *(agent.interface.ticks_per_step for agent, _ in self.posts))

    def act(self, engine: Engine, episode_state: EpisodeState, playing: NDArray[np.bool_]) -> None:
        played = (engine.state.worlds["time"] - episode_state.began) // TICK_MS
        for post, worlds in self.posts.items():
            agent, seat = post
            due = worlds[playing[worlds] & (played[worlds] % agent.interface.ticks_per_step == 0)]
            if not len(due):
                continue
            fresh = played[due] == 0
            if post not in self._running:
                self._running[post] = agent.start(
                    rng.player_key(int(episode_state.seeds[due[0]]), seat)
                )
                fresh[:] = True
            context = PolicyContext(engine, seat, due, fresh, agent.interface)
            context.play(self._running[post](context))
