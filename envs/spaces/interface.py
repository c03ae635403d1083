"""How an agent meets the game. A trained agent needs the interface that it was trained with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Self

from brainworks.core.errors import flag, one_of, whole
from brainworks.envs.spaces.actions import ACTION_KINDS
from brainworks.envs.spaces.v0.encode import Aids
from brainworks.view.settings import Camera, parse_camera

MAX_TICKS_PER_STEP: Final = 20


@dataclass(frozen=True)
class Interface:
    actions: str = "multidiscrete"
    ticks_per_step: int = 2
    aids: Aids = Aids()  # noqa: RUF009 (a named tuple is immutable)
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
            one_of("kind of actions", options["actions"], ACTION_KINDS),
            whole("ticks_per_step", options["ticks_per_step"], 1, MAX_TICKS_PER_STEP),
            Aids(flag("memory", options["memory"]), flag("routes", options["routes"])),
            parse_camera(options["camera"]),
        )
