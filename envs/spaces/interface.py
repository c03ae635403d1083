"""How an agent meets the game. A trained agent needs the interface that it was trained with."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final, Self

from brainworks.core.errors import InputError, check_bool, check_choice, check_int
from brainworks.engine.controller import AgentSeat
from brainworks.envs.spaces.actions import ActionSet
from brainworks.envs.spaces.entities.layout import EntitySlots, parse_entity_slots
from brainworks.envs.spaces.parts import (
    CAMERA,
    ENTITIES,
    MAX_FRAME_STACK,
    MINIMAL,
    TEAM,
    VECTOR,
    Parts,
    parse_parts,
)
from brainworks.envs.spaces.senses import Senses, parse_senses, seat_with
from brainworks.envs.spaces.spec import TEAM_V0, V0, SpacesSpec, spaces_of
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
        camera: Its settings, if a picture is observed.
        spaces: The version of all these.
        observation: What is observed. By default the vector, or else the camera's picture.
        frame_stack: How many of the latest frames an observation holds.
        entity_slots: The room in the entities' sets.
        senses: How the agent's senses and wrist differ from the usual ones.
        talks: Its actions hold a message to the team, even with the spaces of v0.
    """

    actions: str = "multidiscrete"
    ticks_per_step: int = 2
    observation_options: ObservationOptions = ObservationOptions()  # noqa: RUF009 (immutable)
    camera: Camera | None = None
    spaces: SpacesSpec = V0
    observation: Parts = None
    frame_stack: int = 1
    entity_slots: EntitySlots = EntitySlots()  # noqa: RUF009 (immutable)
    senses: Senses = ()
    talks: bool = False

    def __post_init__(self) -> None:
        if self.frame_stack > 1 and ENTITIES in self.parts:
            raise InputError("Entities change slots from step to step, so they cannot be stacked.")
        if self.entity_slots != EntitySlots() and ENTITIES not in self.parts:
            raise InputError('entity_slots is for observation="entities".')

    @property
    def parts(self) -> tuple[str, ...]:
        parts = self.observation or (CAMERA if self.camera else VECTOR)
        return parts if isinstance(parts, tuple) else (parts,)

    @property
    def is_dict(self) -> bool:
        return isinstance(self.observation, tuple) or self.observation == ENTITIES

    @property
    def is_plain_vector(self) -> bool:
        return self.parts == (VECTOR,) and not self.is_dict and self.frame_stack == 1

    @property
    def action_set(self) -> ActionSet:
        return (TEAM_V0 if self.talks else self.spaces).action_sets[self.actions]

    @property
    def seat(self) -> AgentSeat:
        """Return what the engine is told of such an agent."""
        return seat_with(self.senses, self.spaces.agent_skill)

    @property
    def track(self) -> str:
        """Return the class of agents whose benchmark results can be compared with this one's."""
        if self.camera and set(self.parts) <= {CAMERA, MINIMAL, TEAM}:
            words = ["camera"]
        else:
            words = ["entities"] * (ENTITIES in self.parts)
            words += ["no memory aids"] * (not self.observation_options.memory)
        return ", ".join(words + ["altered senses"] * bool(self.senses)) or "default"

    def as_options(self) -> dict[str, Any]:
        several, slots = isinstance(self.observation, tuple), self.entity_slots
        return {
            "actions": self.actions,
            "ticks_per_step": self.ticks_per_step,
            "camera": self.camera and self.camera.as_option(),
            **self.observation_options._asdict(),
            "observation": list(self.parts) if several else self.observation,
            "frame_stack": self.frame_stack,
            "entity_slots": None if slots == EntitySlots() else slots._asdict(),
            "senses": dict(self.senses) or None,
        }

    def as_stamp(self) -> dict[str, Any]:
        """Return the plain data that is saved with a model."""
        return {"layout": self.spaces.version} | self.as_options()

    @classmethod
    def parse(cls, given: Mapping[str, Any], spaces: SpacesSpec = V0) -> Self:
        """Check the env options that concern an interface, and ignore any others."""
        options = cls().as_options() | dict(given)
        memory, routes = (check_bool(name, options[name]) for name in ("memory", "routes"))
        camera = parse_camera(options["camera"])
        parts = parse_parts(options["observation"], camera is not None)
        if parts == CAMERA or (isinstance(parts, tuple) and CAMERA in parts):
            camera, parts = camera or Camera(), None if parts == CAMERA else parts
        return cls(
            check_choice("kind of actions", options["actions"], spaces.action_sets),
            check_int("ticks_per_step", options["ticks_per_step"], 1, MAX_TICKS_PER_STEP),
            ObservationOptions(memory, routes),
            camera,
            spaces,
            parts,
            check_int("frame_stack", options["frame_stack"], 1, MAX_FRAME_STACK),
            parse_entity_slots(options["entity_slots"]),
            parse_senses(options["senses"]),
        )

    @classmethod
    def from_stamp(cls, source: object, stamp: Mapping[str, Any]) -> Self:
        """Read what `as_stamp` wrote. An empty stamp stands for the defaults of v0."""
        return cls.parse(stamp, spaces_of(source, stamp.get("layout", V0.version)))
