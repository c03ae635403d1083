"""The settings of pictures, checked at the door. Importing this loads none of the renderer."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Final

from brainworks.core.errors import InputError, check_bool, check_choice, check_int

LAYERS: Final = {"rgb": 3, "gray": 1, "depth": 1, "labels": 1}  # that each kind of channel takes
MIN_SIDE, MAX_CAMERA_SIDE, MAX_SIDE = 16, 1024, 4096  # pixels
DEFAULT_SIZE: Final = (640, 360)  # of the first-person view


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (160, 120)  # width and height
    channels: tuple[str, ...] = ("rgb", "depth", "labels")
    hud: bool = True
    channels_last: bool = False

    @property
    def shape(self) -> tuple[int, int, int]:
        """Of the picture as it is drawn, channels first."""
        return sum(LAYERS[name] for name in self.channels), self.size[1], self.size[0]

    def as_option(self) -> dict[str, Any]:
        return asdict(self) | {"size": list(self.size), "channels": list(self.channels)}


def parse_camera(given: object) -> Camera | None:
    if given is None or isinstance(given, bool):
        return Camera() if given else None
    defaults = Camera().as_option()
    if not isinstance(given, Mapping):
        raise InputError(f"camera must be True, or a dict such as {defaults}, not {given!r}.")
    settings = defaults | {
        check_choice("camera setting", key, defaults): given[key] for key in given
    }
    size = check_size("The camera's", settings["size"], MAX_CAMERA_SIDE)
    flags = (
        check_bool(f"The camera's {name}", settings[name]) for name in ("hud", "channels_last")
    )
    return Camera(size, _channels(settings["channels"]), *flags)


def check_size(whose: str, size: object, most: int = MAX_SIDE) -> tuple[int, int]:
    if isinstance(size, str) or not isinstance(size, Sequence) or len(size) != 2:
        raise InputError(f"{whose} size must be a width and a height, not {size!r}.")
    width = check_int(f"{whose} width", size[0], MIN_SIDE, most)
    return width, check_int(f"{whose} height", size[1], MIN_SIDE, most)


def _channels(given: object) -> tuple[str, ...]:
    listed = given if isinstance(given, list | tuple) else [given]
    names = tuple(check_choice("camera channel", name, LAYERS) for name in listed)
    if not names or len(set(names)) < len(names):
        raise InputError(f"The camera needs one or more channels, each once, not {given!r}.")
    return names
