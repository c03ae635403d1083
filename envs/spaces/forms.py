"""The shape, type and bounds of each array of an observation, and the space that they make."""

import math
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Dict, Space

from brainworks.envs.spaces.compact import COMPACT_FIELDS
from brainworks.envs.spaces.entities.layout import ENTITY_FIELDS, KIND_COUNTS, EntityArrays
from brainworks.envs.spaces.interface import STAMP, AgentInterface
from brainworks.envs.spaces.minimal import MINIMAL_FIELDS
from brainworks.envs.spaces.parts import CAMERA, COMPACT, ENTITIES, MINIMAL, TEAM
from brainworks.envs.spaces.rows import WHOLE
from brainworks.envs.spaces.team.layout import TEAM_FIELDS

_SIZES: Final = {COMPACT: len(COMPACT_FIELDS), MINIMAL: len(MINIMAL_FIELDS), TEAM: len(TEAM_FIELDS)}


class ArrayForm(NamedTuple):
    shape: tuple[int, ...]
    dtype: type[Any] = np.float32
    low: float = -1.0
    high: float = 1.0
    frames_axis: int = 0  # along which frames are stacked

    def stacked(self, frames: int) -> "ArrayForm":
        shape = (
            size * frames if at == self.frames_axis else size for at, size in enumerate(self.shape)
        )
        return self._replace(shape=tuple(shape))


def frame_forms(interface: AgentInterface) -> dict[str, ArrayForm]:
    """Return those of one frame, by key. If it is no dict, the only key is WHOLE."""
    forms: dict[str, ArrayForm] = {}
    for part in interface.parts:
        if part == ENTITIES:
            forms |= _entity_forms(interface.entity_slots.of_all_sets())
        else:
            forms[part if interface.is_dict else WHOLE] = _form_of(part, interface)
    return forms


def observation_forms(interface: AgentInterface) -> dict[str, ArrayForm]:
    return {key: own.stacked(interface.frame_stack) for key, own in frame_forms(interface).items()}


def _form_of(part: str, interface: AgentInterface) -> ArrayForm:
    if part != CAMERA or interface.camera is None:
        return ArrayForm((_SIZES.get(part, len(interface.spaces.layout)),))
    channels, *size = interface.camera.shape
    if interface.camera.channels_last:
        return ArrayForm((*size, channels), np.uint8, 0, 255, frames_axis=2)
    return ArrayForm((channels, *size), np.uint8, 0, 255)


def _entity_forms(slots: Mapping[str, int]) -> dict[str, ArrayForm]:
    forms = {key: ArrayForm((len(fields),)) for key, fields in ENTITY_FIELDS.items()}
    for key, count in slots.items():
        forms[key] = ArrayForm((count, *forms[key].shape))
        forms[f"{key}_mask"] = ArrayForm((count,), low=0.0)
    for key, count in KIND_COUNTS.items():
        forms[key] = ArrayForm((slots[key.partition("_")[0]],), np.int32, 0, count - 1)
    return {key: forms[key] for key in EntityArrays._fields}


def observation_space(interface: AgentInterface) -> Space[Any]:
    """Libraries save this space with a model, so it carries how the model must be played."""
    boxes: dict[str, Space[Any]] = {
        key: Box(own.low, own.high, own.shape, own.dtype)
        for key, own in observation_forms(interface).items()
    }
    space = Dict(boxes) if interface.is_dict else boxes[WHOLE]
    setattr(space, STAMP, interface.as_stamp())
    return space


def boxes_of(space: Space[Any]) -> Mapping[str, Any]:
    return space.spaces if isinstance(space, Dict) else {WHOLE: space}


def shapes_of(space: Space[Any]) -> Any:
    """Return the space's shape, or for a Dict each key's."""
    return (
        {key: own.shape for key, own in space.items()} if isinstance(space, Dict) else space.shape
    )


def space_bytes(space: Space[Any]) -> int:
    boxes = boxes_of(space).values()
    return sum(math.prod(box.shape or ()) * np.dtype(box.dtype).itemsize for box in boxes)


def observation_bytes(interface: AgentInterface) -> int:
    forms = observation_forms(interface).values()
    return sum(math.prod(own.shape) * np.dtype(own.dtype).itemsize for own in forms)
