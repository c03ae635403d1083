"""The game's texts: info strings, command lines, numbers and coloured names."""

import functools
import re
from collections.abc import Mapping
from typing import Final

from brainworks.core.errors import InputError
from brainworks.core.io.names import sanitize

MAX_SHOWN: Final = 200  # characters of a server's text
MAX_VALUE: Final = 128  # characters of one of ours


@functools.lru_cache(maxsize=256)
def read_info(text: str) -> Mapping[str, str]:
    parts = text.removeprefix("\\").split("\\")
    return dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=False))


def write_info(info: Mapping[str, object]) -> str:
    return "".join(f"\\{key}\\{value}" for key, value in info.items())


def check_info_value(what: str, text: str, most: int = MAX_VALUE) -> str:
    if not (text.isascii() and text.isprintable()) or set(text) & set('\\";%'):
        raise InputError(f'{what} must be plain ASCII, with no \\, ", ; or %.')
    if len(text) > most:
        raise InputError(f"{what} can have up to {most} characters, and has {len(text)}.")
    return text


def words_of(command: str) -> list[str]:
    return [quoted or bare for quoted, bare in re.findall(r'"([^"]*)"?|([^\s"]+)', command)]


def number_in(text: str) -> int:
    """Read a text's start as the game does: 0 if it is no number."""
    found = re.match(r"\s*-?[0-9]{1,10}", text)
    return max(-(2**31), min(int(found[0].strip()), 2**31 - 1)) if found else 0


def plain(text: str) -> str:
    """Return a server's text as one short line, without colours, that cannot steer a terminal."""
    return sanitize(" ".join(re.sub(r"\^[0-9a-zA-Z]", "", text).split())[:MAX_SHOWN])
