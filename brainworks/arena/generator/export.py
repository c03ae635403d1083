"""Writes an arena's document as a file that people can read and edit."""

import json
from collections.abc import Mapping
from typing import Any

from brainworks.arena.toml_format import FORMAT


def to_toml(document: Mapping[str, Any]) -> str:
    """Return the text of an arena file, with a line for each entry."""
    lines = [f"format = {FORMAT}"]
    for key, value in document.items():
        if isinstance(value, list):
            lines += ["", f"{key} = [", *(f"    {_inline(entry)}," for entry in value), "]"]
        else:
            lines.append(f"{key} = {_value(value)}")
    return "\n".join(lines) + "\n"


def _inline(entry: Mapping[str, Any]) -> str:
    return "{ " + ", ".join(f"{key} = {_value(value)}" for key, value in entry.items()) + " }"


def _value(value: object) -> str:
    """JSON spells numbers, booleans, strings and lists of them as TOML does."""
    return json.dumps(value, ensure_ascii=False)
