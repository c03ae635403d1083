"""How an agent meets the game. A trained agent needs the interface that it was trained with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Self

from brainworks.core.errors import check_bool, check_choice, check_int
from brainworks.engine.controller import AgentSeat
from brainworks.envs.spaces.actions import ActionSet
from brainworks.envs.spaces.spec import V0, SpacesSpec, spaces_of
from brainworks.envs.spaces.v0.encode import ObservationOptions
from brainworks.view.settings import Camera, parse_camera

MAX_TICKS_PER_STEP: Final = 20
STAMP: Final = "brainworks_interface"  # the attribute of an observation space that holds `as_stamp`


@dataclass(frozen=True)
class AgentInterface:
    """An agent's spaces and frame skip.

    Attributes:
        actions: The name of its action set.
        ticks_per_step: The ticks for which an action is held.
        observation_options: The help that its observation gives.
        camera: If there is one, its picture takes the place of the vector.
        spaces: The version of all these.
    """

    actions: str = "multidiscrete"
    ticks_per_step: int = 2
    observation_options: ObservationOptions = ObservationOptions()  # noqa: RUF009 (immutable)
    camera: Camera | None = None
    spaces: SpacesSpec = V0

    @property
    def action_set(self) -> ActionSet:
        return self.spaces.action_sets[self.actions]

    @property
    def seat(self) -> AgentSeat:
        """Return what the engine is told of such an agent."""
        return AgentSeat(self.spaces.agent_skill)

    @property
    def track(self) -> str:
        """Return the class of agents whose benchmark results can be compared with this one's."""
        if self.camera:
            return "camera"
        return "default" if self.observation_options.memory else "no memory aids"

    def as_options(self) -> dict[str, Any]:
        return {
            "actions": self.actions,
            "ticks_per_step": self.ticks_per_step,
            "camera": self.camera and self.camera.as_option(),
        } | self.observation_options._asdict()

    def as_stamp(self) -> dict[str, Any]:
        """Return the plain data that is saved with a model."""
        return {"layout": self.spaces.version} | self.as_options()

    @classmethod
    def parse(cls, given: Mapping[str, Any], spaces: SpacesSpec = V0) -> Self:
        """Check the env options that concern an interface, and ignore any others."""
        options = cls().as_options() | dict(given)
        memory, routes = (check_bool(name, options[name]) for name in ("memory", "routes"))
        return cls(
            check_choice("kind of actions", options["actions"], spaces.action_sets),
            check_int("ticks_per_step", options["ticks_per_step"], 1, MAX_TICKS_PER_STEP),
            ObservationOptions(memory, routes),
            parse_camera(options["camera"]),
            spaces,
        )

    @classmethod
    def from_stamp(cls, source: object, stamp: Mapping[str, Any]) -> Self:
        """Read what `as_stamp` wrote. An empty stamp stands for the defaults of v0."""
        return cls.parse(stamp, spaces_of(source, stamp.get("layout", V0.version)))
