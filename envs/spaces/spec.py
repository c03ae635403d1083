"""The versions of the spaces. An environment id names one, and a trained agent records it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, Final

from brainworks.core.errors import InputError
from brainworks.core.jit.calls import direct
from brainworks.envs.spaces.actions import (
    ActionSet,
    ContinuousActions,
    DiscreteActions,
    FineActions,
    MultiDiscreteActions,
    SimpleActions,
)
from brainworks.envs.spaces.team import layout as team_layout
from brainworks.envs.spaces.team.actions import TEAM_ACTION_SETS
from brainworks.envs.spaces.team.encode import observe_team
from brainworks.envs.spaces.v0 import encode, layout


@dataclass(frozen=True, eq=False, repr=False)
class SpacesSpec:
    """One frozen version of what an agent sees and does.

    Attributes:
        version: The number that weights, models and runs store as `layout`.
        layout: The index of each of the observation's values, by name.
        encoders: The entry points that write observations from Percepts, each its own part.
        action_sets: The action spaces, by the name that the `actions` option gives.
        agent_skill: The skill of the bot whose senses and wrist an agent has.
        encode: A quick way to call each of them.
    """

    version: int
    layout: Mapping[str, int]
    encoders: tuple[Callable[..., None], ...]
    action_sets: Mapping[str, ActionSet]
    agent_skill: float
    encode: tuple[Callable[..., None], ...] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "encode", tuple(map(direct, self.encoders)))

    def __repr__(self) -> str:
        return f"<SpacesSpec of layout {self.version}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return spaces_of, ("This", self.version)


V0: Final = SpacesSpec(
    version=1,
    layout=layout.FIELDS,
    encoders=(encode.observe_worlds,),
    action_sets=MappingProxyType(
        {
            "multidiscrete": MultiDiscreteActions(),
            "continuous": ContinuousActions(),
            "discrete": DiscreteActions(),
            "simple": SimpleActions(),
            "fine": FineActions(),
        }
    ),
    agent_skill=5,
)
TEAM_V0: Final = SpacesSpec(
    version=2,
    layout=MappingProxyType(team_layout.FIELDS),
    encoders=(*V0.encoders, observe_team),
    action_sets=TEAM_ACTION_SETS,
    agent_skill=5,
)
SPECS: Final = [V0, TEAM_V0]


def spaces_of(source: object, version: object) -> SpacesSpec:
    """Return the spec of a stored `layout`. `source` names the file that stored it."""
    for spec in SPECS:
        if spec.version == version:
            return spec
    known = " or ".join(str(spec.version) for spec in SPECS)
    raise InputError(f"{source} is for layout {version}, and this is layout {known}.")
