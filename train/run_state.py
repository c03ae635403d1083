"""How far a run has come, and its learning curve."""

import dataclasses
from dataclasses import dataclass, field
from typing import Any, Final

import numpy as np

from brainworks.envs.batch.info import Info, is_against_bots

POINTS: Final = 100  # of a whole run's curve, at most
FEWEST_EPISODES: Final = 30  # in a point


@dataclass
class RunState:
    """A run's progress. Its model stores these fields as `journal`, so their names are fixed."""

    earlier_steps: int = 0  # of the agent that the run started from
    earlier_ticks: int | None = 0  # likewise; None if they are not known
    ticks: int = 0  # of this run, up to its last save
    demonstrations: bool | None = False  # None if that agent's past is not known
    stage: int = 0  # the number that are done
    stage_seconds: float = 0.0  # of the present one
    state: dict[str, Any] = field(default_factory=dict)  # likewise
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    starts: int = 0  # of stages, and resumptions
    checkpoints: list[dict[str, Any]] = field(default_factory=list)
    curve: list[dict[str, float]] = field(default_factory=list)
    episodes: list[dict[str, float]] = field(default_factory=list)  # since the last point

    def as_data(self) -> dict[str, Any]:
        return dataclasses.asdict(dataclasses.replace(self, episodes=[]))

    def add_time(self, seconds: float, cpu_seconds: float) -> None:
        self.stage_seconds += seconds
        self.seconds += seconds
        self.cpu_seconds += cpu_seconds

    def end_stage(self, steps: int) -> None:
        self.add_point(steps, 0.0, fewest=1)
        self.stage, self.stage_seconds, self.state = self.stage + 1, 0.0, {}

    def on_episode_end(self, info: Info) -> None:
        figures = {"reward": info["episode"]["r"]}
        if "outcome" in info and np.size(info["skill"]) and is_against_bots(info):  # against bots
            figures |= {"wins": info["outcome"], "skill": np.mean(info["skill"])}
        self.episodes.append({name: float(value) for name, value in figures.items()})

    def add_point(self, steps: int, whole_seconds: float, fewest: int = FEWEST_EPISODES) -> None:
        """Sum up the latest episodes, if enough of them and enough time have passed."""
        since = self.seconds - (self.curve[-1]["seconds"] if self.curve else 0.0)
        if len(self.episodes) < fewest or since < whole_seconds / POINTS:
            return
        point = {"seconds": self.seconds, "cpu_seconds": self.cpu_seconds, "steps": steps}
        for name in ("reward", "wins", "skill"):
            if values := [episode[name] for episode in self.episodes if name in episode]:
                point[name] = float(np.mean(values))
        self.curve.append(point | {"stage": self.stage})
        self.episodes = []
