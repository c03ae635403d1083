"""How an agent meets the game. A trained agent needs the interface that it was trained with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Self

from brainworks.core.errors import check_bool, check_choice, check_int
from brainworks.envs.spaces.actions import ACTION_KINDS
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.view.settings import Camera, parse_camera

MAX_TICKS_PER_STEP: Final = 20


@dataclass(frozen=True)
class AgentInterface:
    actions: str = "multidiscrete"
    ticks_per_step: int = 2
    aids: ObservationOptions = ObservationOptions()  # noqa: RUF009 (a named tuple is immutable)
    camera: Camera | None = None  # whose picture takes the place of the vector

    @property
    def track(self) -> str:
        """Return the class of agents whose benchmark results can be compared with this one's."""
        if self.camera:
            return "camera"
        return "default" if self.aids.memory else "no memory aids"

    def as_options(self) -> dict[str, Any]:
        return {
            "actions": self.actions,
            "ticks_per_step": self.ticks_per_step,
            "camera": self.camera and self.camera.as_option(),
        } | self.aids._asdict()

    @classmethod
    def parse(cls, given: Mapping[str, Any]) -> Self:
        options = cls().as_options() | dict(given)
        return cls(
            check_choice("kind of actions", options["actions"], ACTION_KINDS),
            check_int("ticks_per_step", options["ticks_per_step"], 1, MAX_TICKS_PER_STEP),
            ObservationOptions(
                check_bool("memory", options["memory"]), check_bool("routes", options["routes"])
            ),
            parse_camera(options["camera"]),
        )
