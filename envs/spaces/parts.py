"""The `observation` option: the parts that an observation can be made of."""

from typing import Final

from brainworks.core.errors import InputError, check_choice

VECTOR, COMPACT, MINIMAL, ENTITIES, CAMERA, TEAM = PARTS = (
    "vector",
    "compact",
    "minimal",
    "entities",
    "camera",
    "team",
)
MAX_FRAME_STACK: Final = 16

Parts = str | tuple[str, ...] | None  # one, several for a Dict, or whichever the camera implies


def parse_parts(given: object, has_camera: bool) -> Parts:
    if given is None:
        return None
    several = isinstance(given, list | tuple)
    listed = given if isinstance(given, list | tuple) else [given]
    names = tuple(check_choice("observation", name, PARTS) for name in listed)
    if not names or len(set(names)) < len(names):
        raise InputError(f"observation must list one part or more, each once, not {given!r}.")
    if has_camera and CAMERA not in names:
        raise InputError(f"With a camera, observation must list it too: {[CAMERA, *names]}.")
    if several:
        return tuple(sorted(names, key=PARTS.index))
    return None if names[0] == VECTOR else names[0]
