"""Completes an arena file that gives only one half."""

from collections.abc import Sequence
from typing import Any, Final, TypeVar

from brainworks.core.io.toml_files import Schema

# The factors of x, y and z: a reflection in the plane x = 0, or half a turn about the z axis.
SYMMETRIES: Final = {"mirror": (-1, 1, 1), "turn": (-1, -1, 1)}
POINTS: Final = ("min", "max", "at", "to", "apex", "slides")
OTHER_TEAM: Final = {"red": "blue", "blue": "red"}

S = TypeVar("S", bound=Schema)


def completed(file: S, symmetry: str) -> S:
    """Follow each list of entries with their images, apart from those that it holds already."""
    lists = {name: entries for name, entries in file if isinstance(entries, list)}
    return file.model_copy(
        update={name: _with_images(own, SYMMETRIES[symmetry]) for name, own in lists.items()}
    )


def _with_images(entries: list[S], signs: Sequence[int]) -> list[S]:
    given = set(map(_place_of, entries))
    images = (entry.model_copy(update=_image(dict(entry), signs)) for entry in entries)
    return [*entries, *(image for image in images if _place_of(image) not in given)]


def _place_of(entry: Schema) -> object:
    """What lies in the middle is its own image, whichever way it faces."""
    fields = dict(entry)
    return *map(fields.get, (*POINTS, "rises")), frozenset(fields.get("points", ()))


def _image(fields: dict[str, Any], signs: Sequence[int]) -> dict[str, Any]:
    image: dict[str, Any] = {key: _moved(fields[key], signs) for key in POINTS if key in fields}
    if "min" in image:
        ends = image["min"], image["max"]
        image["min"], image["max"] = tuple(map(min, *ends)), tuple(map(max, *ends))
    if "points" in fields:
        image["points"] = [_moved(point, signs) for point in fields["points"]]
    if "yaw" in fields:
        image["yaw"] = (180 - signs[1] * fields["yaw"]) % 360
    if isinstance(rises := fields.get("rises"), str) and signs["xy".index(rises[1])] < 0:
        image["rises"] = ("-" if rises[0] == "+" else "+") + rises[1]
    if team := fields.get("team"):  # an item's is any name, which those that take turns share
        image["team"] = f"image of {team}" if "kind" in fields else OTHER_TEAM[team]
    return image


def _moved(point: Sequence[float], signs: Sequence[int]) -> tuple[float, ...]:
    return tuple(sign * value + 0.0 for sign, value in zip(signs, point, strict=True))  # no -0.0
