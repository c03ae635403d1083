"""The benchmark that rates agents against the bots. `docs/benchmark.md` describes it for users."""

from brainworks.agents.benchmark.run import benchmark

__all__ = ["benchmark"]
