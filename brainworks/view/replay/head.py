"""The first block: who played, where and when, as JSON."""

import json
from typing import Annotated, Final, Literal

import pydantic

from brainworks.core.io.names import sanitize
from brainworks.core.io.toml_files import Schema
from brainworks.view.replay.blocks import DamageError
from brainworks.view.replay.layout import MAX_NAME_LENGTH, SEATS

MAX_HEAD_BYTES: Final = 2**20
MAX_CLOCK: Final = 10**9  # ms


def printable(name: str) -> str:
    """Shorten a name, and keep it from steering a terminal."""
    return sanitize(name[-MAX_NAME_LENGTH:])


Word = Annotated[pydantic.StrictStr, pydantic.AfterValidator(printable)]
Words = Annotated[tuple[Word, ...], pydantic.Field(min_length=1, max_length=256)]
Clock = Annotated[pydantic.StrictInt, pydantic.Field(ge=0, le=MAX_CLOCK)]


class Head(Schema):
    release: Word  # that wrote the file
    arena: Word
    names: Annotated[tuple[Word, ...], pydantic.Field(min_length=2, max_length=SEATS)]
    seed: Annotated[pydantic.StrictInt, pydantic.Field(ge=0)]
    start: Clock  # ms on the match clock, at tick 0
    time_limit: Clock
    goals: Words
    aims: Words
    rules: dict[str, pydantic.JsonValue] = pydantic.Field(default_factory=dict)  # since format 2
    mode: Literal["ffa", "tdm", "ctf"] = "ffa"  # since format 3


def encode_head(head: Head) -> bytes:
    return json.dumps(head.model_dump()).encode()


def decode_head(content: bytes) -> Head:
    try:
        return Head.model_validate_json(content)
    except pydantic.ValidationError:
        raise DamageError("its heading cannot be read") from None
