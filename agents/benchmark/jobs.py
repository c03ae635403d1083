"""The benchmark's units of work. Each gives the same result wherever and whenever it is played."""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Protocol

import numpy as np

from brainworks.agents.agent import Agent
from brainworks.agents.benchmark.protocol import Data
from brainworks.agents.resolve import resolve_agent


class BenchmarkJob(Protocol):
    @property
    def agents(self) -> Sequence[str]:
        """The names of all who play, the one that is rated first."""

    @property
    def seed(self) -> int: ...

    def play(self, agents: Mapping[str, Agent]) -> list[Data]:
        """Return plain data. Each part lists its `errors`."""


Play = Callable[
    [Sequence[BenchmarkJob]], Iterator[list[Data]]
]  # yields a result for each, in order


def play_job(job: BenchmarkJob, agents: Mapping[str, Agent] | None = None) -> list[Data]:
    agents = agents or {name: resolve_agent(name) for name in dict.fromkeys(job.agents)}
    with _repeatably(job.seed):
        return job.play(agents)


@contextlib.contextmanager
def _repeatably(seed: int) -> Iterator[None]:
    """Seed the shared generators that an agent's code may draw from, and then put them back.

    Torch gets one thread, since the order of a sum, and so a sampled action, depends on the number.
    """
    torch = sys.modules.get("torch")
    with contextlib.ExitStack() as stack:
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        random.seed(seed)
        np.random.seed(seed % 2**32)  # noqa: NPY002
        if torch is not None:
            stack.enter_context(torch.random.fork_rng(devices=[]))
            torch.default_generator.manual_seed(seed)
            stack.callback(torch.set_num_threads, torch.get_num_threads())
            torch.set_num_threads(1)
        yield
